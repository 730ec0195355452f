import CommandKit
import MovieSwiftCore
import MoviesCatalog
import MoviesViews
import Platform
import TerminalKit

extension Option {
  fileprivate static let page: Option = Option("page", value: "N", "Start at this page of 20.")
  fileprivate static let recommended: Option = Option("recommended", "What TMDB recommends to those who liked it.")
}

extension Invocation {
  fileprivate func pageRange() throws -> PageRange {
    PageRange(page: try number(.page, in: 1...TMDB.lastPage) ?? 1, limit: try limit() ?? 20)
  }
}

extension MoviesCommand {
  static let charts: Self = Command(
    "charts", olderName: "browse", "Show TMDB's charts, such as what is popular or top rated.",
    details:
      "CHART is popular, trending, top-rated, now-playing, upcoming, genres, people, or genre or keyword followed by its NAME.",
    arguments: [
      Argument(
        "CHART", required: false, .oneOf(TMDBChart.allCases.map(\.rawValue) + ["genres", "genre", "keyword", "people"])),
      Argument("NAME", required: false, repeats: true),
    ], options: [.limit, .page, .posters],
    examples: ["charts top-rated --limit 50", "charts genre horror", "charts keyword \"time travel\""]
  ) { call, session in
    let (kind, name) = (
      call.arguments.first ?? TMDBChart.popular.rawValue, call.arguments.dropFirst().joined(separator: " ")
    )
    guard name.isEmpty != ["genre", "keyword"].contains(kind) else {
      throw UsageError(
        "`movies charts \(kind)` \(name.isEmpty ? "needs a" : "takes no") NAME.", "Try `movies charts genre horror`.")
    }
    let (range, browse) = (try call.pageRange(), try session.services.browse)
    let empty = "There is nothing on this page."
    switch kind {
    case "genres":
      session.remarkOnUnused([.limit, .page, .posters], by: "the genres")
      try session.show(await browse.genres(), as: "genre", empty: empty)
    case "people":
      session.remarkOnUnused([.posters], by: "people")
      try session.show(await browse.popularPeople(range), empty: empty)
    case "genre":
      let genre = try await browse.genre(named: name)
      try await session.show(browse.films(in: genre, range), header: session.title(genre.name), empty: empty)
    case "keyword":
      let keyword = try await browse.keyword(named: name)
      try await session.show(browse.films(about: keyword, range), header: session.title(keyword.name), empty: empty)
    default:
      let chart = TMDBChart(rawValue: kind) ?? .popular
      try await session.show(
        browse.films(on: chart, range), header: session.title(chart.title),
        sortedBy: chart == .upcoming ? .release : nil, empty: empty)
    }
  }

  static let similar: Self = Command(
    "similar", "Show films like this one.", arguments: [.film], options: [.recommended, .limit, .page, .posters],
    examples: ["similar Alien", "similar Heat --recommended"]
  ) { call, session in
    let range = try call.pageRange()
    let film = try await session.film(call[0], for: .looking).film
    let films = try await session.services.browse.films(like: film, recommended: call.has(.recommended), range)
    let title = "\(call.has(.recommended) ? "Recommended after" : "Like") \(film.label)"
    try await session.show(films, header: session.title(title), empty: "TMDB knows no film like it.")
  }

  static let series: Self = Command(
    "series", "Show a film's whole series, and what you have seen of it.", arguments: [.film], options: [.posters],
    examples: ["series Alien"]
  ) { call, session in
    let film = try await session.film(call[0], for: .looking).film
    let series = try await session.services.browse.series(of: film)
    let header = series.map {
      [(Line($0.name, .heading) + Line("  " + ListProgress($0.films).words, .dim)).clipped(to: session.console.width)]
    }
    try await session.show(series?.films ?? [], header: header ?? [], empty: "\(film.label) is not part of a series.")
  }
}

extension Session {
  fileprivate func title(_ text: String) -> [Line] { Layout.wrap(text, to: console.width, .heading) }
}
