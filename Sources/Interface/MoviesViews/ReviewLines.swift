import Markdown
import Platform
import TerminalKit

/// Draws a text in Markdown. Without `styled`, emphasis and code keep their marks, as nothing else would show them.
package func reviewLines(_ text: String, width: Int, styled: Bool = true) -> [Line] {
  ReviewLayout(isStyled: styled).lines(of: Markdown(text).blocks, width: width)
}

private struct ReviewLayout {
  /// A quotation or a list stops indenting when it would leave fewer columns than this.
  private static let narrowestText: Int = 8

  let isStyled: Bool

  func lines(of blocks: [Markdown.Block], width: Int) -> [Line] {
    blocks.enumerated().flatMap { index, block in
      Array(repeating: Line(), count: index == 0 ? 0 : block.gap) + lines(of: block.kind, width: width)
    }
  }

  private func lines(of block: Markdown.BlockKind, width: Int) -> [Line] {
    switch block {
    case .paragraph(let words): return wrapped(words, .plain, width: width)
    case .heading(let level, let words):
      return wrapped(
        isStyled ? words : [.text(String(repeating: "#", count: level) + " ")] + words, .bold, width: width)
    case .code(let text):
      return indented(first: "  ", later: "  ", width: width) { width in
        text.split(separator: "\n", omittingEmptySubsequences: false).flatMap { line in
          Line(String(line), .code).wrapped(to: width, keepsSpaces: true)
        }
      }
    case .rule: return [Line(String(repeating: "─", count: width.clamped(to: 1...24)), .dim)]
    case .quotation(let blocks):
      let bar = Line("│ ", .dim)
      return indented(first: bar, later: bar, width: width) { width in lines(of: blocks, width: width) }
    case .item(let marker, let blocks):
      let label = Line(marker.first?.isNumber == true ? marker + " " : "• ")
      let body = { (width: Int) in lines(of: blocks, width: width) }
      guard width - label.width >= Self.narrowestText else { return label.wrapped(to: width) + body(width) }
      return indented(first: label, later: .spaces(label.width), width: width, body)
    }
  }

  private func indented(first: Line, later: Line, width: Int, _ body: (_ width: Int) -> [Line]) -> [Line] {
    guard width - first.width >= Self.narrowestText else { return body(width) }
    return body(width - first.width).enumerated().map { row, line in (row == 0 ? first : later) + line }
  }

  private func wrapped(_ words: [Markdown.Inline], _ style: TextStyle, width: Int) -> [Line] {
    var lines = [Line()]
    draw(words, style, into: &lines)
    return lines.flatMap { line in line.wrapped(to: width) }
  }

  /// Adds the words to the last of the lines, and starts a new line at each line break.
  private func draw(_ words: [Markdown.Inline], _ style: TextStyle, into lines: inout [Line]) {
    for word in words {
      var inner = style
      switch word {
      case .text(let text):
        for (index, part) in text.split(separator: "\n", omittingEmptySubsequences: false).enumerated() {
          if index > 0 { lines.append(Line()) }
          lines[lines.count - 1] += Line(String(part), style)
        }
      case .code(let text):
        inner.color = TextStyle.code.color
        draw([.text(isStyled ? text : "`\(text)`")], inner, into: &lines)
      case .styled(let emphasis, let words):
        let marks: [Markdown.Inline] = isStyled ? [] : [.text(emphasis.marks)]
        draw(marks + words + marks, style.adding(emphasis), into: &lines)
      case .address(let address):
        inner.color = TextStyle.accent.color
        draw([.text(address)], inner, into: &lines)
      case .link(let address, let label):
        inner.color = TextStyle.accent.color
        draw(label.spells(address) ? [.text(address)] : label, inner, into: &lines)
        if !label.spells(address) { draw([.text(" (\(address))")], .dim, into: &lines) }
      }
    }
  }
}

extension TextStyle {
  fileprivate static let code: TextStyle = TextStyle(.indexed(30))

  fileprivate func adding(_ emphasis: Markdown.Style) -> TextStyle {
    var style = self
    switch emphasis {
    case .italic: style.isItalic = true
    case .bold: style.isBold = true
    // Some terminals can't strike text through, and show only that it is dim.
    case .struck: (style.isStruck, style.isDim) = (true, true)
    }
    return style
  }
}
