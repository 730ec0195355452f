import Platform

extension Clients {
  /// The file of a poster or a portrait, fetched on first use.
  package func picture(at path: String, again: Bool = false) async throws -> String {
    if !again, let file = posters.file(for: path) { return file }
    if let barrier = tmdb.barrier { throw barrier }
    // A network that has just failed the API is not waited on again.
    guard !tmdb.host.isDown else {
      throw Problem.unreachable()
    }
    tmdb.log("request GET picture \(path)")
    return try await posters.fetch(path, from: pictureBase(), again: again)
  }

  /// The files of as many pictures as can be had, by TMDB's path.
  package func pictures(at paths: [String], onDone: (Int) -> Void = { _ in }) async throws -> [String: Result<
    String, Problem
  >] {
    var files: [String: Result<String, Problem>] = [:]
    for path in paths { files[path] = posters.file(for: path).map(Result.success) }
    let missing = paths.uniqued().filter { files[$0] == nil }
    guard !missing.isEmpty else { return files }
    do {
      _ = try await pictureBase()  // Once, instead of by each of them at the same moment.
    } catch let problem as Problem {
      return files.merging(missing.map { ($0, .failure(problem)) }) { $1 }
    }
    let fetched = try await missing.concurrently(onDone: onDone) { try await picture(at: $0) }
    if fetched.contains(where: { $0.problem == nil }) { try trimPosters(sparing: paths) }
    return files.merging(zip(missing, fetched)) { $1 }
  }

  /// Holds the cache to its size and to TMDB's six months, but never at the collection's cost.
  @discardableResult
  package func trimPosters(sparing paths: [String] = []) throws -> Int {
    try posters.prune(to: settings.posterCacheMegabytes << 20, before: now() - .cacheLimit) {
      try paths + library.collectionPosterPaths()
    }
  }

  /// The start of a full-size picture's address. Offline it may have to be the usual one.
  package func originalPictureBase() async -> String {
    ((try? await pictureBase()) ?? "https://image.tmdb.org/t/p/") + "original"
  }

  /// Where TMDB keeps its pictures, up to the size.
  package func pictureBase() async throws -> String {
    let key = "pictures:" + String(tmdb.baseURL.split(separator: "@").last ?? "")
    return try await quiet.page(key, freshFor: .days(7), unseen: true) {
      Fetched(value: (try await tmdb.get(Route("/configuration")) as TMDBConfiguration).images.secureBaseUrl)
    }.value
  }
}
