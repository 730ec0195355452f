import MovieSwiftCore
import MoviesCompare
import Platform
import TerminalKit

package func comparisonPage(_ comparison: TasteComparison, sections: [TasteComparison.Section], limit: Int, width: Int)
  -> [Line]
{
  let shown = sections.map { comparison.sections[$0, default: []].prefix(limit) }
  let blocks = zip(sections, shown).map { section, pairs -> [Line] in
    let count = comparison.sections[section, default: []].count
    let heading = Line(section.title, .bold) + Line("  " + (count == 0 ? "none" : count.counted("film")), .dim)
    guard count > 0 else { return [heading] }
    let rest = count > pairs.count ? [Line("--only \(section.typed) shows them all.", .dim)] : []
    return [heading] + table(of: pairs).lines(width: width) + rest
  }
  let legend =
    shown.joined().contains(where: \.isUnconfirmed) ? [Line("? their row fits this film only weakly", .dim)] : []
  return Layout.stack([Layout.wrap(comparison.agreement.words, to: width, .accent)] + blocks + [legend])
}

private func table(of pairs: ArraySlice<TasteComparison.Pair>) -> Table {
  let columns: [Table.Column] = [
    .init("Title", shrinksTo: 24), .init("Year"), .init("Director", shrinksTo: 14, priority: 1), .init("You"),
    .init("They"),
    .init("Id", priority: 2),
  ]
  let rows = pairs.map { pair -> [Line] in
    [
      Line(pair.film.title, .bold) + Line(pair.isUnconfirmed ? " ?" : "", .warning),
      Line(pair.film.year?.description ?? ""),
      Line(pair.film.directors.joined(separator: ", ")), pair.film.marks, pair.theirs.rating?.line ?? "",
      Line(pair.film.id.description, .dim),
    ]
  }
  return Table(columns, rows: rows)
}

extension TasteComparison.Section {
  /// The section's name as it is typed after `--only`.
  package var typed: String { rawValue.replacing("_", with: "-") }

  package var title: String {
    switch self {
    case .bothWant: "You both want to see"
    case .theyRecommend: "They love, and you have not seen"
    case .youRecommend: "You love, and they have not seen"
    case .disagree: "You disagree most about"
    }
  }
}

extension TasteComparison.Agreement {
  package var words: String {
    guard let averageGap else {
      return "You have rated no film in common, so there is no telling how alike your tastes are."
    }
    let basis =
      "Over the \(films.counted("film")) that you both rated, you are \(averageGap.oneDecimal) stars apart on average"
    guard let correlation else { return basis + ". That is too little to tell how alike your tastes are." }
    let verdict =
      switch correlation {
      case 0.7...: "very alike"
      case 0.4...: "alike"
      case 0.15...: "a little alike"
      case (-0.15)...: "unrelated"
      default: "opposed"
      }
    return "Your tastes \(films < 20 ? "seem" : "are") \(verdict). \(basis), with a correlation of \(correlation)."
  }
}
