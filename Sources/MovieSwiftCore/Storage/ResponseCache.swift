import Platform

/// Something other than a film that came from TMDB, or was worked out from what did, in our own models.
package struct CachedResponse: Sendable {
  /// The key is usually the request. It determines the body's type.
  let key: String
  let body: String
  package let fetchedAt: Date
  /// The film that the response is about. The response is kept for as long as that film is in the collection.
  let film: MovieID?
}

extension CachedResponse {
  package init(_ value: some Encodable, key: String, fetchedAt: Date, about film: MovieID? = nil) throws {
    self.init(key: key, body: try String(json: value), fetchedAt: fetchedAt, film: film)
  }
}

/// The cache of responses. It is no part of the state: nothing in it is the user's, and none of it is undone.
package struct ResponseCache: Sendable {
  let database: Database

  /// A response that another release wrote in another shape counts as absent.
  package func value<Value: Decodable>(_ type: Value.Type, for key: String) throws -> (value: Value, fetchedAt: Date)? {
    try database.rows("SELECT body, fetched FROM page WHERE id = ?", [key]) { row in
      (try? row.decoded(0) as Value).map { ($0, row.instant(1) ?? .distantPast) }
    }.first ?? nil
  }

  /// Returns when a response was fetched, without reading it.
  package func fetchedAt(of key: String) throws -> Date? {
    try database.rows("SELECT fetched FROM page WHERE id = ?", [key]) { $0.instant(0) }.first ?? nil
  }

  /// Returns the keys, newest first.
  package func keys(startingWith prefix: String, limit: Int) throws -> [String] {
    try database.rows(
      "SELECT id FROM page WHERE id >= ?1 AND id < ?1 || char(1114111) ORDER BY fetched DESC, rowid DESC LIMIT ?2",
      [prefix, limit]
    ) { $0.text(0) ?? "" }
  }

  func put(_ response: CachedResponse) throws {
    try database.run(
      "INSERT OR REPLACE INTO page VALUES (?, ?, ?, ?)",
      [response.key, response.fetchedAt, response.film, response.body])
  }

  func remove(_ key: String) throws { try database.run("DELETE FROM page WHERE id = ?", [key]) }
}

/// Some of what is cached.
package struct CacheEntries: Sendable {
  package var movies: [MovieID]
  package var responses: [String]

  package var isEmpty: Bool { movies.isEmpty && responses.isEmpty }
}

extension Library {
  package var responses: ResponseCache { ResponseCache(database: database) }

  /// This may wait for another process, so once other work has started, call it through `LibraryStore`.
  package func dropFromCache(_ entries: CacheEntries) throws {
    try writeCache {
      _ = try save(
        .dropFromCache(entries.movies), holding: MoviesState(), at: Date(), reducer: moviesStateReducer)
      for key in entries.responses { try responses.remove(key) }
    }
  }

  /// The write does not wait for the disk, since what is cached can be fetched again.
  func writeCache(_ body: () throws -> Void) throws {
    try database.write(durable: false) {
      _ = try Schema.version(of: database)
      try body()
    }
  }
}
