import MovieSwiftCore
import Platform
import TerminalKit

/// A text field of comma-separated tags or people's names, with completion.
struct TagField: Equatable, Sendable {
  var field: TextField
  /// The initial tags that contain a comma, as an imported one may. They must not be split at it.
  private let tagsWithCommas: [String]

  init(_ tags: [String]) {
    field = TextField(tags.map { tag in tag + ", " }.joined())
    tagsWithCommas = tags.filter { tag in tag.contains(",") }
  }

  var tags: [String] { parts(keepingWhole: []).compactMap(\.nonEmpty) }

  /// Returns the typed tags, using the existing spelling of any that is `known`.
  func tags(spelledAs known: [String]) -> [String] {
    let spellings = known.reversed().keyed(by: Folding.caseless)
    let typed = parts(keepingWhole: known).compactMap(\.nonEmpty)
    return typed.map { tag in spellings[Folding.caseless(tag)] ?? tag }
  }

  /// Returns the unused known tags that start with the tag being typed, then those that contain it.
  func suggestions(from known: [String]) -> [String] {
    guard field.isAtEnd else { return [] }
    let typed = parts(keepingWhole: known).map(Folding.caseless)
    let last = typed.last ?? ""
    let unused = known.filter { tag in !typed.contains(Folding.caseless(tag)) }
    let fitting = unused.filter { tag in last.isEmpty || Folding.caseless(tag).contains(last) }
    return fitting.sorted(on: { tag in Folding.caseless(tag).hasPrefix(last) ? 0 : 1 })
  }

  /// Returns what Tab would complete the last tag to, or nil if that tag is empty or already a known one.
  func completion(from known: [String]) -> String? {
    guard let last = parts(keepingWhole: known).last?.nonEmpty.map(Folding.caseless),
      !known.contains(where: { tag in Folding.caseless(tag) == last })
    else { return nil }
    return suggestions(from: known).first { tag in Folding.caseless(tag).hasPrefix(last) }
  }

  mutating func complete(with tag: String) {
    let finished = field.text.lastIndex(of: ",").map { comma in field.text[...comma] + " " } ?? ""
    field.replace(with: finished + tag + ", ")
  }

  /// Splits the text at commas, except those inside a known tag. The last part is empty if the text ends in a comma.
  private func parts(keepingWhole known: [String]) -> [String] {
    let unsplittable = (tagsWithCommas + known.filter { tag in tag.contains(",") }).sorted(on: { tag in -tag.count })
    var parts: [String] = []
    var rest = field.text[...]
    while true {
      rest = rest.drop(while: \.isWhitespace)
      let wholeTag = unsplittable.first { tag in rest.hasPrefix(tag + ",") || rest.trimmed == tag }
      let part = wholeTag.map { tag in rest.prefix(tag.count) } ?? rest.prefix { character in character != "," }
      parts.append(part.trimmed)
      guard let comma = rest[part.endIndex...].firstIndex(of: ",") else { return parts }
      rest = rest[comma...].dropFirst()
    }
  }
}
