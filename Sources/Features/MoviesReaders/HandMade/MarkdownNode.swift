import CMarkdown
import MovieSwiftCore
import Platform

/// A Markdown document as cmark-gfm parses it, copied out so that no pointer escapes.
struct MarkdownNode {
  enum Kind: Equatable {
    case heading(level: Int)
    case paragraph, list, table, row, cell, emphasis, lineBreak, other
    /// `isTicked` is nil if the item has no box to tick.
    case item(isTicked: Bool?)
    case link(String)
    case text(String)
  }

  let kind: Kind
  let line: Int
  let lastLine: Int
  let children: [MarkdownNode]

  /// Registers cmark's extensions. Its registry is global, and may be filled only once.
  private static let isRegistered: Void = cmark_gfm_core_extensions_ensure_registered()

  init(parsing file: InputFile) throws(Problem) {
    Self.isRegistered
    let parser = cmark_parser_new(CMARK_OPT_DEFAULT)
    defer { cmark_parser_free(parser) }
    for name in ["table", "tasklist", "strikethrough"] {
      cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension(name))
    }
    file.bytes.withUnsafeBytes { bytes in
      cmark_parser_feed(parser, bytes.baseAddress?.assumingMemoryBound(to: CChar.self), bytes.count)
    }
    let document = cmark_parser_finish(parser)
    defer { cmark_node_free(document) }
    guard let document, let tree = Self(document, depth: 0) else { throw .nestedTooDeep(file.name) }
    self = tree
  }

  private init?(_ node: OpaquePointer, depth: Int) {
    guard depth <= ImportLimits.nesting else { return nil }
    kind = Self.kind(of: node)
    line = Int(cmark_node_get_start_line(node))
    lastLine = Int(cmark_node_get_end_line(node))
    var children: [MarkdownNode] = []
    var next = cmark_node_get_type(node) == CMARK_NODE_IMAGE ? nil : cmark_node_first_child(node)
    while let pointer = next {
      guard let child = Self(pointer, depth: depth + 1) else { return nil }
      children.append(child)
      next = cmark_node_next(pointer)
    }
    self.children = children
  }

  private static func kind(of node: OpaquePointer) -> Kind {
    let text = { (pointer: UnsafePointer<CChar>?) in pointer.map { String(cString: $0) } ?? "" }
    return switch text(cmark_node_get_type_string(node)) {
    case "heading": .heading(level: Int(cmark_node_get_heading_level(node)))
    case "paragraph": .paragraph
    case "list": .list
    case "item": .item(isTicked: nil)
    case "tasklist": .item(isTicked: cmark_gfm_extensions_get_tasklist_item_checked(node))
    case "table": .table
    case "table_header", "table_row": .row
    case "table_cell": .cell
    case "emph": .emphasis
    case "softbreak", "linebreak": .lineBreak
    case "link": .link(text(cmark_node_get_url(node)))
    case "text", "code": .text(text(cmark_node_get_literal(node)))
    case "html_inline" where text(cmark_node_get_literal(node)).hasPrefix("<br"): .lineBreak
    default: .other
    }
  }

  /// The node's text without its markup.
  var text: String {
    switch kind {
    case .text(let text): text
    case .lineBreak: "\n"
    default: children.text
    }
  }

  /// The address and the text of each link in the node, in order.
  var links: [(address: String, text: String)] {
    if case .link(let address) = kind { [(address, text)] } else { children.flatMap(\.links) }
  }
}

extension Collection<MarkdownNode> {
  var text: String {
    reduce(into: "") { text, node in
      // The stars of M*A*S*H are no emphasis.
      let isInsideWord = node.kind == .emphasis && text.last?.isLetter == true
      text += isInsideWord ? "*\(node.text)*" : node.text
    }
  }
}
