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
  }

  let purpose: Purpose
  private(set) var fields: [TextField]
  /// The field that has the keys.
  private(set) var index: Int = 0

  init(_ purpose: Purpose, text: String = "") {
    self.purpose = purpose
    let texts =
      switch purpose {
      case .viewing: ViewingForm(date: "today").texts
      case .editing(let viewing, _): ViewingForm(viewing).texts
      default: [text]
      }
    fields = texts.map(TextField.init)
  }

  var text: String { fields[0].text }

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
