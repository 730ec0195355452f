import MovieSwiftCore
import Platform
import TerminalKit

extension Console {
  /// The numbered picker. `rows` are numbered from 1. Nil if the user would rather not say.
  func pick(_ question: String, from rows: [Line], count: Int, orEnter: String = "stop") -> Int? {
    remark(question, .bold)
    remark(rows)
    while let answer = streams.ask("Which one? (1-\(count), or Enter to \(orEnter)) ", false)?.trimmed.nonEmpty,
      answer != "q"
    {
      if let number = answer.digits, (1...count).contains(number) { return number - 1 }
    }
    return nil
  }

  func confirm(_ question: String) -> Bool {
    ["y", "yes"].contains(streams.ask(Line("\(question) [y/N] ").text, false)?.trimmed.lowercased())
  }
}

extension Problem {
  static let stopped: Problem = Problem(.failed, "Stopped.", "Nothing was changed.")
}
