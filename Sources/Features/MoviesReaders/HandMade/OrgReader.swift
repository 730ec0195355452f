import MovieSwiftCore
import Platform

/// Reads an Emacs Org file, by writing each of its lines as the Markdown that means the same.
struct OrgReader: Reader {
  private let markdown: MarkdownReader

  init?(_ input: Input) throws {
    let isOrg = input.file.hasEnding(among: [".org"]) || input.file.bytes.starts(with: "#+".utf8)
    guard isOrg, !input.isInSet, input.file.records == nil, !input.file.bytes.isEmpty else { return nil }
    try MarkdownLog.checkSize(of: input.file)
    let lines = String(decoding: input.file.bytes, as: UTF8.self)
      .split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map { String($0).withPlainSpaces }
    var file = input.file
    file.bytes = Array(Self.markdown(of: lines).joined(separator: "\n").utf8)
    markdown = try MarkdownReader(markdown: file, for: input)
  }

  func read(into reading: inout Reading) throws { try markdown.read(into: &reading) }

  private static func markdown(of lines: [String]) -> [String] {
    let starts = lines.indices.filter { level(of: lines[$0]) != nil }
    let ends = Array(starts.dropFirst()) + [lines.count]
    let headlines = zip(starts, ends).map { start, end in Headline(lines[start], over: lines[(start + 1)..<end]) }
    var result = lines.map(body)
    // With no list, table or task anywhere, the innermost headlines are the films.
    let isOutline =
      !headlines.contains(where: \.isFilm)
      && !result.contains { ["- ", "+ ", "1. ", "|"].contains(where: $0.trimmed.hasPrefix) }
    for (index, headline) in headlines.enumerated() {
      let isInnermost = headlines[safe: index + 1].map { $0.level <= headline.level } ?? true
      guard headline.isFilm || isOutline && isInnermost else {
        result[starts[index]] = String(repeating: "#", count: min(headline.level, 6)) + " " + headline.title
        continue
      }
      result[starts[index]] = headline.item
      for line in (starts[index] + 1)..<ends[index] { result[line] = "  " + result[line].trimmed }
    }
    return result
  }

  fileprivate static func level(of line: String) -> Int? {
    let stars = line.prefix { $0 == "*" }.count
    return stars > 0 && line.dropFirst(stars).first == " " ? stars : nil
  }

  /// Translates a line that is no headline. Drawers and times of planning belong to their headline, and are left blank.
  private static func body(_ line: String) -> String {
    let text = line.trimmed
    if text.hasPrefix("#+") || text.hasPrefix("# ") { return "<!-- -->" }
    let isProperty = text.hasPrefix(":") && text.prefix { $0 != " " }.dropFirst().hasSuffix(":")
    if isProperty || ["CLOSED:", "SCHEDULED:", "DEADLINE:", "- State \""].contains(where: text.hasPrefix) {
      return ""
    }
    if text.hasPrefix("|-") { return text.replacing("+", with: "|") }
    return withMarkdownLinks(line.replacing("- [-] ", with: "- [ ] "))
  }

  /// Turns each `[[address][text]]` into `[text](address)`.
  fileprivate static func withMarkdownLinks(_ line: String) -> String {
    let parts = line.split(separator: "[[", omittingEmptySubsequences: false)
    return parts.dropFirst().reduce(into: String(parts[0])) { text, part in
      guard let end = part.firstRange(of: "]]") else {
        text += "[[" + part
        return
      }
      let link = part[..<end.lowerBound].split(separator: "][", maxSplits: 1)
      text += (link.count == 2 ? "[\(link[1])](<\(link[0])>)" : link.joined()) + part[end.upperBound...]
    }
  }
}

/// A headline, with what its keyword, its tags and its drawer say of it.
private struct Headline {
  let level: Int
  let title: String
  private var box: String = ""
  private var tags: [Substring] = []
  /// The drawer's properties and the time of closing, keyed by their folded names.
  private var properties: [String: String] = [:]

  init(_ line: String, over body: ArraySlice<String>) {
    level = OrgReader.level(of: line) ?? 1
    var words = line.dropFirst(level).split(separator: " ")[...]
    if words.count > 1, let keyword = words.first, keyword.allSatisfy({ $0.isUppercase || "-_".contains($0) }),
      let status = keyword == "DONE" ? .seen : keyword == "NEXT" ? .wanted : FilmLine.Status(label: String(keyword))
    {
      box = status == .seen ? "[x] " : "[ ] "
      words.removeFirst()
    }
    if words.count > 1, let last = words.last, last.count > 2, last.first == ":", last.last == ":" {
      tags = words.removeLast().split(separator: ":")
    }
    // A priority such as [#A] and a count such as [2/5] are no part of the title.
    let isCookie = { (word: Substring) in
      word.first == "[" && word.last == "]" && word.count < 10 && word.contains(where: "#/%".contains)
    }
    title = OrgReader.withMarkdownLinks(words.filter { !isCookie($0) }.joined(separator: " "))
    for text in body.map(\.trimmed) where text.hasPrefix(":") || text.hasPrefix("CLOSED:") {
      let parts = text.split(separator: " ", maxSplits: 1)
      if parts.count == 2 { properties[Folding.key(String(parts[0]))] = parts[1].trimmed }
    }
    // A task that has a list of tasks under it only heads them.
    if body.contains(where: { ["- [ ]", "- [X]", "- [x]"].contains(where: $0.trimmed.hasPrefix) }) { box = "" }
  }

  var isFilm: Bool { !box.isEmpty || properties["year"] != nil || properties["rating"] != nil }

  /// The headline as an item of a Markdown list.
  var item: String {
    let year = properties["year"].flatMap { title.contains("(\($0))") ? nil : " (\($0))" } ?? ""
    let day = (properties["watched"] ?? properties["closed"]).map { String($0.drop { !$0.isNumber }.prefix(10)) }
    let remarks = [properties["rating"], day].compactMap { $0?.nonEmpty }.map { " - " + $0 }
    return "- " + box + title + year + remarks.joined() + tags.map { " #" + $0 }.joined()
  }
}
