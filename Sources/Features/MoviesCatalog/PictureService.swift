import MovieSwiftCore
import Platform

/// Fetches posters and portraits into files in the cache.
package struct PictureService: Sendable {
  private let tmdb: CachedTMDB
  private let library: Library
  package let cache: PosterCache
  private let megabytes: Int

  package init(tmdb: CachedTMDB, library: Library, cache: PosterCache, megabytes: Int) {
    self.tmdb = tmdb
    self.library = library
    self.cache = cache
    self.megabytes = megabytes
  }

  /// The file of a poster or a portrait, fetched on first use.
  package func file(at path: String, again: Bool = false) async throws -> String {
    let isOwn = FilmFacts.Poster.isOwn(path)
    if !again || isOwn, let file = cache.file(for: path) { return file }
    guard !isOwn else {
      throw Problem(.failed, "Your poster could not be copied to the cache.", "Run `movies doctor`.")
    }
    if let reason = tmdb.api.unavailableReason { throw reason }
    // If the API has just been unreachable, the user is not made to wait for the picture server too.
    guard !tmdb.api.host.isDown else { throw Problem.unreachable() }
    tmdb.api.log("request GET picture \(path)")
    return try await cache.fetch(path, from: base(), again: again)
  }

  /// The files of as many pictures as can be had, by TMDB's path.
  package func files(at paths: [String], onDone: (Int) -> Void = { _ in })
    async throws -> [String: Result<String, Problem>]
  {
    var files: [String: Result<String, Problem>] = [:]
    for path in paths { files[path] = cache.file(for: path).map(Result.success) }
    let missing = paths.uniqued().filter { files[$0] == nil }
    guard !missing.isEmpty else { return files }
    do {
      _ = try await base()  // This fetches the address once, instead of once for every picture.
    } catch let problem as Problem {
      return files.merging(missing.map { ($0, .failure(problem)) }) { $1 }
    }
    let fetched = try await missing.concurrently(onDone: onDone) { try await file(at: $0) }
    if fetched.contains(where: { $0.problem == nil }) { try trim(sparing: paths) }
    return files.merging(zip(missing, fetched)) { $1 }
  }

  /// Fetches again those of the cached pictures that are older than TMDB's terms allow. Returns how many still are.
  @discardableResult
  package func renewOverdue(_ paths: [String], progress: ProgressHandler) async throws -> Int {
    let overdue = paths.uniqued().filter { path in
      !FilmFacts.Poster.isOwn(path)
        && cache.file(for: path).flatMap(Files.status).map { $0.modified < tmdb.clock.now() - .cacheLimit } == true
    }
    guard !overdue.isEmpty, tmdb.api.unavailableReason == nil, (try? await base()) != nil else { return overdue.count }
    let files = try await tmdb.fetchAll(overdue, task: "Posters", progress: progress) {
      try await file(at: $0, again: true)
    }
    return files.count { $0.problem != nil }
  }

  /// Trims the cache to its size limit and to TMDB's six months, but keeps the collection's posters and `paths`.
  @discardableResult
  package func trim(sparing paths: [String] = []) throws -> Int {
    try cache.prune(to: megabytes << 20, before: tmdb.clock.now() - .cacheLimit) {
      try paths + library.collectionPosterPaths()
    }
  }

  /// Returns the start of a full-size picture's address, or TMDB's usual one if that cannot be fetched.
  package func originalBase() async -> String {
    ((try? await base()) ?? "https://image.tmdb.org/t/p/") + "original"
  }

  /// Returns the start of TMDB's picture addresses, up to the part that names the size.
  package func base() async throws -> String {
    let key = "pictures:" + String(tmdb.api.baseURL.split(separator: "@").last ?? "")
    return try await tmdb.with(tmdb.policy.dispensable).response(key, freshFor: .days(7)) {
      Fetched(value: try await tmdb.api.pictureBase())
    }.value
  }
}
