import MovieSwiftCore
import MoviesReaders
import MoviesServices
import MoviesSources
import Platform

extension SourceUpdate {
  /// No more of one file's lines than this are named, except in JSON.
  private static let namedLines: Int = 20

  var cautions: [String] {
    let leftOut = report.outcomes.filter(\.isLeftOut).map(\.source.name).nonEmpty
    return report.outcomes.flatMap(Self.cautionsAboutLines) + report.warnings
      + report.conflicts.map { film, words in "Conflict over \(film.label): \(words)." }
      + [leftOut.map { "Left out, since --offline is set: \($0.listed())." }].compactMap { $0 }
  }

  var json: [JSON] {
    report.outcomes.map { outcome in
      let lines = outcome.heldBack.map { JSON.object(["file": $0.file, "line": $0.line, "reason": $0.reason]) }
      return .object([
        "name": outcome.source.name, "kind": outcome.source.kind.rawValue,
        "read": outcome.problem == nil && !outcome.isLeftOut, "error": outcome.problem?.description, "held_back": lines,
      ])
    }
  }

  private static func cautionsAboutLines(of outcome: SourcesReport.Outcome) -> [String] {
    let named = outcome.heldBack.prefix(namedLines).map { row in
      "\(row.file), line \(row.line), is held back until it is mended: \(row.reason)."
    }
    let more = outcome.heldBack.count - named.count
    return named + (more > 0 ? ["\(more.counted("more line")) likewise."] : [])
  }
}
