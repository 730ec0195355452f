import MovieSwiftCore
import Platform

/// The text of a note, without what only its editor can show: pictures, embeds and queries.
struct NoteBody {
  private var lines: [String] = []
  /// The fields that are written in the text, as Dataview's `rating:: 4` is.
  private(set) var inlineFields: [YAMLNode.Field] = []

  init(_ all: [Substring]) {
    var isInQuery = false
    for line in all {
      let text = line.trimmed
      if isInQuery || text.hasPrefix("```dataview") {
        isInQuery = text != "```"
      } else if let field = Self.field(in: text) {
        inlineFields.append(field)
      } else if !Self.isEmbed(text) {
        lines.append(String(line).withoutWikiLinks)
      }
    }
  }

  /// The heading that the text starts with.
  var heading: String? {
    guard let first = lines.first(where: { $0.nonBlank != nil }), Self.isHeading(first) else { return nil }
    return first.drop { $0 == "#" }.trimmed
  }

  /// Returns the text without a heading that repeats the title. Empty headings alone, as a template leaves, are no text.
  func text(under title: String) -> String? {
    var kept = lines.drop { $0.nonBlank == nil }
    if let heading, Folding.key(FilmLine(heading, number: 0).title) == Folding.key(title) { kept = kept.dropFirst() }
    guard kept.contains(where: { $0.nonBlank != nil && !Self.isHeading($0) }) else { return nil }
    return kept.joined(separator: "\n").trimmed
  }

  private static func isHeading(_ line: String) -> Bool { line.hasPrefix("#") && line.drop { $0 == "#" }.first == " " }

  private static func isEmbed(_ text: String) -> Bool {
    text.hasPrefix("![") && (text.hasSuffix(")") || text.hasSuffix("]]")) && text.count { $0 == "(" } <= 1
      || text.filter { $0 != " " } == "<!--more-->"
  }

  private static func field(in text: String) -> YAMLNode.Field? {
    guard text.utf8.count < 500, let mark = text.firstRange(of: "::") else { return nil }
    let value = YAMLNode(line: 1, value: .text(text[mark.upperBound...].trimmed))
    let field = YAMLNode.Field(text[..<mark.lowerBound].filter { $0 != "*" }.withoutSeparators, line: 1, value)
    return FilmFields.isKnown(key: field.key) || field.key == "type" ? field : nil
  }
}
