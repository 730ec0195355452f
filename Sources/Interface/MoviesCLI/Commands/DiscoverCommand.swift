import CommandKit
import MovieSwiftCore
import MoviesCollection
import MoviesViews
import Platform
import TerminalKit

extension Option {
  fileprivate static let genre: Option = Option("genre", value: "G", "Only this genre.")
  fileprivate static let years: Option = Option("year", value: "A..B", "Only these years.")
  fileprivate static let region: Option = Option("region", value: "R", "As released in this country.")
  fileprivate static let save: Option = Option("save", value: "NAME", "Keep these filters under a name.")
  fileprivate static let filter: Option = Option("filter", value: "NAME", "Start from filters that you saved.")
}

extension MoviesCommand {
  static let discover: Self = Command(
    "discover", "Go through a random deck of films that you have not seen.",
    details:
      "One key decides: w wants it, s marks it seen, space skips, u undoes and q quits. In a pipe it prints the deck.",
    options: [.genre, .years, .region, .save, .filter, .limit],
    examples: ["discover", "discover --genre horror --year 1970..1989 --save vintage", "discover --filter vintage"]
  ) { call, session in
    guard call.all(.genre).count < 2 else { throw UsageError("A deck has one genre.", "Give --genre once.") }
    let (limit, services) = (try call.limit(), try session.services)
    var filter = try call[.filter].map(services.discover.filter) ?? DiscoverFilter()
    if let years = call[.years] { try filter.setYears(years) }
    if let region = call[.region] { filter.region = try Codes.region(region) }
    if let genre = call[.genre] { filter.genre = try await services.browse.genre(named: genre) }

    let films = try await services.discover.deal(filter, count: limit ?? (session.console.isInteractive ? 60 : 20))
    if let name = call[.save] {
      session.console.remark(try await services.discover.save(filter, as: name).summary + ".")
    }
    guard session.console.isInteractive, !films.isEmpty else {
      return try await session.show(films, empty: "No unseen film fits: \(filter.summary).")
    }
    try await session.play(Deck(films))
  }

  static let discoverFilters: Self = Command(
    "discover filters", "Show the filters that you saved.", examples: ["discover filters"]
  ) { _, session in
    let filters = try session.library.filters()
    let table = Table(
      [.init("Name", shrinksTo: 12), .init("Films", shrinksTo: 20)],
      rows: filters.map { [Line($0.name, .bold), Line($0.summary)] })
    try session.console.show(
      json: {
        filters.map {
          JSON.object([
            "name": $0.name, "genre": $0.genre?.name, "first_year": $0.firstYear, "last_year": $0.lastYear,
            "region": $0.region,
          ])
        }
      },
      records: {
        filters.map { [$0.name, $0.genre?.name ?? "", $0.firstYear.field, $0.lastYear.field, $0.region.field] }
      },
      page: { filters.isEmpty ? [] : table.lines(width: session.console.width) })
    if filters.isEmpty { session.console.remark("You have none. Save one with `movies discover --save NAME`.") }
  }

  static let discoverFiltersRemove: Self = Command(
    "discover filters remove", "Remove a saved filter.", arguments: [Argument("NAME")],
    examples: ["discover filters remove vintage"]
  ) { call, session in
    let discover = try session.services.discover
    try await session.report(discover.remove(discover.filter(named: call[0])))
  }
}

extension Session {
  /// Each card is drawn over the last, under a line for each verdict.
  fileprivate func play(_ dealt: Deck) async throws {
    var deck = dealt
    let services = try services.with(services.policy.silent)
    while let film = deck.current {
      let movie = (try? await services.details.movie(film.id)) ?? Movie(film.film)
      let poster = try await picture(
        movie.posterPath, title: movie.title, size: posterSize.map { .poster(columns: min($0.columns, 24)) })
      let profile = try library.profile(of: movie)
      let page = illustrated(poster, width: min(console.width, 120)) {
        FilmPage(profile, region: services.settings.region, width: $0).lines
      }
      let keys =
        keyHints([("w", "want"), ("s", "seen"), ("space", "skip"), ("u", "undo"), ("q", "quit")])
        + Line("   \(deck.position) of \(deck.films.count)", .dim)
      let card =
        [Line()] + page.prefix(max(1, world.streams.size.rows - 4)) + [Line(), keys.clipped(to: console.width)]
      try console.write(card.rendered(styled: console.isStyled))

      var outcome: (deck: Deck, change: Change)?
      asking: while outcome == nil {
        switch world.streams.readKey() {
        case .character("w"): outcome = try await services.discover.decide(.want, in: deck)
        case .character("s"): outcome = try await services.discover.decide(.seen, in: deck)
        case .character(" "), .character("n"), .right, .enter:
          outcome = try await services.discover.decide(.skip, in: deck)
        case .character("u"), .left: outcome = try await services.discover.takeBack(in: deck)
        case .character("q"), .escape, .control("c"), .control("d"), nil: break asking
        default: continue
        }
      }
      try console.write(console.painter?.erasing(rows: card.count) ?? "")
      guard let outcome else { return }
      deck = outcome.deck
      try report(outcome.change)
    }
    console.remark("That was the whole deck.")
  }
}
