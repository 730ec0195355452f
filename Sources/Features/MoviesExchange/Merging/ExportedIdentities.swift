import MovieSwiftCore
import Platform

/// The hidden ids in this program's own export, by which its viewings and local films are known again here, however
/// either machine has edited them since.
struct ExportedIdentities: Sendable {
  /// By hidden id, those that are in the diary.
  private(set) var viewings: [String: (id: Viewing.ID, film: MovieID)] = [:]
  /// By hidden id, those that the user removed from a film which is still here.
  private(set) var removedViewings: [String: Viewing.ID] = [:]
  /// By the row's address, those that are in the collection. One that was linked since is the film that it became.
  private(set) var films: [String: Film] = [:]
  /// By the row's address, the hidden ids of the others.
  private var newFilms: [String: String] = [:]
}

extension ExportedIdentities {
  init(of file: ImportFile, in library: Library) throws {
    let identities = library.identities
    for (address, uid) in file.hiddenFilmIDs {
      let known = try identities.film(for: .own(uid))
      let current = try known.map(library.currentID(for:))
      films[address] = try current.flatMap(library.record)?.film
      if films[address] == nil, current == known { newFilms[address] = uid }
    }
    for row in file.rows {
      for uid in row.facts.compactMap(\.slot.hiddenID) {
        guard let id = try identities.viewing(withHiddenID: uid) else { continue }
        if let film = try identities.film(ofViewing: id) {
          viewings[uid] = (id, film)
        } else if try identities.wasRemoved(viewing: id) {
          let film = row.clue.tmdbID.map(MovieID.tmdb) ?? row.clue.address.flatMap { films[$0]?.id }
          if try film.flatMap(library.record) != nil { removedViewings[uid] = id }
        }
      }
    }
  }

  /// By number, for the viewings and local films that the import has made.
  func hiddenIDs(forWhatIsNewIn state: MoviesState, from batch: ImportBatch, after baseline: Baseline) -> [Int: String]
  {
    var numbers: [String: Int] = [:]
    for item in batch.items where item.film.clue.isFromOwnExport {
      guard let row = state.importedFilms[item.key] else { continue }
      if let uid = row.clue.address.flatMap({ newFilms[$0] }), row.film.tmdbID == nil { numbers[uid] = row.film.number }
      for fact in row.facts {
        if let uid = fact.slot.hiddenID, viewings[uid] == nil { numbers[uid] = fact.viewingID }
      }
    }
    let new = numbers.filter { _, number in baseline.revision.lastIDs.isYetToCome(number) }
    return Dictionary(new.map { uid, number in (number, uid) }, uniquingKeysWith: min)
  }
}

extension Fact.Slot {
  private static let hiddenIDPrefix: String = "uid:"

  /// For a viewing of this program's own export. Those of release 1.0.0 have no hidden id.
  init(hiddenID uid: String?) { self = .viewing(uid.map { $0.isHiddenID ? Self.hiddenIDPrefix + $0 : "" } ?? "") }

  var hiddenID: String? {
    guard case .viewing(let key) = self, let uid = key.removingPrefix(Self.hiddenIDPrefix) else { return nil }
    return uid.isHiddenID ? uid : nil
  }
}
