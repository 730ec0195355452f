import Platform

package struct RefreshReport: Sendable {
  package var refreshed: Int = 0
  package var posters: Int = 0
  /// Films that TMDB no longer has, each with the film that now has its IMDb id.
  package var gone: [(film: Film, successor: Film?)] = []
  package var failures: [Problem] = []
}

/// Keeps the cache ready for offline use, and within its limits.
package struct CacheEffects: Sendable {
  private static let roundKey: String = "refresh-began"

  let clients: Clients

  private var library: Library { clients.library }

  /// Each answer is saved as it comes. A round lasts a day, so a second run goes on where the first stopped.
  package func refresh(posters: Bool, progress: Progress) async throws -> RefreshReport {
    if let barrier = clients.tmdb.barrier { throw barrier }
    let ids = try library.filmsNeedingDetails(
      since: startOfRound(forPosters: posters), language: clients.settings.language)
    let results = try await clients.fetchAll(ids, task: "Details", progress: progress) {
      _ = try await clients.details.fetch($0)
    }
    var report = RefreshReport(refreshed: results.count { $0.problem == nil })
    for (id, problem) in zip(ids, results.map(\.problem)) {
      guard let problem, let film = try library.movie(id)?.film else { continue }
      guard problem.kind == .notFound else {
        report.failures.append(problem)
        continue
      }
      var successor: Movie?
      if let imdbID = film.imdbID { successor = try? await clients.details.movie(imdbID: imdbID) }
      report.gone.append((film, successor?.film))
    }
    if posters, !clients.tmdb.host.isDown { try await fetchPosters(into: &report, progress: progress) }
    return report
  }

  /// Fetches a few of the collection's films that are past TMDB's six months, if TMDB has just been heard from.
  package func renewOverdue() async throws {
    guard clients.tmdb.host.hasAnswered, !clients.tmdb.host.isDown else { return }
    let ids = try library.overdueFilms(before: clients.now() - .cacheLimit).prefix(20)
    _ = try await Array(ids).concurrently { _ = try await clients.details.fetch($0) }
  }

  /// Drops what belongs to no film in the collection, or with `everything` all that came from TMDB.
  package func free(everything: Bool) throws -> Change {
    let (movies, pages) = try everything ? library.everythingCached() : library.strays(before: .distantFuture)
    let posters = clients.posters.stored().count
    try clients.store.dispatch(.own(.dropFromCache(movies: movies, pages: pages)))
    try clients.posters.prune(to: 0, before: .distantFuture) { everything ? [] : try library.collectionPosterPaths() }
    try? library.compact()  // It needs spare room, and the rows are gone without it.
    let counts = [(movies.count, "film"), (pages.count, "page"), (posters - clients.posters.stored().count, "picture")]
    guard let dropped = counts.filter({ $0.0 > 0 }).map({ $0.counted($1) }).nonEmpty else {
      return Change(isChanged: false, summary: "There was nothing to drop from the cache")
    }
    return Change(isChanged: true, summary: "Dropped \(dropped.listed()) from the cache")
  }

  /// Someone who asks for posters is not made to wait for details that are less than a day old.
  private func startOfRound(forPosters: Bool) throws -> Date {
    if !clients.insistsOnline {
      if let round: (value: Bool, fetchedAt: Date) = try clients.storedPage(Self.roundKey),
        clients.isFresh(round.fetchedAt, for: .days(1))
      {
        return round.fetchedAt
      }
      if forPosters { return clients.now() - .days(1) }
    }
    let began = clients.now()
    try clients.store.dispatch(clients.setPage(true, key: Self.roundKey))
    return began
  }

  private func fetchPosters(into report: inout RefreshReport, progress: Progress) async throws {
    let paths = try library.collectionPosterPaths().filter { path in
      clients.posters.file(for: path).flatMap(Files.status).map { $0.modified < clients.now() - .cacheLimit } ?? true
    }
    guard !paths.isEmpty else { return }
    _ = try await clients.pictureBase()
    let files = try await clients.fetchAll(paths, task: "Posters", progress: progress) {
      try await clients.picture(at: $0, again: true)
    }
    report.posters = files.count { $0.problem == nil }
    report.failures += files.compactMap(\.problem)
    try clients.trimPosters()
  }
}

extension Clients {
  package var caching: CacheEffects { CacheEffects(clients: self) }
}
