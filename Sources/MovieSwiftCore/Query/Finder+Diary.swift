import Platform

package struct DiaryEntry: Equatable, Sendable {
  package let viewing: Viewing
  package let film: FilmRow
}

/// The films and viewings that a query leaves for statistics to count.
package struct Selection: Equatable, Sendable {
  /// What to call the selection, which is the query as it was typed. It is nil for the whole collection.
  package var label: String?
  package var films: Set<MovieID> = []
  package var viewings: Set<Int> = []
  /// What stands in for the user's own opinion of each film that has a private viewing, where those are hidden.
  package var opinions: [MovieID: PublicOpinion] = [:]
}

extension Finder {
  /// The default order is newest first, with undated viewings last. Before that, the query's words put whole titles
  /// first, then other matches in titles, then the rest.
  package func diary(
    matching query: Query = .everything, year: Int? = nil, limit: Int? = nil, order: Ordering = Ordering()
  ) throws -> [DiaryEntry] {
    let fitting = try compiling { compiler in
      compiler.subject = .diary
      return try compiler.condition(for: query)
    }
    var order = order
    order.limit = limit ?? order.limit
    let found = try entries(where: "\(Self.viewed(in: year)) AND \(fitting)", ranking: query, order)
    return try finished(found, of: \.film, order)
  }

  package func diaryEntry(_ typed: String) throws -> DiaryEntry {
    guard let id = typed.digits else {
      throw Problem(
        .badInput, "“\(typed)” is no diary entry's id.", "Give the number that `movies diary` shows for it.")
    }
    guard let entry = try entries(where: "v.id = \(id)", Ordering()).first else { throw Problem.noViewing(typed) }
    return entry
  }

  /// The terms `tag`, `with`, `watched` and `is:private` select viewings, and all others select films. Returns nil for an empty query.
  package func selection(matching query: Query, year: Int?) throws -> Selection? {
    guard query.root != Query.everything.root else { return nil }
    let fitting = try compiling { compiler in
      compiler.subject = .statistics
      return try compiler.condition(for: query)
    }
    var selection = try selection(where: fitting, year: year)
    selection.label = query.text
    return selection
  }

  /// Selects what fits the condition, as if the diary had only the viewings that pass `kept`.
  func selection(where fitting: SQL, year: Int?, keeping kept: SQL = "1") throws -> Selection {
    let sql: SQL = """
      SELECT f.id, v.id FROM film f LEFT JOIN viewing v ON v.film = f.id AND \(kept)
      WHERE f.collected AND \(Self.viewed(in: year)) AND \(fitting)
      """
    var selection = Selection()
    try database.forEachRow(sql.text, sql.values) { row in
      selection.films.insert(row.movie(0))
      if let viewing = row.integer(1) { selection.viewings.insert(viewing) }
    }
    return selection
  }

  private static func viewed(in year: Int?) -> SQL {
    year.map { "v.date BETWEEN \($0 * 10_000) AND \($0 * 10_000 + 9_999)" } ?? "1"
  }

  func entries(where condition: SQL, ranking query: Query = .everything, _ order: Ordering) throws
    -> [DiaryEntry]
  {
    let ordering = order.diarySQL(ranking: Self.titleRanking(for: query))
    let sql: SQL = """
      SELECT \(columns), v.id, v.date, v.rating, v.rewatch, v.note, v.tags, v.company, v.spoiler, v.private
      FROM viewing v CROSS JOIN film f ON f.id = v.film WHERE \(condition) \(ordering)
      """
    return try database.rows(of: sql) { row in
      let first = FilmRow.columnCount
      var viewing = Viewing(
        id: row.count(first), date: row.date(first + 1), rating: row.rating(first + 2), isRewatch: row.flag(first + 3),
        note: row.text(first + 4), tags: row.names(first + 5))
      viewing.company = row.names(first + 6)
      viewing.isSpoiler = row.flag(first + 7)
      viewing.isPrivate = row.flag(first + 8)
      return DiaryEntry(viewing: viewing, film: FilmRow(row))
    }
  }
}
