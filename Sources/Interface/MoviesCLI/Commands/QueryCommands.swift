import CommandKit
import MovieSwiftCore
import MoviesCollection
import MoviesViews
import Platform
import TerminalKit

extension Argument {
  static let query: Argument = Argument("QUERY", required: false, repeats: true, .queryTerm)
}

extension Option {
  static let query: Option = Option("query", value: "Q", "A whole query, as one string.", .wholeQuery)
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
      Words match the starts of words in titles, people, keywords, overviews, and your reviews and notes. The fields are \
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
    var empty = try session.emptyCollectionAdvice() ?? "No film in your collection fits."
    if films.isEmpty, let (better, film) = try finder.suggestion(for: query) {
      empty += " Did you mean “\(better)”? That finds \(film.film.label)."
    }
    if films.isEmpty,
      call.arguments.contains(where: { $0.contains(":") && ($0.contains(" or ") || $0.contains(" not ")) })
    {
      empty += " An argument that starts with a field is one term; --query takes a whole query."
    }
    try await session.show(films, sortedBy: order.key, empty: empty)
    if films.isEmpty { try session.offerNearest(to: query) }
    if films.isEmpty { try session.remarkOnMissingDetails(for: query) } else { session.creditStreaming(in: query) }
  }

  private static let pickWith: Option = Option(
    "with", value: "NAME", "A friend whose export you keep, and whom it should suit too.", .lookUp("friends"))
  private static let pickCount: Option = Option("limit", short: "n", value: "N", "Choose this many, as a list.")

  static let pick: Self = Command(
    "pick", "Choose one film for tonight.",
    details: """
      It draws from the wishlist, unless the query names a list or asks about copies. on:mine means your own services. \
      With a friend, it draws first from what you both want, then from what one wants and the other would probably \
      like, and never a film that either gave under three stars.
      """,
    arguments: [.query], options: [.query, pickWith, pickCount],
    examples: ["pick", "pick runtime:..110 on:netflix", "pick list:\"Space horror\" is:unseen", "pick --with Sam -n 3"]
  ) { call, session in
    let (query, limit, services) = (try call.query(), try call.limit(), try session.services)
    guard call.all(pickWith).count < 2 else { throw UsageError("--with takes one friend.", "Give it once.") }
    let friend = try call[pickWith].map(services.library.friend(named:))
    let picks =
      if let friend {
        try await services.comparing.pick(with: friend, matching: query, count: limit ?? 1, progress: session.progress)
      } else {
        try services.suggestions.pick(query, count: limit ?? 1)
      }
    guard let film = picks.films.first else {
      try session.console.show(json: { limit == nil ? JSON.null : [JSON]().json }, records: { [] }, page: { [] })
      let but = picks.notOutYet == 0 ? "" : ", but for \(picks.notOutYet.counted("film")) not out yet"
      let fitting =
        friend.map { "suits both you and \($0.name)" } ?? "\(query.namesListOrShelf ? "" : "on your wishlist ")fits"
      session.console.remark(try session.emptyCollectionAdvice() ?? "No film \(fitting)\(but).")
      return try session.remarkOnMissingDetails(for: query)
    }
    if limit == nil {
      try await session.show(picked: film, by: query, withReason: friend != nil)
      if session.console.format == .page, friend == nil {
        session.console.remark("Picked from \(picks.among.counted("film")).")
      }
    } else {
      try await session.show(picks.films, empty: "")
    }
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
    let empty =
      try session.emptyCollectionAdvice() ?? "No unseen film fits. Rate some favourites, or add to your wishlist."
    try await session.show(films, empty: empty)
    if films.isEmpty { try session.remarkOnMissingDetails(for: query) }
    session.creditStreaming(in: query)
  }
}

extension Session {
  fileprivate func show(picked film: FilmRow, by query: Query, withReason: Bool) async throws {
    var profile = try library.profile(of: library.movie(film.id) ?? Movie(film.film))
    profile.services = try services.finder.services(streaming: film.id, askedBy: query).nonEmpty
    try await show(profile) { withReason ? $0.adding(["reason": film.reason]) : $0 }
    if let streaming = profile.services { console.remark("It is on \(streaming.listed()).", .plain) }
    if withReason, console.format != .json, let reason = film.reason {
      console.remark(reason.startingUpper + ".", .plain)
    }
  }

  /// A guess is for a person alone: a script that gets no film must go on getting none.
  fileprivate func offerNearest(to query: Query) throws {
    guard console.format == .page, console.streams.outputIsTerminal else { return }
    guard let nearest = try services.finder.nearest(to: query).nonEmpty else { return }
    console.remark("These come nearest:", .plain)
    try console.show(filmListing(nearest, width: console.width))
  }
}
