import Platform

/// The day on which the user last changed each item, for an export of what is new. Imports, matches and restores are
/// not noted: they bring or move what the user wrote long before.
package struct ChangeDays {
  let database: Database

  package func note(_ items: [ItemKey], on day: CalendarDate) throws {
    let sql = "INSERT INTO changed VALUES (?, ?) ON CONFLICT DO UPDATE SET day = max(day, excluded.day)"
    for item in items { try database.run(sql, [item.description, day]) }
  }

  package func items(since day: CalendarDate) throws -> Set<ItemKey> {
    Set(
      try database.rows("SELECT item FROM changed WHERE day >= ?", [day]) { $0.text(0).flatMap(ItemKey.init) }
        .compactMap { $0 })
  }
}

extension Library {
  package var changeDays: ChangeDays { ChangeDays(database: database) }
}
