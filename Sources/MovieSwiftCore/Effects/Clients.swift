import Platform
import Synchronization

/// The outside world, as an effect gets it. An effect does its slow work first, then dispatches what it found.
package struct Clients: Sendable {
  /// For reading. Every change goes through `store`.
  package let library: Library
  package let store: LibraryStore
  package var tmdb: TMDB
  package var posters: PosterCache
  package var settings: Settings = Settings()
  /// Fail rather than use the cache.
  package var insistsOnline: Bool = false
  package var now: @Sendable () -> Date = { Date() }
  package var newID: @Sendable () -> UUID = { UUID() }
  /// Uniform in 0..<1.
  package var random: @Sendable () -> Double = { .random(in: 0..<1) }
  /// Something that the user should know, though the work goes on.
  package var notify: @Sendable (Notice) -> Void = { _ in }

  package init(store: LibraryStore, tmdb: TMDB, posters: PosterCache) {
    library = store.library
    self.store = store
    self.tmdb = tmdb
    self.posters = posters
  }

  package var today: CalendarDate { CalendarDate(now()) }

  /// The same, but answering from the cache alone and saying nothing of it.
  package var quietlyOffline: Clients {
    var clients = quiet
    clients.tmdb.isOffline = true
    return clients
  }

  /// For what a command can do without: it falls back to the cache even with --online, and says nothing of it.
  package var quiet: Clients {
    var clients = self
    clients.insistsOnline = false
    clients.notify = { _ in }
    return clients
  }

  /// Makes one step for undo. `unchanged` is said instead of `summary` where nothing came of it.
  package func commit(_ actions: [MoviesAction], _ summary: String, unchanged: String? = nil, films: [MovieID] = [])
    throws -> Change
  {
    let isChanged = try !store.dispatch(.group(actions, summary: summary)).isEmpty
    return Change(isChanged: isChanged, summary: isChanged ? summary : unchanged ?? "Nothing changed", films: films)
  }

  /// Keeps what TMDB said. A library that can't be written must still be of use for reading.
  func cache(_ actions: [MoviesAction]) throws {
    do {
      try store.dispatch(.group(actions, summary: ""))
    } catch let problem as Problem where problem.detail == .unwritable {
      notify(.warning("The library can't be written, so what was fetched is not kept."))
    }
  }

  /// Passes on an error, unless the cache may stand in for TMDB after it.
  func requireFallback(after error: any Error) throws -> Problem {
    guard let problem = error as? Problem, problem.detail == .offline, !insistsOnline else { throw error }
    return problem
  }

  /// Plans and dispatches again where another process got in between the two.
  func retryingIfOvertaken<Value>(_ attempt: () throws -> Value) throws -> Value {
    for _ in 0..<50 {
      do { return try attempt() } catch let problem as Problem where problem.detail == .overtaken {}
    }
    return try attempt()
  }
}

/// What a change to the collection came to.
package struct Change: Equatable, Sendable {
  package let isChanged: Bool
  /// A sentence without its full stop.
  package var summary: String
  package let films: [MovieID]

  package init(isChanged: Bool, summary: String, films: [MovieID] = []) {
    self.isChanged = isChanged
    self.summary = summary
    self.films = films
  }
}
