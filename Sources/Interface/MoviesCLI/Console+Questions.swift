import MovieSwiftCore
import Platform
import TerminalKit

extension Console {
  private static let agreements: Set<String> = ["", "y", "yes"]
  private static let refusals: Set<String> = ["n", "no", "q"]

  /// The numbered picker. `rows` are numbered from 1. Nil if the user would rather not say.
  func pick(_ question: String, from rows: [Line], count: Int, orEnter: String = "stop") -> Int? {
    remark(question, .bold)
    remark(rows)
    while let answer = streams.ask("Which one? (1-\(count), or Enter to \(orEnter)) ", false)?.trimmed.nonEmpty,
      !Self.refusals.contains(answer.lowercased())
    {
      if let number = answer.digits, (1...count).contains(number) { return number - 1 }
    }
    return nil
  }

  func pick(_ question: String, among choices: [String]) -> Int? {
    let rows = zip(1..., choices).map { number, choice in Line("\(number)  ", .dim) + Line(choice) }
    return pick(question, from: rows, count: rows.count)
  }

  /// The same for guesses. Enter takes the first only if it `hasDefault`.
  func pickGuess(_ reason: String, from rows: [Line], count: Int, hasDefault: Bool) -> Int? {
    guard hasDefault || count == 1 else { return pick(reason, from: rows, count: count) }
    remark(reason, .bold)
    remark(rows)
    if count == 1 {
      let question = "Did you mean this one?"
      return (hasDefault ? offer(question) == true : confirm(question)) ? 0 : nil
    }
    while let answer = ask("Which did you mean? (1-\(count), Enter for 1, or q to stop) ") {
      if Self.agreements.contains(answer) { return 0 }
      if Self.refusals.contains(answer) { return nil }
      if let number = answer.digits, (1...count).contains(number) { return number - 1 }
    }
    return nil
  }

  /// A question to which Enter says yes. Nil at the end of input.
  func offer(_ question: String) -> Bool? {
    while let answer = ask("\(question) [Y/n] ") {
      if Self.agreements.contains(answer) { return true }
      if Self.refusals.contains(answer) { return false }
    }
    return nil
  }

  /// A question that Enter leaves open.
  func decide(_ question: String) -> Bool? {
    while let answer = ask("\(question) ")?.nonEmpty, answer != "q" {
      if Self.agreements.contains(answer) { return true }
      if Self.refusals.contains(answer) { return false }
    }
    return nil
  }

  func confirm(_ question: String) -> Bool {
    ["y", "yes"].contains(ask("\(question) [y/N] "))
  }

  func ask(_ prompt: String) -> String? { streams.ask(Line(prompt).text, false)?.trimmed.lowercased() }
}
