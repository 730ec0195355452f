import MovieSwiftCore
import MoviesCollection
import Platform
import TerminalKit

/// The form for a diary entry, or for a text alone: a film's private note, or its blurb on a list.
struct DiaryForm: Equatable, Sendable {
  enum Subject: Equatable, Sendable {
    case newViewing([Film])
    case viewing(Viewing, of: Film)
    case note(Film)
    case blurb(Film, on: ListInfo)

    /// Whether both subjects are the same review, note or blurb, even if the film or the viewing has since changed.
    func isSame(as other: Subject) -> Bool {
      switch (self, other) {
      case (.newViewing(let films), .newViewing(let others)): Set(films.map(\.id)) == Set(others.map(\.id))
      case (.viewing(let viewing, _), .viewing(let other, _)): viewing.id == other.id
      case (.note(let film), .note(let other)): film.id == other.id
      case (.blurb(let film, let list), .blurb(let other, let otherList)):
        film.id == other.id && list.id == otherList.id
      default: false
      }
    }
  }

  enum Field: CaseIterable { case note, stars, date, tags, company, like, rewatch, spoiler, privacy }

  /// A new viewing is a rewatch if the film was seen before, until the user says otherwise.
  enum Rewatch: Equatable, Sendable {
    case ifSeenBefore
    case said(Bool)
  }

  private struct Answers: Equatable, Sendable {
    let note: String
    let stars: String
    let date: String
    let tags: [String]
    let company: [String]
    let isLiked: Bool
    let rewatch: Rewatch
    let isSpoiler: Bool
    let isPrivate: Bool
  }

  let subject: Subject
  var focus: Field = .note
  var note: TextField
  var stars: TextField = TextField()
  var date: TextField = TextField()
  var tags: TagField = TagField([])
  var company: TagField = TagField([])
  var isLiked: Bool
  var rewatch: Rewatch = .ifSeenBefore
  var isSpoiler: Bool = false
  var isPrivate: Bool = false
  /// The answers that the form opened with, for telling what the user has changed.
  private var original: Answers?

  /// `note` is the film's note or blurb. A form for an existing viewing uses that viewing's review instead.
  init(_ subject: Subject, note: String = "", isLiked: Bool = false) {
    self.subject = subject
    self.note = TextField(note)
    self.isLiked = isLiked
    switch subject {
    case .newViewing: date = TextField("today")
    case .viewing(let viewing, _):
      self.note = TextField(viewing.note ?? "")
      stars = TextField(viewing.rating?.description ?? "")
      date = TextField(viewing.date?.description ?? "unknown")
      tags = TagField(viewing.tags)
      rewatch = .said(viewing.isRewatch)
      company = TagField(viewing.company)
      isSpoiler = viewing.isSpoiler
      isPrivate = viewing.isPrivate
    case .note, .blurb: break
    }
    original = answers
  }

  private var answers: Answers {
    Answers(
      note: note.text, stars: stars.text, date: date.text, tags: tags.tags, company: company.tags, isLiked: isLiked,
      rewatch: rewatch, isSpoiler: isSpoiler, isPrivate: isPrivate)
  }

  var fields: [Field] {
    switch subject {
    case .newViewing, .viewing: Field.allCases
    case .note, .blurb: [.note]
    }
  }

  /// What the form's text is called.
  var textName: String {
    switch subject {
    case .newViewing, .viewing: "Review"
    case .note: "Private note"
    case .blurb: "Blurb"
    }
  }

  /// The tags or the company, whichever has the focus. Nothing can be set while another field has it.
  var namesInFocus: TagField? {
    get { focus == .tags ? tags : focus == .company ? company : nil }
    set {
      if let newValue, focus == .tags { tags = newValue }
      if let newValue, focus == .company { company = newValue }
    }
  }

  var hasNames: Bool { !tags.tags.isEmpty || !company.tags.isEmpty }

  var title: String {
    switch subject {
    case .newViewing(let films): "Review of \(films.label)"
    case .viewing(_, let film): "Edited review of \(film.label)"
    case .note(let film): "Note on \(film.label)"
    case .blurb(let film, let list): "Blurb on \(film.label) in \(list.label)"
    }
  }

  var isChanged: Bool { answers != original }
  var isDateAsOpened: Bool { date.text == original?.date }

  /// Whether the form holds an unsaved review, note or blurb.
  var hasNewWriting: Bool { note.text != original?.note && note.text.nonBlank != nil }

  /// The typed text under a line that says what it is about.
  var transcript: String {
    let particulars = [
      stars.text, date.text, tags.tags.joined(separator: ", "),
      company.tags.isEmpty ? "" : "with " + company.tags.joined(separator: ", "), isSpoiler ? "spoiler" : "",
      isPrivate ? "private" : "",
    ].compactMap(\.nonBlank)
    return ([title] + particulars).joined(separator: " · ") + "\n\n" + note.text + "\n"
  }

  mutating func moveFocus(by step: Int) {
    let index = fields.firstIndex(of: focus) ?? 0
    focus = fields[(index + step + fields.count) % fields.count]
  }

  /// Returns only the fields that the user changed, so that another process's edits to the other fields survive.
  func draft(today: CalendarDate, known: FormFacts) throws -> ViewingDraft {
    var draft = ViewingDraft()
    if note.text != original?.note { draft.note = note.text.trimmed }
    if stars.text != original?.stars { draft.rating = .some(try Rating.typed(stars.text.nonBlank ?? "none")) }
    if !isDateAsOpened { draft.date = .some(try day(today: today)) }
    if tags.tags != original?.tags { draft.tags = tags.tags(spelledAs: known.tags) }
    if company.tags != original?.company { draft.company = company.tags(spelledAs: known.company) }
    if isSpoiler != original?.isSpoiler { draft.isSpoiler = isSpoiler }
    if isPrivate != original?.isPrivate { draft.isPrivate = isPrivate }
    if isLiked != original?.isLiked { draft.isLiked = isLiked }
    if rewatch != original?.rewatch, case .said(let isRewatch) = rewatch { draft.isRewatch = isRewatch }
    return draft
  }

  /// Returns the typed note, merged with any paragraphs that another process or machine added while the form was open.
  func note(_ typed: String, keepingChangesIn stored: String?) -> String {
    typed.nonBlank.merging(stored, editedFrom: original?.note) ?? ""
  }

  func day(today: CalendarDate) throws -> CalendarDate? {
    try CalendarDate.typed(date.text.nonBlank ?? "unknown", today: today)
  }
}

/// What an open form needs to know from the library.
struct FormFacts: Equatable, Sendable {
  /// The user's tags, most used first.
  var tags: [String] = []
  /// The people whom the user watches with, most frequent first.
  var company: [String] = []
  var wasSeenBefore: Bool = false
}
