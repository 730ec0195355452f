import Platform

/// Turns the markup of other people's reviews into text. It never has to be balanced.
package enum PlainText {
  private static let inlineTags: Set<String> = [
    "a", "b", "i", "u", "s", "em", "strong", "span", "cite", "del", "sub", "sup", "img",
  ]
  private static let breakingTags: Set<String> = [
    "br", "p", "div", "blockquote", "ul", "ol", "li", "hr", "h1", "h2", "h3",
  ]
  private static let entities: [String: String] = [
    "amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'", "nbsp": " ", "hellip": "…", "mdash": "—", "ndash": "–",
    "lsquo": "‘", "rsquo": "’", "ldquo": "“", "rdquo": "”",
  ]

  package static func withUnixLines(_ text: String) -> String {
    text.utf8.contains(13) ? String(text.map { $0 == "\r\n" || $0 == "\r" ? "\n" : $0 }).trimmed : text.trimmed
  }

  /// Replaces the entities in a title, in which a "<" is only text.
  package static func withoutEntities(_ text: String) -> String {
    text.utf8.contains(UInt8(ascii: "&")) ? fromHTML(text.replacing("<", with: "&lt;")) : text
  }

  /// A run of text, or one of the known tags.
  package enum Token {
    case text(String)
    /// `source` is all that stands between its angle brackets.
    case tag(name: String, isClosing: Bool, source: Substring)
  }

  /// Only known tags are removed, so that "I <3 it" and "a < b" stay as they were written.
  package static func fromHTML(_ html: String) -> String {
    guard html.utf8.contains(where: { $0 == UInt8(ascii: "<") || $0 == UInt8(ascii: "&") }) else {
      return withUnixLines(html)
    }
    var text = ""
    for token in tokens(in: html) {
      switch token {
      case .text(let run): text += run
      case .tag(let name, _, _): if breaksLine(tag: name), !text.hasSuffix("\n\n") { text += "\n" }
      }
    }
    return text.trimmed
  }

  package static func breaksLine(tag: String) -> Bool { breakingTags.contains(tag) }

  /// The text comes with its entities replaced.
  package static func tokens(in html: String) -> [Token] {
    var tokens: [Token] = []
    var text = ""
    // As characters, the end of a tag would be hidden by an accent that follows it.
    var rest = Substring(withUnixLines(html)).unicodeScalars
    while let character = rest.popFirst() {
      if character == "<", let end = rest.prefix(500).firstIndex(of: ">") {
        let source = Substring(rest[..<end])
        let name = source.drop { $0 == "/" }.prefix { $0.isLetter || $0.isNumber }.lowercased()
        if inlineTags.contains(name) || breakingTags.contains(name) {
          tokens += [.text(text), .tag(name: name, isClosing: source.first == "/", source: source)]
          text = ""
          rest = rest[end...].dropFirst()
          continue
        }
      } else if character == "&", let end = rest.prefix(10).firstIndex(of: ";"),
        let meant = entity(Substring(rest[..<end]))
      {
        text += meant
        rest = rest[end...].dropFirst()
        continue
      }
      text.unicodeScalars.append(character)
    }
    return tokens + [.text(text)]
  }

  /// Removes HTML, Markdown's emphasis and the addresses of its links.
  package static func fromMarkdown(_ markdown: String) -> String {
    let characters = Array(fromHTML(markdown))
    var (text, index) = ("", 0)
    while index < characters.count {
      let character = characters[index]
      var end = index + 1
      if character == "*" || character == "_" {
        while characters[safe: end] == "*" || characters[safe: end] == "_" { end += 1 }
        // Emphasis hugs a word on one side only, unlike the marks in M*A*S*H or "2 * 3".
        let sides = [characters[safe: index - 1] ?? " ", characters[safe: end] ?? " "]
        let isText = sides.allSatisfy(\.isWhitespace) || sides.allSatisfy { $0.isLetter || $0.isNumber }
        if isText { text += characters[index..<end] }
      } else if character == "[", let close = characters[index...].prefix(300).firstIndex(of: "]"),
        characters[safe: close + 1] == "(", let last = characters[close...].prefix(500).firstIndex(of: ")")
      {
        text += characters[index + 1..<close].filter { $0 != "*" && $0 != "_" }
        end = last + 1
      } else {
        text.append(character)
      }
      index = end
    }
    return text
  }

  private static func entity(_ name: Substring) -> String? {
    let code =
      name.removingPrefix("#x").flatMap { UInt32($0, radix: 16) } ?? name.removingPrefix("#").flatMap { UInt32($0) }
    return code.flatMap(Unicode.Scalar.init).map(String.init) ?? entities[String(name)]
  }
}
