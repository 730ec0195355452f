import Platform

extension MoviesState {
  /// Refuses a viewing whose id is out of range, or is also another film's. Storage loads any record that has one.
  func requireOwnIDs(for logged: Set<Viewing.ID>) throws(Problem) {
    guard !logged.isEmpty else { return }
    var met: Set<Viewing.ID> = []
    for record in records.values {
      for id in record.viewings.map(\.id) where logged.contains(id) {
        guard MovieID.numbers.contains(id), met.insert(id).inserted else {
          throw Problem(.badInput, "A new viewing can't have the id \(id).", "Get one from `Library.reserveIDs`.")
        }
      }
    }
  }

  /// Checks a whole state that came from outside, as if it were being written into an empty library.
  package func validate() throws { try Patch(from: MoviesState(), to: self).validate(giving: self, in: Surroundings()) }
}

/// What the check of a patch must know of the collection before it. The defaults describe an empty collection.
struct Surroundings {
  /// Gives those of the films that have a record.
  var recorded: ([MovieID]) throws -> [MovieID] = { _ in [] }
  /// Gives the films that have any of these viewings.
  var filmsOfViewings: ([Viewing.ID]) throws -> [MovieID] = { _ in [] }
  /// Gives the lists that any of the films are on.
  var listsHolding: ([MovieID]) throws -> [ListID] = { _ in [] }
  var customLists: () throws -> [CustomList.ID: CustomList] = { [:] }
}

extension Patch {
  /// The one check of the collection's invariants, which every write passes. It looks only at what the patch changes,
  /// so it is as quick in a large collection. `result` must have the changed lists as the patch leaves them.
  func validate(giving result: MoviesState, in surroundings: Surroundings) throws {
    for kind in DataKinds.allRows + [DataKinds.customLists] {
      if let fault = kind.firstFault(in: after) { throw Problem.notWhole(fault) }
    }
    try validateViewings(in: surroundings)
    try validateEntries(giving: result)
    try validateRecordsExist(giving: result, in: surroundings)
    guard let lists = try changedLists(in: surroundings)?.after else { return }
    let names = Set(lists.values.map { list in Folding.caseless(list.name) })
    guard names.count == lists.count else { throw Problem.notWhole("two lists share a name") }
  }

  /// Refuses a patch that makes smart lists contain each other. An earlier release could store such a circle, so one
  /// that is there already is no damage.
  func requireNoNewCircle(in surroundings: Surroundings) throws {
    guard let (old, new) = try changedLists(in: surroundings) else { return }
    let newlyCircular = new.circularLists.subtracting(old.circularLists)
    try new.requireNoCircle(throughAnyOf: newlyCircular.sorted())
  }

  /// Returns all the custom lists before and after the patch, or nil if the patch creates and changes none.
  private func changedLists(in surroundings: Surroundings) throws -> (
    before: [CustomList.ID: CustomList], after: [CustomList.ID: CustomList]
  )? {
    guard !after.customLists.isEmpty else { return nil }
    let old = try surroundings.customLists()
    return (old, old.filter { before.customLists[$0.key] == nil }.merging(after.customLists) { _, new in new })
  }

  private func validateViewings(in surroundings: Surroundings) throws {
    let ids = after.records.values.flatMap { record in record.viewings.map(\.id) }
    guard !ids.isEmpty else { return }
    let isTakenElsewhere = try surroundings.filmsOfViewings(ids).contains { film in
      before.records.index(forKey: film) == nil && after.records.index(forKey: film) == nil
    }
    if isTakenElsewhere || Set(ids).count < ids.count { throw Problem.notWhole("two viewings share an id") }
  }

  private func validateEntries(giving result: MoviesState) throws {
    for splice in splices {
      let contents = result[splice.list] ?? ListContents()
      let inserted = Set(splice.inserted.map(\.movie))
      guard inserted.isEmpty || contents.entries.count(where: { inserted.contains($0.movie) }) == inserted.count else {
        throw Problem.notWhole("a list holds a film twice")
      }
      guard contents.cover.map(contents.contains) ?? true else { throw Problem.notWhole("a list's cover is not on it") }
    }
  }

  /// Every film that is on a list, or that a row of another kind belongs to, must have a record.
  private func validateRecordsExist(giving result: MoviesState, in surroundings: Surroundings) throws {
    let named = splices.flatMap { splice in splice.inserted.map(\.movie) } + after.filmsWithBelongings
    let unchanged = Set(named.filter { film in after.records.index(forKey: film) == nil })
    let removed = Set(before.records.keys.filter { film in after.records.index(forKey: film) == nil })
    let recorded = unchanged.isEmpty ? [] : Set(try surroundings.recorded(Array(unchanged))).subtracting(removed)
    if let film = unchanged.subtracting(recorded).min() {
      throw Problem.notWhole("\(film) is on a list or owned but has no record")
    }
    guard !removed.isEmpty else { return }
    let splicedLists = Set(splices.map(\.list))
    let isStillListed = try surroundings.listsHolding(Array(removed)).contains { list in
      !splicedLists.contains(list) || result[list]?.movies.contains(where: removed.contains) == true
    }
    if isStillListed { throw Problem.notWhole("a film is on a list but has no record") }
  }
}

extension AnyDataKind {
  fileprivate func firstFault(in state: MoviesState) -> String? {
    if isNumbered, highestNumber(in: state) >= MovieID.numbers.upperBound { return "an id is out of range" }
    for (key, row) in state[keyPath: keyPath] {
      if let fault = fault(key, row) { return fault }
    }
    return nil
  }
}

extension Problem {
  fileprivate static func notWhole(_ fault: String) -> Problem {
    Problem(.failed, "That collection is not whole: \(fault).", "Use an earlier copy of it.")
  }
}
