import Platform

/// The hidden id of each viewing and local film, beside its number. The number is this machine's handle, and the hidden
/// id is what other machines know it by.
///
/// An id is derived from what it names, so that two machines which hold one export or backup agree without having met.
/// What was removed keeps its id, since undo may bring it back; but the id is free for the same thing made anew.
package struct HiddenIDs: HiddenIDLookup {
  /// What a write knows of the ids of the things that it brings.
  struct Hints {
    /// The ids that came with a backup, an export or another machine's changes, by number.
    var given: [Int: String] = [:]
    /// Viewings just logged in a shared collection. They get random ids, since another machine's viewing of the same
    /// film and day is a different one.
    var unique: Set<Viewing.ID> = []
    /// A restore may bring another library's numbers, so the id that a number had here can't be trusted.
    var distrustsNumbers: Bool = false
  }

  private static let isInUse: String = """
    (EXISTS (SELECT 1 FROM viewing WHERE id = number) OR number < 0 AND \
    (EXISTS (SELECT 1 FROM record WHERE id = number) OR EXISTS (SELECT 1 FROM alias WHERE id = number)))
    """
  private static let rivalQuery: String = "SELECT number FROM identity WHERE uid = ? AND number != ? AND " + isInUse
  private static let holderQuery: String =
    "SELECT number FROM identity WHERE uid = ? AND number * ? > 0 ORDER BY \(isInUse) DESC, abs(number) DESC LIMIT 1"

  let database: Database

  package func hiddenID(of number: Int) throws -> String? {
    try database.rows("SELECT uid FROM identity WHERE number = ?", [number]) { $0.text(0) }.first ?? nil
  }

  /// The viewing that this returns may have been removed since.
  package func viewing(withHiddenID uid: String) throws -> Viewing.ID? {
    try database.integer(Self.holderQuery, [uid, 1])
  }

  /// Returns nil for a local film that was never in this library.
  package func film(for key: FilmKey) throws -> MovieID? {
    switch key {
    case .tmdb(let number): .tmdb(number)
    case .own(let uid): try database.integer(Self.holderQuery, [uid, -1]).map(MovieID.init(number:))
    }
  }

  /// Returns nil for a viewing that is not in the diary.
  package func film(ofViewing id: Viewing.ID) throws -> MovieID? {
    try database.integer("SELECT film FROM viewing WHERE id = ?", [id]).map(MovieID.init(number:))
  }

  package func isEmpty() throws -> Bool { try database.integer("SELECT 1 FROM identity LIMIT 1") == nil }

  /// Returns every hidden id, by number.
  package func all() throws -> [Int: String] {
    var ids: [Int: String] = [:]
    try database.forEachRow("SELECT number, uid FROM identity") { row in ids[row.count(0)] = row.text(1) }
    return ids
  }

  /// Gives ids to what a written and indexed patch brought. Returns the numbers that had another id, for undo.
  func assign(after patch: Patch, _ hints: Hints) throws -> [Patch.Renaming] {
    var assignment = try Assignment(in: self)
    for (number, uid) in hints.given.sorted(on: \.key) { try assignment.set(uid, for: number) }

    func settle(_ number: Int, isNew: Bool, seed: () throws -> String) throws {
      guard hints.given[number] == nil else { return }
      let isSuspect = isNew && hints.distrustsNumbers
      if let old = try assignment.hiddenID(of: number), !isSuspect {
        if try !isNew || assignment.isFree(old, for: number) { return }
      }
      let seed = hints.unique.contains(number) ? UUID.fresh().uuidString : try seed()
      try assignment.set(assignment.firstFreeID(from: seed, for: number), for: number)
    }
    for film in patch.localFilmsNamed { try settle(film.id.number, isNew: film.isNew, seed: film.seed) }
    for (viewing, film) in patch.arrivingViewings(countingMoves: hints.distrustsNumbers) {
      let filmKey = try assignment.key(of: film)?.description ?? ""
      try settle(viewing.id, isNew: true) { "viewing|" + filmKey + "|" + (viewing.date?.description ?? "") }
    }
    return assignment.renamings
  }

  /// Gives an id to everything in a library whose format had no hidden ids.
  func assignToAll() throws {
    var state = MoviesState()
    state.records = try database.table(DataKinds.records).all()
    state.aliases = try database.table(DataKinds.aliases).all()
    state.matchDecisions = try database.table(DataKinds.matchDecisions).rows(where: "body ->> '$.film' LIKE 'local:%'")
    _ = try assign(after: Patch(from: MoviesState(), to: state), Hints())
  }

  /// Gives ids to what an old step for undo removed, which has none if the library had none at the time.
  func assign(toRemovedBy step: Patch) throws {
    var state = MoviesState()
    for (film, record) in step.before.records {
      var unnamed = record
      unnamed.viewings = try record.viewings.filter { viewing in try hiddenID(of: viewing.id) == nil }
      let isFilmUnnamed = try film.tmdbID == nil && hiddenID(of: film.number) == nil
      if isFilmUnnamed || !unnamed.viewings.isEmpty { state.records[film] = unnamed }
    }
    _ = try assign(after: Patch(from: MoviesState(), to: state), Hints())
  }

  /// The hidden ids that one write hands out. Where the library had none before, it need not ask the table about them.
  private struct Assignment: HiddenIDLookup {
    /// The numbers that had another id.
    private(set) var renamings: [Patch.Renaming] = []
    private let stored: HiddenIDs
    private let wasEmpty: Bool
    private var byNumber: [Int: String] = [:]
    private var handedOut: Set<String> = []

    init(in stored: HiddenIDs) throws {
      self.stored = stored
      wasEmpty = try stored.isEmpty()
    }

    func hiddenID(of number: Int) throws -> String? {
      try byNumber[number] ?? (wasEmpty ? nil : stored.hiddenID(of: number))
    }

    func isFree(_ uid: String, for number: Int) throws -> Bool {
      if wasEmpty, !handedOut.contains(uid) { return true }
      return try stored.database.integer(HiddenIDs.rivalQuery, [uid, number]) == nil
    }

    /// Libraries must agree on the result, so this rule can't change.
    func firstFreeID(from seed: String, for number: Int) throws -> String {
      // Each try may cost a query, so one film with thousands of viewings on a day skips ahead.
      for count in 1... {
        let uid = String(hiddenIDFrom: seed + "|" + String(count <= 16 ? count : count + abs(number)))
        if try isFree(uid, for: number) { return uid }
      }
      preconditionFailure("The count has no end.")
    }

    mutating func set(_ uid: String, for number: Int) throws {
      let old = try hiddenID(of: number)
      guard uid != old else { return }
      try stored.database.run("REPLACE INTO identity (number, uid) VALUES (?, ?)", [number, uid])
      byNumber[number] = uid
      handedOut.insert(uid)
      if let old { renamings.append(Patch.Renaming(number: number, before: old, after: uid)) }
    }
  }
}

