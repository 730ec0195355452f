import Platform

/// A film as JSON and the exports give it: its row, and the few more things that they say of it.
package struct FilmSummary: Sendable {
  package var row: FilmRow
  package var imdbID: String?
  package var originalTitle: String?
  package var overview: String?
  package var note: String?
  /// The names of the lists that the film is on.
  package var lists: [String] = []
}

extension FilmSummary: JSONConvertible {
  package var json: JSON {
    .object([
      "id": row.id, "tmdb_id": row.id.tmdbID, "imdb_id": imdbID, "title": row.title, "original_title": originalTitle,
      "year": row.year, "release_date": row.releaseDate?.day == nil ? nil : row.releaseDate, "runtime": row.runtime,
      "genres": row.genres, "directors": row.directors, "overview": overview, "score": row.score, "votes": row.votes,
      "rating": row.rating, "seen": row.isSeen, "liked": row.isLiked, "last_watched": row.lastWatched, "note": note,
      "lists": lists, "owned": row.isOwned,
    ])
  }
}

extension Library {
  /// A film that appears several times, as in a diary, is read only once.
  package func summaries(of rows: [FilmRow]) throws -> [FilmSummary] {
    try database.read {
      let lists = try lists().map { (id: $0.id.description, name: $0.name) }
      let places = Dictionary(uniqueKeysWithValues: zip(lists.map(\.id), lists.indices))
      var firstIndex: [MovieID: Int] = [:]
      var summaries: [FilmSummary] = []
      for row in rows {
        if let index = firstIndex[row.id] {
          var summary = summaries[index]
          summary.row = row
          summaries.append(summary)
          continue
        }
        var summary = try summary(of: row)
        let listIDs = try database.rows("SELECT list FROM entry WHERE film = ?", [row.id]) { $0.text(0) ?? "" }
        summary.lists = listIDs.compactMap { places[$0] }.sorted().map { lists[$0].name }
        firstIndex[row.id] = summaries.count
        summaries.append(summary)
      }
      return summaries
    }
  }

  /// Returns summaries without their lists.
  package func texts(of rows: [FilmRow]) throws -> [FilmSummary] { try database.read { try rows.map(summary) } }

  /// SQLite picks the few fields out of the stored JSON, which is far less work than decoding all of it.
  private func summary(of film: FilmRow) throws -> FilmSummary {
    let sql = """
      SELECT f.imdb, m.body -> '$.originalTitle', m.body -> '$.overview', r.body -> '$.note'
      FROM film f LEFT JOIN movie m USING (id) LEFT JOIN record r USING (id) WHERE f.id = ?
      """
    var summary = FilmSummary(row: film)
    try database.forEachRow(sql, [film.id]) { row in
      let text = { (column: Int32) throws -> String? in row.isNull(column) ? nil : try row.decoded(column) }
      summary.imdbID = row.text(0)
      summary.originalTitle = try text(1)
      summary.overview = try text(2)
      summary.note = try text(3)
    }
    return summary
  }
}
