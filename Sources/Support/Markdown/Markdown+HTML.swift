import Platform

extension Markdown {
  /// Markup that is safe in a page. It has no tag that was typed, loads nothing, and its headings start at `h4`.
  package var html: String { Self.html(of: blocks) }

  /// Returns an address with nothing in it that could end an attribute, in either kind of quotes.
  package static func attribute(forAddress address: String) -> String {
    address.percentEncoded(keeping: "!#$%&()*+,/:;=?@").replacing("&", with: "&amp;")
  }

  private static func html(of blocks: [Block], isInItem: Bool = false) -> String {
    var markup = ""
    var openList: String?
    for (index, block) in blocks.enumerated() {
      let list = block.listTag
      if list != openList {
        markup += (openList.map { "</\($0)>" } ?? "") + (list.map { "<\($0)>" } ?? "")
        openList = list
      }
      // Margins stand for the first empty line.
      if index > 0, list == nil, block.gap > 1 { markup += String(repeating: "<br>", count: block.gap - 1) }
      switch block.kind {
      case .paragraph(let words): markup += isInItem && index == 0 ? html(of: words) : "<p>\(html(of: words))</p>"
      case .heading(let level, let words):
        let tag = "h\(min(level + 3, 6))"
        markup += "<\(tag)>\(html(of: words))</\(tag)>"
      case .code(let text): markup += "<pre><code>\(escaped(text, lineBreak: "\n"))</code></pre>"
      case .rule: markup += "<hr>"
      case .quotation(let blocks): markup += "<blockquote>\(html(of: blocks))</blockquote>"
      case .item(let marker, let blocks):
        let value = marker.dropLast().digits.map { number in " value=\"\(number)\"" } ?? ""
        markup += "<li\(value)>\(html(of: blocks, isInItem: true))</li>"
      }
    }
    return markup + (openList.map { "</\($0)>" } ?? "")
  }

  private static func html(of inlines: [Inline]) -> String {
    inlines.map { inline in
      switch inline {
      case .text(let text): escaped(text)
      case .code(let text): "<code>\(escaped(text))</code>"
      case .styled(.italic, let words): "<em>\(html(of: words))</em>"
      case .styled(.bold, let words): "<strong>\(html(of: words))</strong>"
      case .styled(.struck, let words): "<del>\(html(of: words))</del>"
      case .link(let address, let label): link(to: address, label: label.isEmpty ? escaped(address) : html(of: label))
      case .address(let address): link(to: address, label: escaped(address))
      }
    }.joined()
  }

  /// The scheme is checked again here, so that a page's safety does not rest on the masking.
  private static func link(to address: String, label: String) -> String {
    guard ["http://", "https://", "mailto:"].contains(where: address.lowercased().hasPrefix) else { return label }
    return "<a href=\"\(attribute(forAddress: address))\" rel=\"nofollow noopener noreferrer\">\(label)</a>"
  }

  private static func escaped(_ text: String, lineBreak: String = "<br>") -> String {
    var markup = ""
    for scalar in text.unicodeScalars {
      switch scalar {
      case "<", ">", "&", "\"", "'": markup += "&#\(scalar.value);"
      case "\n": markup += lineBreak
      case "\t": markup += " "
      default: markup.unicodeScalars.append(scalar)
      }
    }
    return markup
  }
}

extension Markdown.Block {
  /// The tag of the list that this block belongs in, or nil if it is no item.
  fileprivate var listTag: String? {
    guard case .item(let marker, _) = kind else { return nil }
    return marker.first?.isNumber == true ? "ol" : "ul"
  }
}
