import Platform

/// A sound library made of a damaged one, where the damage spared all that is the user's own.
package final class Salvage {
  package private(set) var films: Int = 0
  /// Whether the steps for undo came through too.
  package private(set) var hasHistory: Bool = true
  private let folder: String = FileManager.default.temporaryDirectory.path + "/movies-" + UUID().uuidString

  /// The path of the sound library, which lasts as long as this object.
  package var path: String { folder + "/sound" }

  /// The damaged file is only read.
  package init(ofLibrary damaged: String) throws {
    let draft = try Library(path: folder + "/draft")
    defer { draft.close() }
    let database = draft.database
    try database.run("ATTACH ? AS damaged", [Database.uri(of: damaged) + "?mode=ro"])
    try Self.copy(Schema.ownTables, in: database)
    hasHistory = (try? Self.copy(Schema.historyTables, in: database)) != nil
    // Without these tables the library is no longer joined to a shared folder, and joining again merges it in.
    try? Self.copy(Schema.folderTables, in: database)
    for table in Schema.cacheTables { try? Self.copy([table], in: database) }
    try database.run("DETACH damaged")

    if (try? database.table(DataKinds.movies).all()) == nil { try database.run("DELETE FROM movie") }
    let state = try draft.partialState().state
    try state.validate()
    films = state.collectionSize
    try database.write { try FilmIndex(database: database).rebuild() }
    try database.run("VACUUM INTO ?", [path])
  }

  deinit { try? FileManager.default.removeItem(atPath: folder) }

  /// Copies all the tables or none. A damaged table may give fewer rows and no error, so each is checked first.
  private static func copy(_ tables: [String], in database: Database) throws {
    try database.read {
      for table in tables {
        let faults = try database.rows("PRAGMA damaged.integrity_check(\(table))") { $0.text(0) }
        guard faults == ["ok"] else { throw Problem.damaged(database.path, table) }
        try database.run("REPLACE INTO main.\(table) SELECT * FROM damaged.\(table)")
      }
    }
  }
}
