import Platform

/// A text that a person wrote, read as Markdown wherever that takes nothing away from ordinary prose.
///
/// It differs from CommonMark in that every line break is kept, and in that HTML, entities, indented code, underlined
/// headings and link references are only text. `MarkdownSource` and `InlineMasking` have the other differences.
package struct Markdown: Equatable, Sendable {
  package struct Block: Equatable, Sendable {
    package let kind: BlockKind
    /// How many empty lines stand between this block and the one before it in the same parent.
    package var gap: Int = 0
  }

  package enum BlockKind: Equatable, Sendable {
    case paragraph([Inline])
    case heading(level: Int, [Inline])
    case code(String)
    /// A dividing line, with the dashes that were typed for it.
    case rule(String)
    case quotation([Block])
    /// An item of a list, with the marker that was typed for it, such as "-" or "3.".
    case item(marker: String, [Block])
  }

  package enum Inline: Equatable, Sendable {
    /// The text has "\n" for a line break. It has no other control character but tabs.
    case text(String)
    case code(String)
    case styled(Style, [Inline])
    /// A link or an image, whose address is always of the web or of mail. Its label may be empty.
    case link(address: String, [Inline])
    /// A web address that stands in the text.
    case address(String)
  }

  package enum Style: String, Sendable {
    case italic = "*"
    case bold = "**"
    case struck = "~~"

    /// What is typed on each side of the words.
    package var marks: String { rawValue }
  }

  /// A text with more bytes or marks than these is shown as typed, since cmark's time can grow with their square.
  static let sizeLimit: Int = 400_000
  static let markLimit: Int = 5_000

  package let blocks: [Block]

  package init(_ text: String) {
    blocks = Self.isPlainSentence(text) ? [Block(kind: .paragraph([.text(text.trimmed)]))] : Self.parsedBlocks(of: text)
  }

  /// Many reviews are one line with nothing to parse, and a site reads thousands of them.
  static func isPlainSentence(_ text: String) -> Bool {
    let isLetter = { (byte: UInt8) in (UInt8(ascii: "a")...UInt8(ascii: "z")).contains(byte | 0x20) }
    return text.utf8.first.map(isLetter) == true
      && text.utf8.allSatisfy { byte in isLetter(byte) || " .,;!?'\"()-0123456789".utf8.contains(byte) }
  }

  static func parsedBlocks(of typed: String) -> [Block] {
    let text = cleaned(typed)
    let marks = text.utf8.count { byte in "*_~`[".utf8.contains(byte) }
    let isWithinLimits = text.utf8.count <= sizeLimit && marks <= markLimit
    let parsed = isWithinLimits ? MarkdownParser.blocks(of: MarkdownSource(text)) : nil
    return parsed ?? [Block(kind: .paragraph([.text(text)]))]
  }

  /// The words without their emphasis. Lists, quotations and struck words keep their marks, and links their addresses.
  package var plainText: String { blocks.text(inlines: \.plainText) { quoted in quoted.prefixingLines(with: "> ") } }

  /// Returns the text with "\n" for every kind of line break, and with no control or direction character but tabs.
  private static func cleaned(_ text: String) -> String {
    var result = String.UnicodeScalarView()
    var followsReturn = false
    for scalar in text.unicodeScalars {
      defer { followsReturn = scalar == "\r" }
      switch scalar {
      case "\n" where followsReturn: continue
      case "\n"..."\r", "\u{85}", "\u{2028}", "\u{2029}": result.append("\n")
      case Mask.reserved: result.append("\u{fffd}")
      default: if scalar == "\t" || !scalar.isInstruction { result.append(scalar) }
      }
    }
    return String(result)
  }
}

extension [Markdown.Block] {
  /// Lays the blocks out as lines of text, as they were typed. The closures write their words and their quotations.
  package func text(inlines: ([Markdown.Inline]) -> String, quotation: (String) -> String) -> String {
    var result = ""
    for (index, block) in enumerated() {
      if index > 0 { result += String(repeating: "\n", count: block.gap + 1) }
      switch block.kind {
      case .paragraph(let words): result += inlines(words)
      case .heading(_, let words): result += inlines([.styled(.bold, words)])
      case .code(let text), .rule(let text): result += inlines([.text(text)])
      case .quotation(let blocks): result += quotation(blocks.text(inlines: inlines, quotation: quotation))
      case .item(let marker, let blocks):
        let indent = String(repeating: " ", count: marker.count + 1)
        let body = blocks.text(inlines: inlines, quotation: quotation)
        result += marker + " " + body.replacing("\n", with: "\n" + indent)
      }
    }
    return result
  }
}

extension [Markdown.Inline] {
  package var plainText: String {
    map { inline in
      switch inline {
      case .text(let text), .code(let text), .address(let text): text
      case .styled(.struck, let words): "~~\(words.plainText)~~"
      case .styled(_, let words): words.plainText
      case .link(let address, let label): label.spells(address) ? address : "\(label.plainText) (\(address))"
      }
    }.joined()
  }

  /// Whether this label says nothing that the link's address does not.
  package func spells(_ address: String) -> Bool { isEmpty || plainText == address }
}

extension String {
  fileprivate func prefixingLines(with prefix: String) -> String {
    split(separator: "\n", omittingEmptySubsequences: false).map { line in prefix + line }.joined(separator: "\n")
  }
}
