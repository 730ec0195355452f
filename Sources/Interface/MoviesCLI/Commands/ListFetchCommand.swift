import CommandKit
import MovieSwiftCore
import MoviesServices
import MoviesViews
import Platform

extension MoviesCommand {
  static let listFetch: Self = Command(
    "list fetch", "Make or renew a list from a public one at TMDB.",
    details: """
      It takes the films in their order, and skips television. Renewing follows TMDB's changes and needs only the name. \
      Your blurbs stay, and so does what you have added, removed or moved. If TMDB's list has lost most of its films, it \
      asks before removing them; in a script, --yes agrees.
      """,
    arguments: [.list, Argument("ID|URL", required: false)],
    examples: ["list fetch Canon https://www.themoviedb.org/list/28", "list fetch Canon"]
  ) { call, session in
    let console = session.console
    let report = try await session.services.fetchList(
      named: call[0], from: call.arguments[safe: 1], progress: session.progress)
    var warnings = report.warnings
    if report.held > 0 {
      warnings.append("TMDB's list has lost \(report.held.counted("film")). To remove them here too, add --yes.")
    }
    try session.report(report.change) {
      $0.adding([
        "count": report.progress.count, "seen": report.progress.seen, "added": report.added, "removed": report.removed,
        "television": report.television, "held": report.held, "warnings": warnings,
      ])
    }
    guard console.format != .json else { return }
    let skipped = report.television.counted("television series", plural: "television series")
    console.remark("\(report.progress.words)." + (report.television == 0 ? "" : " Skipped \(skipped)."))
    for warning in warnings { console.remark(warning, .warning) }
  }
}
