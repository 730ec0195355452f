import Platform

/// A text rewritten line by line, so that cmark finds in it only the blocks that its writer meant.
///
/// A quotation needs a space after its ">", and ends with its last such line. A list needs two items, which keep their
/// own numbers, and ends at a line that is not indented. Code needs both of its fences.
struct MarkdownSource {
  struct Line {
    let text: String
    /// How many empty lines were typed before this one.
    var gap: Int = 0
    /// The marker of an item or the dashes of a rule, as typed.
    var marker: String = ""
  }

  /// A line as it was typed, taken apart.
  private struct TypedLine {
    let whole: Substring
    var quoteDepth: Int = 0
    /// What follows the marks of quotation.
    var body: Substring

    var indent: Int { body.prefix(while: \.isIndent).reduce(0) { width, space in width + (space == "\t" ? 4 : 1) } }
    var words: Substring { body.drop(while: \.isIndent) }

    /// The marker that would make this line an item. A year is none, and nor is the "+" of a list of pros and cons.
    var marker: Substring? {
      let marker = words.prefix { !$0.isIndent }
      let isNumber = marker.count <= 4 && marker.dropLast().digits != nil && [".", ")"].contains(marker.last)
      guard isNumber || marker == "-" || marker == "*" else { return nil }
      return words.dropFirst(marker.count).contains { !$0.isIndent && $0 != "-" && $0 != "*" } ? marker : nil
    }

    init(_ line: Substring, after previous: TypedLine?) {
      (whole, body) = (line, line)
      while quoteDepth < MarkdownSource.depthLimit, words.first == ">" {
        let rest = words.dropFirst()
        let continuesQuotation = quoteDepth < (previous?.quoteDepth ?? 0)
        let hasWords = rest.drop { $0 == ">" }.first == " " && rest.contains { !$0.isIndent && $0 != ">" }
        guard hasWords || continuesQuotation && rest.allSatisfy(\.isIndent) else { return }
        quoteDepth += 1
        body = rest.first == " " ? rest.dropFirst() : rest
      }
    }
  }

  /// How deep quotations may nest, and how deep lists may.
  private static let depthLimit: Int = 8
  private static let fence: String = "```"

  private(set) var lines: [Line] = []
  private var gap: Int = 0
  private var quoteDepth: Int = 0
  /// The typed indent of each item that is still open, from the outermost.
  private var openItems: [Int] = []

  init(_ text: String) {
    var typed: [TypedLine] = []
    for line in text.split(separator: "\n", omittingEmptySubsequences: false) {
      typed.append(TypedLine(line, after: typed.last))
    }
    var rest = typed[...]
    while let line = rest.popFirst() {
      if line.quoteDepth != quoteDepth {
        quoteDepth = line.quoteDepth
        openItems = []
        endParagraph()
      }
      if line.words.isEmpty {
        gap += 1
        endParagraph()
      } else if let end = Self.endOfCode(openedBy: line, in: rest) {
        addCode(rest[..<end])
        rest = rest[end...].dropFirst()
      } else if let marker = line.marker, !openItems.isEmpty || Self.hasNextItem(after: line, in: rest) {
        addItem(line, marker: marker)
      } else {
        addProse(line)
      }
    }
  }

  private static func endOfCode(openedBy line: TypedLine, in rest: ArraySlice<TypedLine>) -> Int? {
    guard line.whole.hasPrefix(fence), line.whole.dropFirst(fence.count).allSatisfy(\.isLowercase) else { return nil }
    guard let end = rest.firstIndex(where: { later in later.whole.hasPrefix(fence) }) else { return nil }
    return rest[end].whole.trimmed == fence ? end : nil
  }

  private static func hasNextItem(after line: TypedLine, in rest: ArraySlice<TypedLine>) -> Bool {
    let next = rest.first { later in
      later.quoteDepth != line.quoteDepth || later.marker != nil || !later.words.isEmpty && later.indent == 0
    }
    return next?.quoteDepth == line.quoteDepth && next?.marker != nil
  }

  private mutating func addCode(_ code: ArraySlice<TypedLine>) {
    openItems = []
    add(Self.fence)
    for line in code { add(String(Mask.blank) + line.whole) }
    add(Self.fence)
  }

  private mutating func addItem(_ line: TypedLine, marker: Substring) {
    let indent = line.indent
    while let open = openItems.last, indent < open + 2 || openItems.count == Self.depthLimit { openItems.removeLast() }
    add("- " + Self.prose(line.words.dropFirst(marker.count).drop(while: \.isIndent)), marker: marker)
    openItems.append(indent)
  }

  private mutating func addProse(_ line: TypedLine) {
    let indent = line.indent
    while let open = openItems.last, indent <= open {
      openItems.removeLast()
      endParagraph()
    }
    guard openItems.isEmpty else { return add(Self.prose(line.words)) }
    let hashes = line.body.prefix { $0 == "#" }
    let title = line.body.dropFirst(hashes.count)
    // The line "# 1 of the year" has a number sign, and is no heading.
    let isHeading =
      (1...6).contains(hashes.count) && title.first == " " && title.nonBlank != nil
      && !(hashes.count == 1 && title.dropFirst().first?.isNumber == true)
    if isHeading {
      add(hashes + " " + InlineMasking.masked(title))
    } else if gap > 0, line.body.count >= 3, line.body.allSatisfy({ $0 == "-" }) {
      add("---", marker: line.body)
    } else {
      add(Self.prose(line.body))
    }
  }

  /// Masks a line, so that it starts no block. A mark of emphasis stays first, since what precedes it matters.
  private static func prose(_ line: Substring) -> String {
    let masked = InlineMasking.masked(line)
    let words = masked.unicodeScalars.drop { $0 == "*" || $0 == "_" || $0 == "~" }
    let startsWithEmphasis = words.startIndex != masked.startIndex && words.first?.properties.isWhitespace == false
    return startsWithEmphasis ? masked : String(Mask.blank) + masked
  }

  private mutating func add(_ text: String, marker: Substring = "") {
    let prefix = String(repeating: "> ", count: quoteDepth) + String(repeating: "  ", count: openItems.count)
    lines.append(Line(text: prefix + text, gap: gap, marker: String(marker)))
    gap = 0
  }

  /// Adds an empty line, without which cmark would run the next line on into a quotation or an item.
  private mutating func endParagraph() {
    lines.append(Line(text: String(repeating: "> ", count: quoteDepth), gap: gap))
  }
}

extension Character {
  fileprivate var isIndent: Bool { self == " " || self == "\t" }
}
