import CommandKit
import MovieSwiftCore
import MoviesCollection
import MoviesViews
import Platform
import TerminalKit

extension Argument {
  static let query: Argument = Argument("QUERY", required: false, repeats: true)
}

extension Option {
  static let query: Option = Option("query", value: "Q", "A whole query, as one string.")
}

extension Invocation {
  func query() throws -> Query {
    guard let whole = self[.query] else { return try Query(arguments: arguments) }
    return try Query(arguments.isEmpty ? whole : "(\(whole)) (\(Query(arguments: arguments).text))")
  }
}

extension MoviesCommand {
  static let find: Self = Command(
    "find", "Search your collection, never the network.",
    details: """
      Words match the starts of words in titles, people, keywords, overviews and your notes. The fields are \
      \(QueryField.allCases.map(\.rawValue).listed()). Ranges are A..B, A.. or ..B, and field:none finds unknown values. \
      Terms are joined by "and"; or, not and brackets work too.
      """,
    arguments: [.query], options: [.query, .sort, .reverse, .limit, .posters],
    examples: [
      "find director:kubrick year:1960..1979 not genre:war", "find rating:4.5.. --sort watched --reverse",
      "find list:\"Space horror\" is:unseen",
    ]
  ) { call, session in
    let (query, order, finder) = (try call.query(), try call.ordering(), try session.services.finder)
    let films = try finder.films(matching: query, order)
    var empty =
      query == .everything
      ? "Your collection is empty. Start it with `movies list add` or `movies import`."
      : "No film in your collection fits."
    if films.isEmpty, let (better, film) = try finder.suggestion(for: query) {
      empty += " Did you mean “\(better)”? That finds \(film.film.label)."
    }
    if films.isEmpty,
      call.arguments.contains(where: { $0.contains(":") && ($0.contains(" or ") || $0.contains(" not ")) })
    {
      empty += " An argument that starts with a field is one term; --query takes a whole query."
    }
    try await session.show(films, sortedBy: order.key, empty: empty)
    if films.isEmpty { try session.remarkOnMissingDetails(for: query) } else { session.creditStreaming(in: query) }
  }

  static let pick: Self = Command(
    "pick", "Choose one film for tonight.",
    details: "It draws from the wishlist, unless the query names a list. on:mine means your own services.",
    arguments: [.query], options: [.query],
    examples: ["pick", "pick runtime:..110 on:netflix", "pick list:\"Space horror\" is:unseen"]
  ) { call, session in
    let (query, services) = (try call.query(), try session.services)
    let (film, count, notOutYet) = try services.suggestions.pick(query)
    guard let film else {
      try session.console.show(json: { JSON.null }, records: { [] }, page: { [] })
      let but = notOutYet == 0 ? "" : ", but for \(notOutYet.counted("film")) not out yet"
      session.console.remark("No film \(query.namesList ? "" : "on your wishlist ")fits\(but).")
      return try session.remarkOnMissingDetails(for: query)
    }
    try await session.show(services.library.profile(of: services.library.movie(film.id) ?? Movie(film.film)))
    if session.console.format == .page { session.console.remark("Picked from \(count.counted("film")).") }
    session.creditStreaming(in: query)
  }

  static let recommend: Self = Command(
    "recommend", "Show unseen films for your taste, each with its reason.",
    details: "It ranks your own unseen films, and those that TMDB recommends after your favourites, by your ratings.",
    arguments: [.query], options: [.query, .limit, .posters],
    examples: ["recommend", "recommend genre:horror runtime:..100 --limit 5"]
  ) { call, session in
    let (query, limit) = (try call.query(), try call.limit() ?? 20)
    let films = try await session.services.suggestions.recommend(query, limit: limit)
    try await session.show(films, empty: "No unseen film fits. Rate some favourites, or add to your wishlist.")
    session.creditStreaming(in: query)
  }

  private static let html: Option = Option("html", value: "FILE", "Write a web page with posters instead.", .files)

  static let stats: Self = Command(
    "stats", "Chart your films, or write a year in review.", options: [.year, html],
    examples: ["stats", "stats --year 2025 --html 2025.html"]
  ) { call, session in
    let (year, services) = (try call.year(), try session.services)
    let stats = try Stats(of: services.library, year: year, today: services.clock.today)
    guard let path = call[html] else {
      return try session.console.show(
        json: { stats }, records: { stats.records }, page: { StatsPage(stats, width: session.console.width).lines })
    }
    let entries = try services.finder.diary(year: year)
    let review = YearInReview(
      stats, entries: entries, rated: year == nil ? try services.finder.films(on: ListInfo(.seen)) : entries.map(\.film)
    )
    let paths = review.films.compactMap(\.posterPath)
    let files = try await services.pictures.files(at: paths) { session.progress("Posters", $0, paths.count) }
    let posters = files.compactMapValues { try? Files.read($0.get(), limit: HTTPResponse.sizeLimit) }
    let page = review.html(posters: posters)
    try session.write(to: path) { sink in try sink(Array(page.utf8)) }
    try session.reportWriting("a review of \(stats.films.counted("film")) to", path)
    if posters.count < files.count {
      session.console.remark("It lacks \((files.count - posters.count).counted("poster")) that could not be fetched.")
    }
  }
}

extension Session {
  fileprivate func remarkOnMissingDetails(for query: Query) throws {
    guard query.needsDetails, case let count = try library.undetailedCount(), count > 0 else { return }
    console.remark("\(count.counted("film")) can't be searched fully until `movies refresh` has fetched the details.")
  }
}

extension Stats {
  /// A kind, a name and its figures.
  fileprivate var records: [[String]] {
    let totals = [
      ("films", films), ("viewings", viewings), ("rewatches", rewatches), ("hours", hours),
      ("longest_streak", longestStreak?.days ?? 0), ("current_streak", currentStreak),
    ]
    let periods = [("year", years), ("month", months)].flatMap { kind, periods in
      periods.filter { $0.viewings > 0 }.map { [kind, $0.date.description, String($0.viewings), String($0.minutes)] }
    }
    let tallies = [
      ("decade", decades), ("genre", genres), ("language", languages), ("director", directors), ("actor", actors),
    ].flatMap { kind, tallies in
      tallies.map { [kind, $0.name, String($0.count), $0.average?.oneDecimal ?? ""] }
    }
    let crowd = [("above_crowd", aboveCrowd), ("below_crowd", belowCrowd)].flatMap { kind, films in
      films.map { [kind, $0.film.label, $0.rating.field, $0.score?.oneDecimal ?? ""] }
    }
    let spread = ratings.enumerated().map { ["rating", Rating(halves: $0 + 1).field, String($1)] }
    return totals.map { ["total", $0, String($1)] } + periods + spread + tallies
      + mostWatched.map { ["most_watched", $0.film.film.label, String($0.viewings)] } + crowd
  }
}
