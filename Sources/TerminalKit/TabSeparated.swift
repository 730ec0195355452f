import Platform

/// One record a line, for pipes.
package enum TabSeparated {
  package static func line(_ fields: [String]) -> String { fields.map(escaped).joined(separator: "\t") }

  private static func escaped(_ field: String) -> String {
    guard field.unicodeScalars.contains(where: { $0 == "\\" || $0.isInstruction }) else { return field }
    return field.unicodeScalars.map { scalar in
      switch scalar {
      case "\\": "\\\\"
      case "\t": "\\t"
      case "\n": "\\n"
      case "\r": "\\r"
      default: scalar.isInstruction ? "\\u" + Int(scalar.value).padded(to: 4, radix: 16) : String(scalar)
      }
    }.joined()
  }
}
