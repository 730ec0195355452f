import MovieSwiftCore
import Platform

package struct RefreshReport: Sendable {
  package var refreshed: Int = 0
  package var posters: Int = 0
  /// Films that TMDB no longer has, each with the film that now has its IMDb id.
  package var gone: [(film: Film, successor: Film?)] = []
  package var failures: [Problem] = []
}

/// Keeps the cache ready for offline use, and within its limits.
package struct CacheService: Sendable {
  private static let roundKey: String = "refresh-began"
  private static let lastRefreshName: String = "last-refresh"

  private let tmdb: CachedTMDB
  private let library: Library
  private let store: LibraryStore
  private let details: DetailService
  private let pictures: PictureService

  package init(
    tmdb: CachedTMDB, library: Library, store: LibraryStore, details: DetailService, pictures: PictureService
  ) {
    self.tmdb = tmdb
    self.library = library
    self.store = store
    self.details = details
    self.pictures = pictures
  }

  /// Fetches the collection's details again, saving each answer as it comes. A round of refreshing lasts a day, so a
  /// second run continues where the first stopped.
  package func refresh(posters: Bool, progress: ProgressHandler) async throws -> RefreshReport {
    if let reason = tmdb.api.unavailableReason { throw reason }
    try await store.transaction(durable: false) { [now = tmdb.clock.now()] library, _ in
      try library.machineValues.set(now, named: Self.lastRefreshName)
    }
    let start = try await startOfRound(forPosters: posters)
    let ids = try library.filmsNeedingDetails(since: start, language: tmdb.language)
    let results = try await tmdb.fetchAll(ids, task: "Details", progress: progress) {
      _ = try await details.fetch($0)
    }
    var report = RefreshReport(refreshed: results.count { $0.problem == nil })
    for (id, problem) in zip(ids, results.map(\.problem)) {
      guard let problem, let film = try library.movie(id)?.film else { continue }
      guard problem.kind == .notFound else {
        report.failures.append(problem)
        continue
      }
      var successor: Movie?
      if let imdbID = film.imdbID { successor = try? await details.movie(imdbID: imdbID) }
      if successor?.isGone == true || successor?.id == id { successor = nil }
      report.gone.append((film, successor?.film))
    }
    if posters, !tmdb.api.host.isDown { try await fetchPosters(into: &report, progress: progress) }
    return report
  }

  /// Returns when the user last asked for a refresh, and so for answers no older than that.
  package static func lastRefresh(of library: Library) throws -> Date? {
    try library.machineValues.value(named: lastRefreshName)
  }

  /// Refetches a few of the collection's films that are past TMDB's six-month limit, if TMDB has just answered.
  package func renewOverdue() async throws {
    guard tmdb.api.host.hasAnswered, !tmdb.api.host.isDown else { return }
    let ids = try library.overdueFilms(before: tmdb.clock.now() - .cacheLimit).prefix(20)
    _ = try await Array(ids).concurrently { _ = try await details.fetch($0) }
  }

  /// Drops what TMDB's terms no longer allow to be kept, except the collection's films, which are fetched again
  /// instead. Call it at the start of a run, before anything is read.
  package func dropExpired() throws {
    let expired = try library.unreferencedEntries(before: tmdb.clock.now() - .cacheLimit)
    guard !expired.isEmpty else { return }
    do {
      try library.dropFromCache(expired)
    } catch let problem as Problem where problem.detail == .unwritable {
      // A read-only library must still be usable for reading.
    }
    try pictures.trim()
  }

  /// Drops what belongs to no film in the collection, or with `everything` all that came from TMDB.
  package func free(everything: Bool) async throws -> Change {
    let entries = try everything ? library.everythingCached() : library.unreferencedEntries(before: .distantFuture)
    let picturesBefore = pictures.cache.stored().count
    try await store.dropFromCache(entries)
    try pictures.cache.prune(to: 0, before: .distantFuture) { everything ? [] : try library.collectionPosterPaths() }
    try? await store.compact()  // Compacting needs spare disk space, and the rows are gone even if it fails.
    let counts: KeyValuePairs<String, Int> = [
      "film": entries.movies.count, "page": entries.responses.count,
      "picture": picturesBefore - pictures.cache.stored().count,
    ]
    let dropped = counts.filter { $0.value > 0 }.map { noun, count in count.counted(noun) }
    guard !dropped.isEmpty else { return Change(isChanged: false, summary: "There was nothing to drop from the cache") }
    return Change(isChanged: true, summary: "Dropped \(dropped.listed()) from the cache")
  }

  /// Returns the time before which details count as stale. Asking for posters does not refetch details under a day old.
  private func startOfRound(forPosters: Bool) async throws -> Date {
    if tmdb.policy.source != .tmdbOnly {
      if let round = try tmdb.cache.value(Bool.self, for: Self.roundKey),
        tmdb.clock.isRecent(round.fetchedAt, within: .days(1))
      {
        return round.fetchedAt
      }
      if forPosters { return tmdb.clock.now() - .days(1) }
    }
    let began = tmdb.clock.now()
    try await store.cache([], responses: [CachedResponse(true, key: Self.roundKey, fetchedAt: began)])
    return began
  }

  private func fetchPosters(into report: inout RefreshReport, progress: ProgressHandler) async throws {
    let paths = try library.collectionPosterPaths().filter { path in
      guard !FilmFacts.Poster.isOwn(path) else { return false }
      let modified = pictures.cache.file(for: path).flatMap(Files.status)?.modified
      return modified.map { $0 < tmdb.clock.now() - .cacheLimit } ?? true
    }
    guard !paths.isEmpty else { return }
    _ = try await pictures.base()
    let files = try await tmdb.fetchAll(paths, task: "Posters", progress: progress) {
      try await pictures.file(at: $0, again: true)
    }
    report.posters = files.count { $0.problem == nil }
    report.failures += files.compactMap(\.problem)
    try pictures.trim()
  }
}