extension Patch {
  /// The local films that the patch names, each with the seed of its hidden id. Records come in order of creation.
  fileprivate var localFilmsNamed: [(id: MovieID, isNew: Bool, seed: () -> String)] {
    func seed(_ title: String, _ year: Int?) -> () -> String {
      { "film|\(Folding.key(title))|\(year.map(String.init) ?? "")" }
    }
    var films: [(id: MovieID, isNew: Bool, seed: () -> String)] = []
    for id in after.records.keys.filter({ $0.tmdbID == nil }).sorted() {
      guard let film = after.records[id]?.film else { continue }
      let old = before.records[id]?.film
      films.append((id, old == nil || origin == .restore && old != film, seed(film.title, film.year)))
    }
    for (id, target) in after.aliases.sorted(on: \.key) where id.tmdbID == nil {
      films.append((id, false, { "link|\(target)" }))
    }
    let unrecorded = after.matchDecisions.values.filter { after.records.index(forKey: $0.film) == nil }
    for row in unrecorded.sorted(on: \.film) where row.film.tmdbID == nil {
      films.append((row.film, false, seed(row.clue.title, row.clue.year)))
    }
    return films.uniqued(by: \.id)
  }

  /// Returns the viewings that the patch adds. With `countingMoves`, that includes those moved from another film.
  fileprivate func arrivingViewings(countingMoves: Bool) -> [(viewing: Viewing, film: MovieID)] {
    var earlierFilms: [Viewing.ID: MovieID] = [:]
    for (film, record) in before.records {
      for viewing in record.viewings { earlierFilms[viewing.id] = film }
    }
    return after.records.flatMap { film, record in
      let arriving = record.viewings.filter { viewing in
        countingMoves ? earlierFilms[viewing.id] != film : earlierFilms[viewing.id] == nil
      }
      return arriving.map { viewing in (viewing, film) }
    }
  }
}

extension Library {
  package var identities: HiddenIDs { HiddenIDs(database: database) }
}
