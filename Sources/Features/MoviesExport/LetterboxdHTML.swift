import Markdown
import Platform

/// Writes Markdown with the few tags that Letterboxd takes. Lists, code and line breaks stay as plain text.
enum LetterboxdHTML {
  /// Our own reader takes no longer tag for one.
  private static let longestAddress: Int = 480

  static func convert(_ markdown: String) -> String {
    Markdown(markdown).blocks.text(inlines: html) { quoted in "<blockquote>\(quoted)</blockquote>" }
  }

  private static func html(of inlines: [Markdown.Inline]) -> String {
    inlines.map { inline in
      switch inline {
      case .text(let text), .address(let text): escaped(text)
      case .code(let text): "`\(escaped(text))`"
      case .styled(.italic, let words): "<i>\(html(of: words))</i>"
      case .styled(.bold, let words): "<b>\(html(of: words))</b>"
      case .styled(.struck, let words): "~~\(html(of: words))~~"
      case .link(let address, let label): link(to: address, label: label)
      }
    }.joined()
  }

  /// The address is in single quotes, because a cell's double quotes become curly ones.
  private static func link(to address: String, label: [Markdown.Inline]) -> String {
    guard !label.isEmpty else { return escaped(address) }
    let attribute = Markdown.attribute(forAddress: address)
    let hasWords = label.plainText.contains { !$0.isWhitespace && $0 != ">" }
    guard hasWords, attribute.utf8.count <= longestAddress else { return "\(html(of: label)) (\(escaped(address)))" }
    return "<a href='\(attribute)'>\(html(of: label))</a>"
  }

  /// Escapes only what could start a tag or an entity, so that "<3" and "Q&A" go as they were typed.
  private static func escaped(_ text: String) -> String {
    guard text.utf8.contains(where: "<&".utf8.contains) else { return text }
    let scalars = Array(text.unicodeScalars)
    var markup = ""
    for (index, scalar) in scalars.enumerated() {
      let next = scalars[safe: index + 1]
      switch scalar {
      case "<" where next != " " && next != "3": markup += "&lt;"
      case "&" where next != " ":
        let isBeforeInitial =
          next?.properties.isUppercase == true && scalars[safe: index + 2]?.properties.isAlphabetic != true
        markup += isBeforeInitial ? "&" : "&amp;"
      default: markup.unicodeScalars.append(scalar)
      }
    }
    return markup
  }
}
