import MovieSwiftCore
import Platform

/// The fields at the top of a Markdown note, in YAML between `---` or in TOML between `+++`, and the text below them.
struct FrontMatter {
  private(set) var fields: [YAMLNode.Field] = []
  private(set) var body: [Substring]
  /// Whether a field is a placeholder, such as `{{title}}`.
  private(set) var isTemplate: Bool = false

  /// Throws a `YAMLNode.SyntaxError` with the line in the file.
  init(_ file: InputFile) throws {
    let lines = String(decoding: file.bytes, as: UTF8.self).split(
      omittingEmptySubsequences: false, whereSeparator: \.isNewline)
    body = lines
    guard let start = lines.firstIndex(where: { $0.nonBlank != nil }), case let fence = lines[start].trimmed,
      fence == "---" || fence == "+++"
    else { return }
    guard
      let end = lines[(start + 1)...].firstIndex(where: { $0.hasPrefix(fence) && $0.trimmed == fence || $0 == "..." })
    else { throw YAMLNode.SyntaxError(line: start + 1, reason: "it is never closed") }
    body = Array(lines[(end + 1)...])
    let head = lines[(start + 1)..<end].map { String($0).withPlainSpaces }
    isTemplate = head.contains { line in
      let value = line.drop { $0 != ":" && $0 != "=" }.drop(while: ":= \"'[".contains)
      return value.hasPrefix("{{") || value.hasPrefix("<%")
    }
    guard !isTemplate else { return }
    let yaml = Array(repeating: "", count: start + 1) + (fence == "+++" ? Self.yaml(fromTOML: head) : head)
    fields = try YAMLNode.documents(in: Array(yaml.joined(separator: "\n").utf8), named: file.name).first?.fields ?? []
  }

  /// Rewrites TOML as YAML, line for line. TOML's one-line strings, numbers, dates and arrays are YAML as they stand.
  private static func yaml(fromTOML lines: [String]) -> [String] {
    var indent = ""
    var openQuotes: String?
    return lines.map { line in
      let text = line.trimmed
      if let quotes = openQuotes {
        if text.hasSuffix(quotes) { openQuotes = nil }
        return indent + "  " + text.replacing(quotes, with: "")
      }
      if text.hasPrefix("["), text.hasSuffix("]"), !text.contains(where: "\"',".contains) {
        indent = "  "
        return text.filter { !"[]".contains($0) } + ":"
      }
      guard let equals = text.firstIndex(of: "="), case let key = text[..<equals].trimmed,
        key.allSatisfy({ $0.isLetter || $0.isNumber || "_-.".contains($0) })
      else { return indent + "  " + text }
      let value = text[equals...].dropFirst().trimmed
      let name = indent + (key.removingPrefix("params.") ?? key.removingPrefix("extra.") ?? key)
      guard let quotes = ["\"\"\"", "'''"].first(where: value.hasPrefix) else { return "\(name): \(value)" }
      if value.count < 6 || !value.hasSuffix(quotes) { openQuotes = quotes }
      return "\(name): |-" + (value.replacing(quotes, with: "").nonEmpty.map { "\n\(indent)  \($0)" } ?? "")
    }
  }
}
