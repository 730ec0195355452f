import CommandKit
import MovieSwiftCore
import MoviesCatalog
import MoviesViews
import Platform
import TerminalKit

extension MoviesCommand {
  private static let withPosters: Option = Option("posters", "Fetch the posters too.")

  static let refresh: Self = Command(
    "refresh", "Make your whole collection ready for offline use.",
    details: "It can be stopped at any time. For a day, another run goes on where it stopped; --online starts over.",
    options: [withPosters], examples: ["refresh --posters"]
  ) { call, session in
    let report = try await session.services.caching.refresh(posters: call.has(withPosters), progress: session.progress)
    for (film, successor) in report.gone {
      let advice = successor.map { " It seems to be \($0.id) now: run `movies match \(film.id) --to \($0.id)`." } ?? ""
      session.console.remark(
        "\(film.label), \(film.id), is no longer at TMDB. It stays in your collection.\(advice)", .warning)
    }
    let done = [
      report.refreshed > 0 ? "the details of " + report.refreshed.counted("film") : nil,
      report.posters > 0 ? report.posters.counted("poster") : nil,
    ]
    let summary = done.compactMap { $0 }.nonEmpty.map { "Fetched \($0.listed())" }
    if let failure = report.failures.first {
      let start = summary.map { "\($0), but " } ?? ""
      throw Problem(
        failure.kind, "\(start)\(report.failures.count.counted("request")) failed. \(failure.cause)", failure.nextStep)
    }
    try session.report(Change(isChanged: summary != nil, summary: summary ?? "Everything is up to date")) {
      $0.adding(["refreshed": report.refreshed, "posters": report.posters, "gone": report.gone.map(\.film.id)])
    }
    if !call.has(withPosters), session.console.format == .page {
      session.console.remark("For the posters too, add --posters.")
    }
  }

  static let cache: Self = Command("cache", "Show what is kept from TMDB.", examples: ["cache"]) { _, session in
    let services = try session.services
    let (counts, posters) = (try services.library.cacheCounts(), services.posters.stored())
    let overdue = try services.library.overdueFilms(before: services.clock.now() - .cacheLimit).count
    let (posterBytes, libraryBytes) = (
      posters.reduce(0) { $0 + $1.size }, Files.status(of: services.library.path)?.size ?? 0
    )
    let figures = [
      ("collection", counts.collected), ("detailed", counts.detailed), ("overdue", overdue),
      ("other_films", counts.others), ("pages", counts.responses),
      ("posters", posters.count), ("poster_bytes", posterBytes), ("library_bytes", libraryBytes),
    ]
    let rows = [
      (
        "Collection",
        "\(counts.collected.counted("film")), \(counts.detailed.grouped) with details"
          + (overdue > 0 ? ", \(overdue.grouped) due for `movies refresh`" : "")
      ),
      ("Also cached", "\(counts.others.counted("film")) and \(counts.responses.counted("page"))"),
      (
        "Pictures",
        "\(posters.count.grouped), \(posterBytes.fileSize) of \(services.settings.posterCacheMegabytes) MB, in \(services.posters.folder ?? "no folder")"
      ),
      ("Library", "\(libraryBytes.fileSize), in \(services.library.path)"),
    ]
    try session.console.show(
      json: { JSON.fields(figures.map { ($0, $1.json) }) }, records: { figures.map { [$0, String($1)] } },
      page: { rows.flatMap { Layout.hanging(Line($0, .bold).fitted(to: 13), $1, to: session.console.width) } })
  }

  static let cachePrune: Self = Command(
    "cache prune", "Drop what belongs to no film in your collection.", examples: ["cache prune"]
  ) { _, session in
    try await session.report(session.services.caching.free(everything: false))
  }

  static let cacheClear: Self = Command(
    "cache clear", "Drop all that came from TMDB.",
    details:
      "Your films keep their ids, titles and years, and all that you added. `movies refresh` fetches the rest again.",
    examples: ["cache clear"]
  ) { _, session in
    try await session.report(session.services.caching.free(everything: true))
  }
}
