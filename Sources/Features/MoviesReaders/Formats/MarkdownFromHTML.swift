import MovieSwiftCore
import Platform

/// Turns the HTML of a Letterboxd review into Markdown. The HTML never has to be balanced. A text with no markup that
/// Markdown can hold comes out just as `PlainText.fromHTML` gives it.
struct MarkdownFromHTML {
  private enum TextStyle: Equatable {
    /// Emphasis, with the marks that go around it.
    case marks(String)
    case link, quotation, heading, item
    case list(isNumbered: Bool)
  }

  /// An element that is still open, with what it holds so far.
  private struct Element {
    var style: TextStyle?
    var address: String?
    var text: String = ""
    var items: Int = 0
    /// The marks of the emphasis that the text ends with, if it ends with any.
    var closingMarks: String?
  }

  private static let styles: [String: TextStyle] = [
    "i": .marks("*"), "em": .marks("*"), "cite": .marks("*"), "b": .marks("**"), "strong": .marks("**"),
    "s": .marks("~~"), "del": .marks("~~"), "a": .link, "blockquote": .quotation, "h1": .heading, "h2": .heading,
    "h3": .heading, "li": .item, "ul": .list(isNumbered: false), "ol": .list(isNumbered: true),
  ]

  private var openElements: [Element] = [Element()]

  static func convert(_ html: String) -> String {
    guard html.utf8.contains(UInt8(ascii: "<")) else { return PlainText.fromHTML(html) }
    let tokens = PlainText.tokens(in: html)
    let hasMarkup = tokens.contains { token in
      if case .tag(let name, false, _) = token { styles[name] != nil } else { false }
    }
    guard hasMarkup else { return PlainText.fromHTML(html) }
    var converter = MarkdownFromHTML()
    for token in tokens { converter.take(token) }
    while converter.openElements.count > 1 { converter.close() }
    return tidied(converter.openElements[0].text)
  }

  private mutating func take(_ token: PlainText.Token) {
    switch token {
    case .text(let text):
      let isInsideMarks = openElements.contains { element in
        if case .marks = element.style { true } else { element.style == .link }
      }
      append(isInsideMarks ? text.map { "*[]\\".contains($0) ? "\\\($0)" : String($0) }.joined() : text)
    case .tag(let name, let isClosing, let source):
      guard let style = Self.styles[name] else {
        return append(name == "br" ? "\n" : PlainText.breaksLine(tag: name) ? "\n\n" : "")
      }
      // An item ends where the next one starts.
      if isClosing || style == .item && openElements.last?.style == .item {
        guard let index = openElements.lastIndex(where: { $0.style == style }) else { return }
        while openElements.count > index { close() }
      }
      guard !isClosing, openElements.count < ImportLimits.nesting else { return }
      openElements.append(Element(style: style, address: style == .link ? Self.address(in: source) : nil))
    }
  }

  private mutating func append(_ text: String) {
    guard !text.isEmpty else { return }
    openElements[openElements.count - 1].text += text
    openElements[openElements.count - 1].closingMarks = nil
  }

  /// Joins emphasis to the same emphasis just before it, since the marks between the two would show as text.
  private mutating func appendEmphasis(_ text: String, marks: String) {
    let last = openElements.count - 1
    let continues = openElements[last].closingMarks == marks && text.hasPrefix(marks)
    if continues { openElements[last].text.removeLast(marks.count) }
    append(continues ? String(text.dropFirst(marks.count)) : text)
    if text.hasSuffix(marks) { openElements[last].closingMarks = marks }
  }

  private mutating func close() {
    let element = openElements.removeLast()
    switch element.style {
    case .marks(let marks):
      // Emphasis inside the same emphasis would read as a stronger one.
      guard !openElements.contains(where: { $0.style == element.style }) else { return append(element.text) }
      appendEmphasis(Self.wrap(element.text, marks, marks), marks: marks)
    case .link:
      guard let address = element.address else { return append(element.text) }
      append(Self.wrap(element.text.nonBlank ?? address, "[", "](\(address))"))
    case .quotation:
      let lines = Self.tidied(element.text).nonEmpty?.split(separator: "\n", omittingEmptySubsequences: false) ?? []
      append("\n\n" + lines.map { "> " + $0 }.joined(separator: "\n") + "\n\n")
    case .heading: append("\n\n" + Self.wrap(element.text.trimmed, "### ", "") + "\n\n")
    case .item:
      let list = openElements.count - 1
      openElements[list].items += 1
      openElements[list].text = openElements[list].text.trimmed
      append(
        "\n" + (openElements[list].style == .list(isNumbered: true) ? "\(openElements[list].items). " : "- ")
          + element.text.trimmed)
    case .list: append("\n\n" + element.text + "\n\n")
    case nil: break
    }
  }

  /// Puts marks around each line separately, since Markdown's marks must touch their words and can't span paragraphs.
  private static func wrap(_ text: String, _ opening: String, _ closing: String) -> String {
    text.split(separator: "\n", omittingEmptySubsequences: false).map { line in
      let indent = line.prefix { $0.isWhitespace || $0 == ">" }
      guard let words = line.dropFirst(indent.count).trimmed.nonEmpty else { return String(line) }
      return indent + opening + words + closing + (line.last?.isWhitespace == true ? " " : "")
    }.joined(separator: "\n")
  }

  /// The text with no spaces around its lines, and one empty line between its paragraphs.
  private static func tidied(_ text: String) -> String {
    var lines: [String] = []
    for line in text.split(separator: "\n", omittingEmptySubsequences: false).map(\.trimmed) {
      if !line.isEmpty || lines.last?.isEmpty == false { lines.append(line) }
    }
    return lines.joined(separator: "\n").trimmed
  }

  private static func address(in tag: Substring) -> String? {
    guard let name = tag.firstRange(of: "href") ?? tag.firstRange(of: "HREF") else { return nil }
    let rest = tag[name.upperBound...].drop { $0.isWhitespace || $0 == "=" }
    let isQuoted = rest.first == "\"" || rest.first == "'"
    let value = isQuoted ? rest.dropFirst().prefix { $0 != rest.first } : rest.prefix { !$0.isWhitespace }
    guard let address = PlainText.withoutEntities(value.trimmed).nonEmpty else { return nil }
    let isOwnPage = address.hasPrefix("/") && !address.hasPrefix("//")
    return (isOwnPage ? "https://letterboxd.com" : "") + address.percentEncoded(keeping: "!#$%&'*+,/:;=?@")
  }
}

extension SourceRow {
  /// Converts a text to Markdown, or to nil if it is blank. The row also records the text without its markup.
  mutating func markdown(fromHTML html: String, stripped: String? = nil) -> String? {
    guard let text = MarkdownFromHTML.convert(html).nonBlank else { return nil }
    guard html.utf8.contains(UInt8(ascii: "<")) else { return text }
    let plain = stripped ?? PlainText.fromHTML(html)
    if plain != text { strippedTexts[text] = plain }
    return text
  }
}
