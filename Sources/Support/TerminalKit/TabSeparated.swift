import Platform

/// Formats records as tab-separated lines, for pipes.
package enum TabSeparated {
  package static func text(_ records: [[String]]) -> String {
    var bytes: [UInt8] = []
    for fields in records {
      for (index, field) in fields.enumerated() {
        if index > 0 { bytes.append(UInt8(ascii: "\t")) }
        bytes += escaped(field).utf8
      }
      bytes.append(UInt8(ascii: "\n"))
    }
    return String(decoding: bytes, as: UTF8.self)
  }

  private static func escaped(_ field: String) -> String {
    let isPlainASCII = field.utf8.allSatisfy { $0 >= 0x20 && $0 < 0x7f && $0 != UInt8(ascii: "\\") }
    guard !isPlainASCII, field.unicodeScalars.contains(where: { $0 == "\\" || $0.isInstruction }) else { return field }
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
