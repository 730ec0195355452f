import MovieSwiftCore
import Platform
import TerminalKit

/// Tags as they are typed, with commas between them.
struct TagField: Equatable, Sendable {
  var field: TextField
  /// A tag from elsewhere may have a comma of its own, and must not be split at it.
  private let tagsWithCommas: [String]

  init(_ tags: [String]) {
    field = TextField(tags.map { tag in tag + ", " }.joined())
    tagsWithCommas = tags.filter { tag in tag.contains(",") }
  }

  var tags: [String] { parts(keepingWhole: []).compactMap(\.nonEmpty) }

  /// As `tags`, but each that the user already has is spelt as it was.
  func tags(spelledAs known: [String]) -> [String] {
    let spellings = known.reversed().keyed(by: Folding.caseless)
    let mine = parts(keepingWhole: known).compactMap(\.nonEmpty)
    return mine.map { tag in spellings[Folding.caseless(tag)] ?? tag }
  }

  /// The known tags that the last one could be the start of, and then those that hold it further on.
  func suggestions(from known: [String]) -> [String] {
    guard field.isAtEnd else { return [] }
    let typed = parts(keepingWhole: known).map(Folding.caseless)
    let last = typed.last ?? ""
    let unused = known.filter { tag in !typed.contains(Folding.caseless(tag)) }
    let fitting = unused.filter { tag in last.isEmpty || Folding.caseless(tag).contains(last) }
    return fitting.sorted(on: { tag in Folding.caseless(tag).hasPrefix(last) ? 0 : 1 })
  }

  /// What Tab would make of the last tag. Nil where none is begun, or it is a known one already.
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

  /// The last is empty after a comma.
  private func parts(keepingWhole known: [String]) -> [String] {
    let whole = (tagsWithCommas + known.filter { tag in tag.contains(",") }).sorted(on: { tag in -tag.count })
    var parts: [String] = []
    var rest = field.text[...]
    while true {
      rest = rest.drop(while: \.isWhitespace)
      let kept = whole.first { tag in rest.hasPrefix(tag + ",") || rest.trimmed == tag }
      let part = kept.map { tag in rest.prefix(tag.count) } ?? rest.prefix { character in character != "," }
      parts.append(part.trimmed)
      guard let comma = rest[part.endIndex...].firstIndex(of: ",") else { return parts }
      rest = rest[comma...].dropFirst()
    }
  }
}
