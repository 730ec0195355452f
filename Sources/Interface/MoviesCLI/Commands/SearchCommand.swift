import CommandKit
import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

extension Option {
  fileprivate static let people: Option = Option("people", "Search for people.")
  fileprivate static let keywords: Option = Option("keywords", "Search for keywords.")
  fileprivate static let recent: Option = Option("recent", "Show your latest searches.")
}

extension MoviesCommand {
  static let search: Self = Command(
    "search", "Search TMDB for films, people or keywords.",
    details: "Offline or without a token, it searches every film known here, by the starts of words.",
    arguments: [Argument("WORDS", required: false, repeats: true)],
    options: [.year, .limit, .people, .keywords, .recent, .posters],
    examples: ["search alien", "search the thing --year 1982", "search kurosawa --people"]
  ) { call, session in
    let (limit, year) = (try call.limit() ?? 20, try call.year())
    let kind = try call.choice(of: .people, .keywords, .recent)
    guard call.text.nonBlank != nil || call.has(.recent) else {
      throw UsageError("`movies search` needs WORDS.", "Try `movies search alien`.")
    }
    if let kind { session.remarkOnUnused([.year, .posters], by: "a search with --\(kind)") }
    let search = try session.services.search
    switch kind {
    case Option.recent.name:
      let searches = try search.recent(limit: limit)
      try session.console.show(
        json: { searches }, records: { searches.map { [$0] } }, page: { searches.map { Line($0) } })
      return searches.isEmpty ? session.console.remark("You have not searched yet.") : ()
    case Option.people.name:
      try session.show(
        await session.services.people.search(call.text, limit: limit), empty: "Nobody matches “\(call.text)”.")
    case Option.keywords.name:
      try session.show(
        await session.services.browse.keywords(call.text, limit: limit), as: "keyword",
        empty: "No keyword matches “\(call.text)”.")
    default:
      var films = try await search.films(call.text, year: year, limit: limit)
      let empty = "No film matches “\(call.text)”."
      var header: [Line] = []
      // A script would take a guess for a match.
      if films.isEmpty, session.console.isInteractive {
        let words = year.map { FilmName.title(call.text, year: $0).description } ?? call.text
        films = try await search.nearest(to: words, limit: min(limit, 5))
        if !films.isEmpty { header = Layout.wrap("\(empty) The nearest:", to: session.console.width, .heading) }
      }
      try await session.show(films, header: header, empty: empty)
      if films.isEmpty, try !session.hasToken, let advice = try session.emptyCollectionAdvice() {
        session.console.remark(advice)
      }
    }
    try await search.remember(call.text)
  }
}

extension Session {
  func show(_ people: [Person], empty: String) throws {
    try console.show(
      json: { people }, records: { people.map(\.record) },
      page: { people.isEmpty ? [] : peopleTable(people).lines(width: console.width) })
    if people.isEmpty { console.remark(empty) }
  }

  /// Genres or keywords.
  func show(_ names: [Named], as kind: String, empty: String) throws {
    try console.show(
      json: { names.map { JSON.object(["id": $0.id, "name": $0.name]) } },
      records: { names.map { [String($0.id), $0.name] } }, page: { names.map { Line($0.name) } })
    if console.format == .page || names.isEmpty {
      console.remark(names.isEmpty ? empty : "See the films of one with `movies charts \(kind) NAME`.")
    }
  }
}
