import MovieSwiftCore
import MoviesCollection
import Platform
import TerminalKit

/// One or more questions at the foot of the screen.
struct Prompt: Equatable, Sendable {
  enum Purpose: Equatable, Sendable {
    /// The page follows each key.
    case filter
    case rating([Film])
    case viewing([Film])
    case editing(Viewing, of: Film)
    case note(Film)
    case newList([Film])
    case renaming(ListInfo)

    /// Whether both are the form for one review or note, even if the film or the viewing has changed between them.
    func isSame(as other: Purpose) -> Bool {
      switch (self, other) {
      case (.viewing(let films), .viewing(let others)): Set(films.map(\.id)) == Set(others.map(\.id))
      case (.editing(let viewing, _), .editing(let other, _)): viewing.id == other.id
      case (.note(let film), .note(let other)): film.id == other.id
      default: false
      }
    }
  }

  let purpose: Purpose
  private(set) var fields: [TextField]
  /// The field that has the keys.
  private(set) var index: Int = 0
  private let textAtFirst: String

  init(_ purpose: Purpose, text: String = "") {
    self.purpose = purpose
    let texts =
      switch purpose {
      case .viewing: ViewingForm(date: "today").texts
      case .editing(let viewing, _): ViewingForm(viewing).texts
      default: [text]
      }
    fields = texts.map(TextField.init)
    textAtFirst = texts[0]
  }

  var text: String { fields[0].text }

  /// Whether it holds a review or a note that would be lost with it.
  var hasNewWriting: Bool { heading != nil && text != textAtFirst && text.nonBlank != nil }

  /// What was typed, under a line that says what it is about.
  var transcript: String {
    let particulars = fields.dropFirst().compactMap(\.text.nonBlank)
    return ([heading ?? ""] + particulars).joined(separator: " · ") + "\n\n" + text + "\n"
  }

  /// Nil for a prompt that takes no prose.
  private var heading: String? {
    switch purpose {
    case .viewing(let films): "Review of \(films.label)"
    case .editing(_, let film): "Edited review of \(film.label)"
    case .note(let film): "Note on \(film.label)"
    case .filter, .rating, .newList, .renaming: nil
    }
  }

  private var form: ViewingForm { ViewingForm(note: fields[0].text, stars: fields[1].text, date: fields[2].text) }

  /// What Enter asks for.
  var job: Job.Kind? {
    switch purpose {
    case .filter: nil
    case .rating(let films): .rate(films, stars: text)
    case .viewing(let films): .watch(films, form)
    case .editing(let viewing, _): .edit(viewing, form)
    case .note(let film): .note(film, text)
    case .newList(let films): .create(list: text, with: films)
    case .renaming(let list): .rename(list, to: text)
    }
  }

  mutating func press(_ key: Key) {
    switch key {
    case .tab, .down: index = (index + 1) % fields.count
    case .backTab, .up: index = (index + fields.count - 1) % fields.count
    default: fields[index].press(key)
    }
  }
}

/// A viewing's note, stars and date, as typed.
struct ViewingForm: Equatable, Sendable {
  var note: String = ""
  var stars: String = ""
  var date: String = ""

  /// In the order of a prompt's fields.
  var texts: [String] { [note, stars, date] }

  /// Only what differs from `old` is said, so that a change from another shell to the rest is kept.
  func draft(since old: Viewing? = nil, today: CalendarDate) throws -> ViewingDraft {
    let before = old.map { viewing in ViewingForm(viewing) } ?? ViewingForm()
    var draft = ViewingDraft()
    if note != before.note { draft.note = note }
    if stars != before.stars { draft.rating = .some(try Rating.typed(stars.nonBlank ?? "none")) }
    if date != before.date { draft.date = .some(try CalendarDate.typed(date.nonBlank ?? "unknown", today: today)) }
    return draft
  }
}

extension ViewingForm {
  init(_ viewing: Viewing) {
    note = viewing.note ?? ""
    stars = viewing.rating?.description ?? ""
    date = viewing.date?.description ?? "unknown"
  }
}
