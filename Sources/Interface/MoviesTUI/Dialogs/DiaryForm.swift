import MovieSwiftCore
import MoviesCollection
import Platform
import TerminalKit

/// A whole diary entry as it is typed, or only a film's note.
struct DiaryForm: Equatable, Sendable {
  enum Subject: Equatable, Sendable {
    case newViewing([Film])
    case viewing(Viewing, of: Film)
    case note(Film)

    /// Whether both are about one review or note, even if the film or the viewing has changed between them.
    func isSame(as other: Subject) -> Bool {
      switch (self, other) {
      case (.newViewing(let films), .newViewing(let others)): Set(films.map(\.id)) == Set(others.map(\.id))
      case (.viewing(let viewing, _), .viewing(let other, _)): viewing.id == other.id
      case (.note(let film), .note(let other)): film.id == other.id
      default: false
      }
    }
  }

  enum Field: CaseIterable { case note, stars, date, tags, like, rewatch }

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
    let isLiked: Bool
    let rewatch: Rewatch
  }

  let subject: Subject
  var focus: Field = .note
  var note: TextField
  var stars: TextField = TextField()
  var date: TextField = TextField()
  var tags: TagField = TagField([])
  var isLiked: Bool
  var rewatch: Rewatch = .ifSeenBefore
  /// How it opened.
  private var first: Answers?

  /// `note` is the film's own; a viewing brings its note with it.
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
    case .note: break
    }
    first = answers
  }

  private var answers: Answers {
    Answers(note: note.text, stars: stars.text, date: date.text, tags: tags.tags, isLiked: isLiked, rewatch: rewatch)
  }

  var fields: [Field] { if case .note = subject { [.note] } else { Field.allCases } }

  var title: String {
    switch subject {
    case .newViewing(let films): "Review of \(films.label)"
    case .viewing(_, let film): "Edited review of \(film.label)"
    case .note(let film): "Note on \(film.label)"
    }
  }

  var isChanged: Bool { answers != first }
  var isDateAsOpened: Bool { date.text == first?.date }

  /// Whether it holds a review or a note that would be lost with it.
  var hasNewWriting: Bool { note.text != first?.note && note.text.nonBlank != nil }

  /// What was typed, under a line that says what it is about.
  var transcript: String {
    let particulars = [stars.text, date.text, tags.tags.joined(separator: ", ")].compactMap(\.nonBlank)
    return ([title] + particulars).joined(separator: " · ") + "\n\n" + note.text + "\n"
  }

  mutating func moveFocus(by step: Int) {
    let index = fields.firstIndex(of: focus) ?? 0
    focus = fields[(index + step + fields.count) % fields.count]
  }

  /// Of an old viewing only what differs is said, so that a change from another shell to the rest is kept.
  func draft(today: CalendarDate, knownTags: [String]) throws -> ViewingDraft {
    var draft = ViewingDraft()
    if note.text != first?.note { draft.note = note.text.trimmed }
    if stars.text != first?.stars { draft.rating = .some(try Rating.typed(stars.text.nonBlank ?? "none")) }
    if !isDateAsOpened { draft.date = .some(try day(today: today)) }
    if tags.tags != first?.tags { draft.tags = tags.tags(spelledAs: knownTags) }
    if isLiked != first?.isLiked { draft.isLiked = isLiked }
    if rewatch != first?.rewatch, case .said(let isRewatch) = rewatch { draft.isRewatch = isRewatch }
    return draft
  }

  /// With the paragraphs that another shell or machine has added since the form opened.
  func note(_ typed: String, keepingNewsIn stored: String?) -> String {
    typed.nonBlank.merging(stored, editedFrom: first?.note) ?? ""
  }

  func day(today: CalendarDate) throws -> CalendarDate? {
    try CalendarDate.typed(date.text.nonBlank ?? "unknown", today: today)
  }
}

/// What an open form needs to know from the library.
struct FormFacts: Equatable, Sendable {
  /// Most used first.
  var tags: [String] = []
  var wasSeenBefore: Bool = false
}
