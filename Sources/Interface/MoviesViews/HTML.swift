import Platform

/// Markup in which whatever is interpolated is escaped, unless it is markup itself.
struct HTML: ExpressibleByStringInterpolation {
  struct StringInterpolation: StringInterpolationProtocol {
    var text: String = ""

    init(literalCapacity: Int, interpolationCount: Int) {}

    mutating func appendLiteral(_ literal: String) { text += literal }
    mutating func appendInterpolation(_ number: Int) { text += String(number) }
    mutating func appendInterpolation(_ markup: HTML) { text += markup.text }
    mutating func appendInterpolation(_ markup: [HTML]) { text += markup.map(\.text).joined() }

    mutating func appendInterpolation(_ value: String) {
      for scalar in value.unicodeScalars where !scalar.isInstruction || scalar == "\n" {
        if "<>&\"'".unicodeScalars.contains(scalar) {
          text += "&#\(scalar.value);"
        } else {
          text.unicodeScalars.append(scalar)
        }
      }
    }
  }

  let text: String

  init(stringLiteral text: String) { self.text = text }
  init(stringInterpolation: StringInterpolation) { text = stringInterpolation.text }
}
