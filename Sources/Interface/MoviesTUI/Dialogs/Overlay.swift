import MovieSwiftCore
import TerminalKit

/// A dialog or mode that takes the keys until it closes.
enum Overlay: Equatable, Sendable {
  case help(offset: Int)
  /// The filter field is open, and the page updates with each key.
  case filter(TextField)
  case heldFilm(HeldFilm)
  case prompt(Prompt)
  case picker(Picker)
  case question(Question)
  case form(DiaryForm)
  case shortForm(ShortForm)

  var form: DiaryForm? { if case .form(let form) = self { form } else { nil } }
}

/// A yes-or-no question, asked before something is removed or undone.
struct Question: Equatable, Sendable {
  enum Deed: Equatable, Sendable {
    case job(Job.Kind)
    case discard(DiaryForm)
  }

  let title: String
  let text: String
  let deed: Deed
}

extension BrowserState {
  mutating func press(_ key: Key, in question: Question) {
    let agrees = key == .enter || key == .character("y")
    guard agrees || key == .escape || key == .character("n") else { return }
    overlay = nil
    switch question.deed {
    case .job(let job): if agrees { enqueue(job) }
    case .discard(let form): if !agrees { overlay = .form(form) }
    }
  }
}
