import MovieSwiftCore
import Platform

/// One thing that a sync does to a film, as its report shows it.
package struct IncomingChange: Sendable {
  /// "add", "remove", "rate" or "edit".
  package let verb: String
  package let film: Film
  /// A list's name, a rating in stars, "note", or "viewing" and its date.
  package let what: String
  /// Whether `what` is a list's name.
  package var isOfList: Bool = false

  package var isRemoval: Bool { verb == "remove" || verb == "rate" && what == "none" }

  static func all(of patch: Patch, in loaded: LazyState) throws -> [IncomingChange] {
    try all(of: patch, findFilm: loaded.film) { list in
      (loaded.state[list] == nil ? loaded.baseline.state : loaded.state).name(of: list)
    }
  }

  package static func all(of patch: Patch, findFilm: (MovieID) throws -> Film?, nameOfList: (ListID) -> String) throws
    -> [IncomingChange]
  {
    let films = (Array(patch.before.records.keys) + patch.after.records.keys).uniqued().sorted()
    var steps = films.flatMap { film in Self.steps(from: patch.before.records[film], to: patch.after.records[film]) }
    for id in (Array(patch.before.copies.keys) + patch.after.copies.keys).uniqued().sorted() {
      let (old, new) = (patch.before.copies[id], patch.after.copies[id])
      guard let verb = verb(from: old, to: new), let film = try ((new ?? old)?.film).flatMap(findFilm) else {
        continue
      }
      steps.append(IncomingChange(verb: verb, film: film, what: "copy"))
    }
    for splice in patch.splices {
      let name = nameOfList(splice.list)
      let old = splice.removed.keyed(by: \.movie)
      let new = splice.inserted.keyed(by: \.movie)
      for id in (splice.removed + splice.inserted).map(\.movie).uniqued() {
        guard let verb = verb(from: old[id].map(\.note), to: new[id].map(\.note)), let film = try findFilm(id)
        else { continue }
        steps.append(IncomingChange(verb: verb, film: film, what: name, isOfList: true))
      }
    }
    return steps
  }

  private static func steps(from old: FilmRecord?, to new: FilmRecord?) -> [IncomingChange] {
    guard let film = (new ?? old)?.film else { return [] }
    let before = old?.viewings ?? []
    let after = new?.viewings ?? []
    var steps = (after + before).uniqued(by: \.id).compactMap { viewing in
      let verb = verb(from: before.first { $0.id == viewing.id }, to: after.first { $0.id == viewing.id })
      return verb.map {
        IncomingChange(verb: $0, film: film, what: "viewing " + (viewing.date?.description ?? "with no date"))
      }
    }
    if old?.rating != new?.rating {
      steps.append(IncomingChange(verb: "rate", film: film, what: new?.rating?.description ?? "none"))
    }
    if let verb = verb(from: old?.note, to: new?.note) {
      steps.append(IncomingChange(verb: verb, film: film, what: "note"))
    }
    return steps
  }

  private static func verb<Value: Equatable>(from old: Value?, to new: Value?) -> String? {
    guard old != new else { return nil }
    return old == nil ? "add" : new == nil ? "remove" : "edit"
  }
}
