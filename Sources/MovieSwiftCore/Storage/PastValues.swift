import Platform

/// The values that each item has had and lost, as digests, so that no removed text is kept.
///
/// An old export of this library, or another machine's copy of an old backup, still has those values. The digests show
/// that they are out of date, so they are not taken for new changes.
package struct PastValues {
  private static let insertion: String = "INSERT OR IGNORE INTO past_value VALUES (?, ?)"

  let database: Database

  package func isEmpty() throws -> Bool { try database.integer("SELECT 1 FROM past_value LIMIT 1") == nil }

  package func digests(of item: ItemKey) throws -> Set<Int> {
    Set(try database.rows("SELECT digest FROM past_value WHERE item = ?", [item.description]) { $0.count(0) })
  }

  /// The items that once had this value, in the order of their keys.
  package func items(whose field: Field, was value: String) throws -> [ItemKey] {
    let sql = "SELECT item FROM past_value WHERE digest = ? ORDER BY item"
    return try database.rows(sql, [field.looseDigest(of: value)]) { $0.text(0).flatMap(ItemKey.init) }.compactMap { $0 }
  }

  /// All the digests, by the description of their item.
  package func all() throws -> [String: [Int]] {
    var digests: [String: [Int]] = [:]
    try database.forEachRow("SELECT item, digest FROM past_value") { row in
      digests[row.text(0) ?? "", default: []].append(row.count(1))
    }
    return digests
  }

  /// Notes what a patch that has just been written replaced or removed.
  func record(_ patch: Patch) throws { try run(Self.insertion, for: departures(of: patch)) }

  /// Takes back what `record` noted, since the patch is being undone. The values of an undone edit are now out of date
  /// themselves. What the patch added or imported leaves no trace, so that it can be imported again.
  func recordUndo(of patch: Patch) throws {
    try run("DELETE FROM past_value WHERE item = ? AND digest = ?", for: departures(of: patch))
    guard patch.origin == .edit else { return }
    try run(Self.insertion, for: departures(of: patch.reversed).filter { !$0.isOfRemoval && $0.field != .film })
  }

  func add(_ digests: [String: [Int]]) throws {
    for (item, digests) in digests {
      for digest in digests { try database.run(Self.insertion, [item, digest]) }
    }
  }

  private func departures(of patch: Patch) throws -> [Departure] {
    guard patch.origin == .restore else { return try patch.departures(namedBy: HiddenIDs(database: database)) }
    // A restore does not make the values that it replaces out of date, so only a film's former title is noted. The
    // film's number may now be another film's, so the film must have kept a viewing too.
    return try patch.before.records.compactMap { id, old in
      guard let new = patch.after.records[id], new.film.title != old.film.title,
        old.viewings.contains(where: new.viewings.contains), let key = try HiddenIDs(database: database).key(of: id)
      else { return nil }
      return Departure(item: .film(key), field: .title, value: old.film.title)
    }
  }

  private func run(_ sql: String, for departures: [Departure]) throws {
    for departure in departures {
      let (field, value) = (departure.field, departure.value)
      var digests = [field.digest(of: value), field.looseDigest(of: value)]
      // An export for Letterboxd knows a list only by its slug.
      if field == .name, let value { digests.append(field.looseDigest(of: OwnFormat.slug(ofList: value))) }
      for digest in digests.uniqued() { try database.run(sql, [departure.item.description, digest]) }
    }
  }
}

extension Library {
  package var pastValues: PastValues { PastValues(database: database) }
}
