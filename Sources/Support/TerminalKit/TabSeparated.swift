import Platform

/// One record a line, for pipes.
package enum TabSeparated {
  package static func text(_ records: [[String]]) -> String {
    var bytes: [UInt8] = []
    for fields in records {
      for (index, field) in fields.enumerated() {
        if index > 0 { bytes.append(0x09) }
        bytes += escaped(field).utf8
      }
      bytes.append(0x0a)
    }
    return String(decoding: bytes, as: UTF8.self)
  }

  private static func escaped(_ field: String) -> String {
    guard !field.utf8.allSatisfy({ $0 >= 0x20 && $0 < 0x7f && $0 != 0x5c }),
      field.unicodeScalars.contains(where: { $0 == "\\" || $0.isInstruction })
    else { return field }
    return field.unicodeScalars.map { scalar in
      switch scalar {
      case "\\": "\\\\"
      case "\t": "\\t"
      case "\n": "\\n"
      case "\r": "\\r"
      default: scalar.isInstruction ? scalar.escaped : String(scalar)
      }
    }.joined()
  }
}
