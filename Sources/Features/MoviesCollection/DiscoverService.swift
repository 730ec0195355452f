import MovieSwiftCore
import MoviesCatalog
import Platform

/// Films to decide on, one at a time.
package struct Deck: Equatable, Sendable {
  package enum Verdict: Sendable {
    case want, seen, skip
  }

  package private(set) var films: [FilmRow]
  /// For each film decided on, the step that it made for undo, if any.
  fileprivate var steps: [Int?] = []

  package init(_ films: [FilmRow] = []) { self.films = films }

  package var current: FilmRow? { films[safe: steps.count] }
  package var position: Int { steps.count + 1 }
}

/// Deals a deck of films to discover, saves the verdicts, and keeps the named filters.
package struct DiscoverService: Sendable {
  /// The deck comes from the best-known quarter of the films that fit, within this many pages. The rest is mostly noise.
  private static let depth: ClosedRange<Int> = 3...25
  private static let wellKnownVotes: Int = 500

  private let tmdb: CachedTMDB
  private let library: Library
  private let store: LibraryStore
  private let lists: ListService
  private let history: HistoryService
  private let random: @Sendable () -> Double

  package init(
    tmdb: CachedTMDB, library: Library, store: LibraryStore, lists: ListService, history: HistoryService,
    random: @escaping @Sendable () -> Double
  ) {
    self.tmdb = tmdb
    self.library = library
    self.store = store
    self.lists = lists
    self.history = history
    self.random = random
  }

  /// Random well-known films that are out, and that the user has neither seen nor wished for.
  package func deal(_ filter: DiscoverFilter, count: Int) async throws -> [FilmRow] {
    let route = Route.discover(
      [
        "with_genres": filter.genre.map { String($0.id) }, "region": filter.region,
        "primary_release_date.gte": filter.firstYear.map { "\($0)-01-01" },
        "primary_release_date.lte": filter.lastYear.map { "\($0)-12-31" },
      ]).votedOn
    var films: [FilmRow] = []
    do {
      let listing = ListingService(tmdb: tmdb.incidental, library: library, freshFor: .days(1))
      let total = try await listing.moviePage(route, number: 1).totalPages.clamped(to: 1...TMDB.lastPage)
      let pages = Array(1...total)
      let depth = (total / 4).clamped(to: Self.depth)
      for number in shuffled(pages.prefix(depth)) + pages.dropFirst(depth) where films.count < count {
        let rows = try library.rows(for: await listing.moviePage(route, number: number).items)
        films = (films + rows.filter(isWorthDealing)).uniqued(by: \.id)
      }
      if let reason = tmdb.api.unavailableReason { throw reason }
    } catch {
      tmdb.notify(.fellBack(try tmdb.requireFallback(after: error), instead: "dealt from the films known here"))
      films = (films + (try knownFilms(filter, count: count))).uniqued(by: \.id)
    }
    return Array(shuffled(films).prefix(count))
  }

  /// Saves the verdict on the film in front, and returns the deck with the next one there.
  package func decide(_ verdict: Deck.Verdict, in deck: Deck) async throws -> (deck: Deck, change: Change) {
    guard let film = deck.current?.film else { return (deck, Change(isChanged: false, summary: "The deck is empty")) }
    var change = Change(isChanged: false, summary: "Skipped \(film.label)")
    if verdict != .skip {
      let known = try library.movie(film.id)?.film ?? film
      change = try await lists.add([known], toListNamed: (verdict == .want ? BuiltInList.wishlist : .seen).rawValue)
    }
    var deck = deck
    deck.steps.append(change.isChanged ? try library.history.entries().first?.id : nil)
    return (deck, change)
  }

  /// Brings the last film back. Its verdict is undone only if nothing else has changed the collection since.
  package func takeBack(in deck: Deck) async throws -> (deck: Deck, change: Change) {
    var deck = deck
    guard let step = deck.steps.popLast() else {
      return (deck, Change(isChanged: false, summary: "This is the first film"))
    }
    guard let step else { return (deck, Change(isChanged: false, summary: "Went back")) }
    guard try library.history.entries().first(where: { !$0.isUndone })?.id == step else {
      return (
        deck, Change(isChanged: false, summary: "Went back, but the collection has changed since, so the verdict stays")
      )
    }
    return (deck, try await history.undo())
  }

  package func filter(named name: String) throws -> DiscoverFilter {
    if let filter = try library.filter(named: name) { return filter }
    let names = try library.filters().map { "“\($0.name)”" }
    throw Problem(
      .notFound, "You have no filter named “\(name)”.",
      names.isEmpty ? "Save one with `movies discover --save NAME`." : "You have \(names.listed()).")
  }

  package func save(_ filter: DiscoverFilter, as name: String) async throws -> Change {
    var filter = filter
    filter.name = name.trimmed
    guard !filter.name.isEmpty else {
      throw Problem(.badInput, "A filter needs a name.", "Give one, as in --save scary.")
    }
    return try await store.commit([.saveFilter(filter)], "Saved the filter “\(filter.name)”: \(filter.summary)")
  }

  package func remove(_ filter: DiscoverFilter) async throws -> Change {
    try await store.commit([.removeFilter(named: filter.name)], "Removed the filter “\(filter.name)”")
  }

  private func isWorthDealing(_ film: FilmRow) -> Bool {
    let today = tmdb.clock.today
    return !film.isSeen && !film.isWished && film.votes != 0 && (film.releaseDate ?? today) <= today
  }

  /// Returns cached films. The cache holds whatever a search found, so obscure ones are used only to reach `count`.
  private func knownFilms(_ filter: DiscoverFilter, count: Int) throws -> [FilmRow] {
    let films = try library.undecidedFilms(filter).filter(isWorthDealing)
    // Only the starter films and the user's own have no count of votes.
    let isWellKnown = { (film: FilmRow) in (film.votes ?? .max) >= Self.wellKnownVotes }
    let wellKnown = films.filter(isWellKnown)
    return wellKnown + films.filter { !isWellKnown($0) }.prefix(max(0, count - wellKnown.count))
  }

  private func shuffled<Item>(_ items: some Sequence<Item>) -> [Item] {
    items.map { (item: $0, order: random()) }.sorted(on: \.order).map(\.item)
  }
}
