import Platform

package struct DiaryEntry: Equatable, Sendable {
  package let viewing: Viewing
  package let film: FilmRow
}

extension Library {
  /// Newest first, and those with no date last.
  package func diary(year: Int? = nil, limit: Int? = nil) throws -> [DiaryEntry] {
    let span = year.map { $0 * 10_000...$0 * 10_000 + 9_999 }
    return try entries("(?1 IS NULL OR v.date BETWEEN ?1 AND ?2)", [span?.lowerBound, span?.upperBound], limit: limit)
  }

  package func diaryEntry(_ typed: String) throws -> DiaryEntry {
    guard let id = typed.digits else {
      throw Problem(
        .badInput, "“\(typed)” is no diary entry's id.", "Give the number that `movies diary` shows for it.")
    }
    guard let entry = try entries("v.id = ?", [id], limit: 1).first else { throw Problem.noViewing(typed) }
    return entry
  }

  private func entries(_ condition: String, _ values: [any SQLConvertible], limit: Int?) throws -> [DiaryEntry] {
    let sql = """
      SELECT \(FilmRow.columns), v.id, v.date, v.rating, v.rewatch, v.note, v.tags
      FROM viewing v CROSS JOIN film f ON f.id = v.film WHERE \(condition) ORDER BY v.date DESC, v.id DESC LIMIT \(limit ?? -1)
      """
    return try database.rows(sql, values) { row in
      let first = FilmRow.columnCount
      let viewing = Viewing(
        id: row.count(first), date: row.date(first + 1), rating: row.rating(first + 2), isRewatch: row.flag(first + 3),
        note: row.text(first + 4), tags: row.names(first + 5))
      return DiaryEntry(viewing: viewing, film: FilmRow(row))
    }
  }
}
