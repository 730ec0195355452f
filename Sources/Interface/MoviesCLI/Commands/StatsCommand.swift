import CommandKit
import MovieSwiftCore
import MoviesCollection
import MoviesExport
import MoviesViews
import Platform
import TerminalKit

extension MoviesCommand {
  private static let html: Option = Option("html", value: "FILE", "Write a web page with posters instead.", .files)

  static let stats: Self = Command(
    "stats", "Chart your films, or write a year in review.",
    details: """
      A query narrows it to some films. Its tag, with and watched also choose among their viewings. The web page is \
      made to be shared, so it leaves out private entries and the names of your company.
      """,
    arguments: [.query], options: [.query, .year, html],
    examples: ["stats", "stats genre:horror year:1970s", "stats --year 2025 --html 2025.html"]
  ) { call, session in
    let (query, year, services) = (try call.query(), try call.year(), try session.services)
    guard let path = call[html] else {
      let stats = try services.stats(matching: query, year: year)
      // The terminal's page says so itself.
      if let caveat = stats.countriesCaveat, session.console.format != .page { session.console.remark(caveat) }
      try session.console.show(
        json: { stats }, records: { stats.records }, page: { StatsPage(stats, width: session.console.width).lines })
      if stats.films == 0 { try session.remarkOnMissingDetails(for: query) } else { session.creditStreaming(in: query) }
      return
    }
    let review = try services.sharedReview(matching: query, year: year)
    if let caveat = review.stats.countriesCaveat { session.console.remark(caveat) }
    try session.confirmReplacing(path, with: .yearInReview)
    let (page, missing) = try await services.page(of: review.page, progress: session.progress)
    try session.write(to: path) { sink in try sink(Array(page.utf8)) }
    try session.reportWriting("a page about \(review.stats.films.counted("film")) to", path)
    if let omissions = review.omissions { session.console.remark(omissions) }
    if missing > 0 { session.console.remark("It lacks \(missing.counted("poster")) that could not be fetched.") }
    try session.remarkOnMissingLogo()
  }
}

extension Stats {
  /// A kind, a name and its figures.
  fileprivate var records: [[String]] {
    let totals = [
      ("films", films), ("viewings", viewings), ("rewatches", rewatches), ("hours", hours),
      ("longest_streak", longestStreak?.days ?? 0), ("current_streak", currentStreak),
    ]
    let firsts = [("first_watches", firstWatches), ("new_films", newFilms), ("discoveries", discoveries)]
    let periods = [("year", years), ("month", months)].flatMap { kind, periods in
      periods.filter { $0.viewings > 0 }.map { [kind, $0.date.description, String($0.viewings), String($0.minutes)] }
    }
    func rows(_ kind: String, _ tallies: [Tally]) -> [[String]] {
      tallies.map { [kind, $0.name, String($0.count), $0.average?.oneDecimal ?? ""] }
    }
    let tallies = [
      ("decade", decades), ("genre", genres), ("language", languages), ("director", directors), ("actor", actors),
    ].flatMap(rows)
    let crowd = [("above_crowd", aboveCrowd), ("below_crowd", belowCrowd)].flatMap { kind, films in
      films.map { [kind, $0.film.label, $0.rating.field, $0.score?.oneDecimal ?? ""] }
    }
    let spread = ratings.enumerated().map { ["rating", Rating(halves: $0 + 1).field, String($1)] }
    let repeats = mostWatched.map { ["most_watched", $0.film.film.label, String($0.viewings)] }
    let sections: [[[String]]] = [
      totals.map { ["total", $0, String($1)] }, periods, spread, tallies, repeats, crowd, rows("country", countries),
      rows("tag", tags.map(\.tally)), rows("company", company.map(\.tally)),
      firsts.map { ["total", $0, String($1)] },
    ]
    return sections.flatMap { $0 }
  }
}
