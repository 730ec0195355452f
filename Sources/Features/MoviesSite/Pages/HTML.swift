import Platform

/// Markup. Text becomes it only by being escaped.
struct HTML: HTMLConvertible, Sendable {
  static let empty: HTML = HTML(trusted: "")

  let text: String

  var html: HTML { self }

  init(trusted markup: String) { text = markup }
}

protocol HTMLConvertible {
  var html: HTML { get }
}

extension String: HTMLConvertible {
  /// Safe between tags and in a quoted attribute. Controls, and changes of direction, are dropped.
  var html: HTML {
    guard utf8.contains(where: Self.mayNeedEscape) else { return HTML(trusted: self) }
    var text = ""
    for scalar in unicodeScalars where !scalar.isInstruction || scalar == "\n" {
      switch scalar {
      case "<", ">", "&", "\"", "'": text += "&#\(scalar.value);"
      default: text.unicodeScalars.append(scalar)
      }
    }
    return HTML(trusted: text)
  }

  private static func mayNeedEscape(_ byte: UInt8) -> Bool {
    switch Unicode.Scalar(byte) {
    case "<", ">", "&", "\"", "'": true
    default: byte.mayStartInstruction
    }
  }
}

extension Int: HTMLConvertible {
  var html: HTML { HTML(trusted: String(self)) }
}

extension Optional: HTMLConvertible where Wrapped: HTMLConvertible {
  var html: HTML { self?.html ?? .empty }
}

extension Array: HTMLConvertible where Element: HTMLConvertible {
  var html: HTML { HTML(trusted: reduce(into: "") { $0 += $1.html.text }) }
}
