internal import CMarkdown
import Platform

/// Has cmark-gfm parse a source, and copies its tree out so that no pointer escapes.
struct MarkdownParser {
  private struct NestedTooDeep: Error {}

  private static let depthLimit: Int = 20
  /// Registers cmark's extensions. Its registry is global, and may be filled only once.
  private static let isRegistered: Void = cmark_gfm_core_extensions_ensure_registered()

  private let source: MarkdownSource

  /// Returns nil if emphasis is nested deeper than any writer means it to be.
  static func blocks(of source: MarkdownSource) -> [Markdown.Block]? {
    isRegistered
    let parser = cmark_parser_new(CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE)
    defer { cmark_parser_free(parser) }
    cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("strikethrough"))
    let text = source.lines.map(\.text).joined(separator: "\n")
    cmark_parser_feed(parser, text, text.utf8.count)
    guard let document = cmark_parser_finish(parser) else { return nil }
    defer { cmark_node_free(document) }
    return try? MarkdownParser(source: source).blocks(in: document)
  }

  private func blocks(in parent: OpaquePointer) throws -> [Markdown.Block] {
    try children(of: parent).flatMap { node -> [Markdown.Block] in
      let line = source.lines[safe: Int(cmark_node_get_start_line(node)) - 1] ?? MarkdownSource.Line(text: "")
      let kind: Markdown.BlockKind
      switch type(of: node) {
      case "list": return try blocks(in: node)
      case "item": kind = .item(marker: line.marker, try blocks(in: node))
      case "block_quote": kind = .quotation(try blocks(in: node))
      case "heading": kind = .heading(level: Int(cmark_node_get_heading_level(node)), try inlines(in: node))
      case "code_block": kind = .code(Mask.revealing(scalars(cmark_node_get_literal(node)).dropLast()))
      case "thematic_break": kind = .rule(line.marker)
      default: kind = .paragraph(try inlines(in: node))
      }
      return [Markdown.Block(kind: kind, gap: line.gap)]
    }
  }

  private func inlines(in parent: OpaquePointer, depth: Int = 0, isLabel: Bool = false) throws -> [Markdown.Inline] {
    guard depth < Self.depthLimit else { throw NestedTooDeep() }
    return try children(of: parent).flatMap { node -> [Markdown.Inline] in
      let words = { try inlines(in: node, depth: depth + 1, isLabel: isLabel) }
      switch type(of: node) {
      case "softbreak", "linebreak": return [.text("\n")]
      case "code": return [.code(Mask.revealing(scalars(cmark_node_get_literal(node))))]
      case "emph": return [.styled(.italic, try words())]
      case "strong": return [.styled(.bold, try words())]
      case "strikethrough": return [.styled(.struck, try words())]
      case "link", "image":
        let label = try inlines(in: node, depth: depth + 1, isLabel: true)
        let address = Mask.revealing(scalars(cmark_node_get_url(node)))
        // A terminal has nowhere to hide a link's title, so the title follows as text.
        let title = Mask.revealing(scalars(cmark_node_get_title(node))).nonEmpty
        return [.link(address: address, label)] + (title.map { title in [.text(" \"\(title)\"")] } ?? [])
      default: return texts(in: scalars(cmark_node_get_literal(node)), findsAddresses: !isLabel)
      }
    }
  }

  /// Splits a text at the edges of its web addresses, so that every second piece is one.
  private func texts(in literal: String.UnicodeScalarView, findsAddresses: Bool) -> [Markdown.Inline] {
    let pieces = literal.split(separator: Mask.addressEdge, omittingEmptySubsequences: false).map(Mask.revealing)
    return pieces.enumerated().compactMap { index, piece in
      piece.isEmpty ? nil : findsAddresses && !index.isMultiple(of: 2) ? .address(piece) : .text(piece)
    }
  }

  private func children(of node: OpaquePointer) -> [OpaquePointer] {
    cmark_node_first_child(node).map { first in Array(sequence(first: first) { cmark_node_next($0) }) } ?? []
  }

  private func type(of node: OpaquePointer) -> String { String(scalars(cmark_node_get_type_string(node))) }

  private func scalars(_ text: UnsafePointer<CChar>?) -> String.UnicodeScalarView {
    (text.map { String(cString: $0) } ?? "").unicodeScalars
  }
}
