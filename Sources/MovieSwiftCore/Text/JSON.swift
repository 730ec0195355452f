import Platform

/// JSON for scripts to read. Unlike `JSONEncoder`'s, its fields keep their order and an unknown value is `null`.
package enum JSON: Sendable {
  case null
  case literal(String)
  case string(String)
  case array([JSON])
  case fields([(name: String, value: JSON)])

  package static func object(_ fields: KeyValuePairs<String, any JSONConvertible>) -> JSON {
    .fields(fields.map { ($0.key, $0.value.json) })
  }

  /// This object with more fields at its end.
  package func adding(_ more: KeyValuePairs<String, any JSONConvertible>) -> JSON {
    guard case .fields(let fields) = self else { return self }
    return .fields(fields + more.map { ($0.key, $0.value.json) })
  }

  package var text: String {
    var output = ""
    write(to: &output)
    return output
  }

  private func write(to output: inout String) {
    switch self {
    case .null: output += "null"
    case .literal(let text): output += text
    case .string(let text): Self.write(text, to: &output)
    case .array(let items):
      output += "["
      for (index, item) in items.enumerated() {
        if index > 0 { output += "," }
        item.write(to: &output)
      }
      output += "]"
    case .fields(let fields):
      output += "{"
      for (index, field) in fields.enumerated() {
        if index > 0 { output += "," }
        Self.write(field.name, to: &output)
        output += ":"
        field.value.write(to: &output)
      }
      output += "}"
    }
  }

  /// Escapes more than JSON asks for, since it may be printed on a terminal.
  private static func write(_ text: String, to output: inout String) {
    output += "\""
    if text.unicodeScalars.contains(where: { $0 == "\"" || $0 == "\\" || $0.isInstruction }) {
      for scalar in text.unicodeScalars {
        switch scalar {
        case "\"": output += "\\\""
        case "\\": output += "\\\\"
        case "\n": output += "\\n"
        case _ where scalar.isInstruction: output += scalar.escaped
        default: output.unicodeScalars.append(scalar)
        }
      }
    } else {
      output += text
    }
    output += "\""
  }
}

package protocol JSONConvertible {
  var json: JSON { get }
}

extension JSON: JSONConvertible {
  package var json: JSON { self }
}

extension String: JSONConvertible {
  package var json: JSON { .string(self) }
}

extension Int: JSONConvertible {
  package var json: JSON { .literal(String(self)) }
}

extension Double: JSONConvertible {
  package var json: JSON { isFinite ? .literal(Int(exactly: self).map(String.init) ?? String(self)) : .null }
}

extension Bool: JSONConvertible {
  package var json: JSON { .literal(String(self)) }
}

extension Optional: JSONConvertible where Wrapped: JSONConvertible {
  package var json: JSON { self?.json ?? .null }
}

extension Array: JSONConvertible where Element: JSONConvertible {
  package var json: JSON { .array(map(\.json)) }
}
