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

  /// Checks, for a state that came from outside, all that the reducers otherwise make sure of.
  package func validate() throws(Problem) {
    func require(_ holds: Bool, _ fault: @autoclosure () -> String) throws(Problem) {
      if !holds { throw Problem(.failed, "That collection is not whole: \(fault()).", "Use an earlier copy of it.") }
    }
    for list in listIDs {
      let contents = self[list] ?? ListContents()
      try require(Set(contents.movies).count == contents.entries.count, "a list holds a film twice")
      try require(contents.cover.map(contents.contains) ?? true, "a list's cover is not on it")
      for movie in contents.movies { try require(records[movie] != nil, "\(movie) is on a list but has no record") }
    }
    try require(filmsWithBelongings.allSatisfy { records[$0] != nil }, "a film is owned but has no record")
    for part in DataKinds.userRows where part.isNumbered {
      try require(part.highestNumber(in: self) < MovieID.numbers.upperBound, "an id is out of range")
    }
    try require(copies.allSatisfy { $0.key == $0.value.id }, "a copy is filed under another's id")
    try require(copyFiles.values.allSatisfy { !$0.parts.isEmpty }, "a copy's files are none")
    let viewings = records.values.flatMap(\.viewings).map(\.id)
    try require(Set(viewings).count == viewings.count, "two viewings share an id")
    try require(viewings.allSatisfy(MovieID.numbers.contains), "a viewing's id is out of range")
    try require(records.keys.allSatisfy(\.isValid), "a film's id is out of range")
    try require(records.allSatisfy { $0.key == $0.value.film.id }, "a record is filed under another film")
    try require(movies.allSatisfy { $0.key == $0.value.id }, "a film is filed under another's id")
    try require(customLists.allSatisfy { $0.key == $0.value.id }, "a list is filed under another's id")
    let names = customLists.values.map { Folding.caseless($0.name) }
    try require(Set(names).count == names.count, "two lists share a name")
    try require(names.allSatisfy { !$0.isEmpty && BuiltInList(named: $0) == nil }, "a list's name is not allowed")
  }
}
