import Platform

package struct UsageError: Error, Equatable {
  package let cause: String
  package let nextStep: String

  package init(_ cause: String, _ nextStep: String) {
    self.cause = cause
    self.nextStep = nextStep
  }
}

/// What was typed after a command's name, checked against its declaration.
package struct Invocation: Sendable {
  package var arguments: [String] = []
  var values: [String: [String]] = [:]

  package init() {}

  /// A required argument. The parser has checked that it is there.
  package subscript(position: Int) -> String { arguments[position] }

  /// The last value given for an option.
  package subscript(option: Option) -> String? { values[option.name]?.last }

  package func has(_ option: Option) -> Bool { values[option.name] != nil }

  package func all(_ option: Option) -> [String] { values[option.name] ?? [] }

  package func number(_ option: Option, in range: ClosedRange<Int>) throws(UsageError) -> Int? {
    guard let text = self[option] else { return nil }
    guard let number = text.digits, range.contains(number) else {
      throw UsageError(
        "“\(text)” is no value for --\(option.name).",
        "Give a whole number from \(range.lowerBound) to \(range.upperBound).")
    }
    return number
  }

  /// Returns the name of whichever of these mutually exclusive options was given, and throws if several were.
  package func choice(of options: Option...) throws(UsageError) -> String? {
    let given = options.filter(has).map(\.name)
    guard given.count < 2 else {
      throw UsageError("\(given.map { "--" + $0 }.listed()) can't be used together.", "Choose one.")
    }
    return given.first
  }
}
