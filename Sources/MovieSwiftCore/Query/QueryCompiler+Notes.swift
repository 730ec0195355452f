import Platform

/// The conditions on what the user wrote.
extension QueryCompiler {
  /// The index has a film's notes and tags as one text, so it only narrows down whose notes to read.
  func note(_ value: String) throws -> SQL {
    guard let folded = Folding.spaced(value).nonEmpty else { return "0" }
    let match: String = "note:" + FullText.prefixPhrase(folded)
    let films: SQL = "(SELECT rowid FROM film_text(\(match)))"
    let notes: SQL =
      subject == .diary
      ? "SELECT id, note FROM viewing WHERE film IN \(films)"
      : """
      SELECT film, note FROM viewing WHERE film IN \(films) UNION ALL SELECT film, note FROM entry WHERE film IN \(films)
      UNION ALL SELECT id, body ->> '$.note' FROM record WHERE id IN \(films)
      """
    var ids: [Int] = []
    try library.database.forEachRow(notes.text, notes.values) { row in
      if let note = row.text(1), " \(Folding.spaced(note))".contains(" " + folded) { ids.append(row.count(0)) }
    }
    let column: SQL = subject == .diary ? "v.id" : "f.id"
    return "\(column) IN (SELECT value FROM json_each(\(ids.json.text)))"
  }

  var lackingNote: SQL {
    guard subject != .diary else { return "v.note IS NULL" }
    return """
      f.id NOT IN (SELECT film FROM viewing WHERE note NOTNULL UNION ALL SELECT film FROM entry WHERE note NOTNULL
        UNION ALL SELECT id FROM record WHERE body ->> '$.note' NOTNULL)
      """
  }
}
