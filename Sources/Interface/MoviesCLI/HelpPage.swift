import CommandKit
import MoviesViews
import Platform
import TerminalKit

func helpPage(_ blocks: [HelpBlock], width: Int) -> [Line] {
  let width = min(width, 110)
  let column =
    blocks.map { if case .terms(let terms) = $0 { terms.map(\.name.count).max() ?? 0 } else { 0 } }.max() ?? 0
  let lines = blocks.flatMap { block -> [Line] in
    switch block {
    case .heading(let title): [Line(), Line(title, .heading)]
    case .paragraph(let text): [Line()] + Layout.wrap(text, to: width)
    case .example(let text): [Line("  " + text)]
    case .terms(let terms):
      terms.flatMap { Layout.hanging(Line("  " + $0.name, .bold).fitted(to: column + 4), $0.meaning, to: width) }
    }
  }
  return Array(lines.drop(while: \.isEmpty))
}
