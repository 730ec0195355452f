import MovieSwiftCore
import MoviesExchange
import Platform

/// What imports brought, where the user has changed or removed it since.
///
/// A library that joins tells of these first, and of the present values as edits. So another machine's untouched copy
/// of that export is seen to be stale, and is no second opinion.
struct ImportedOriginals {
  private(set) var changes: [FieldChange] = []

  init(in state: MoviesState, of library: Library) throws {
    let stored = StoredItems(library: library)
    for (_, row) in state.importedFilms.sorted(on: \.key) where row.source != ImportedFilm.handMade {
      guard let film = try library.identities.key(of: row.film) else { continue }
      for fact in row.facts where fact.isOwned == true {
        guard let (item, original) = try Self.original(of: fact, in: row, about: film, in: state, library.identities)
        else { continue }
        let present = try stored.fields(of: item)
        // Only an entry's removal is told. Its place can be given only with its neighbours'.
        if case .entry = item, present.exists { continue }
        if present != original { changes.append(FieldChange(item: item, set: original, origin: .copy)) }
      }
    }
    changes = changes.uniqued(by: \.item)
  }

  private static func original(
    of fact: Fact, in row: ImportedFilm, about film: FilmKey, in state: MoviesState, _ identities: Identities
  ) throws -> (ItemKey, Fields)? {
    switch fact.slot {
    case .viewing:
      guard let id = fact.viewingID, let uid = try identities.hiddenID(of: id),
        try identities.viewing(withHiddenID: uid) == id
      else { return nil }
      return (.viewing(uid), Fields(fact.viewing(id: id), of: film))
    case .rating:
      var record = state.records[row.film] ?? FilmRecord(Film(id: row.film, title: row.clue.title, year: row.clue.year))
      record.rate(fact.rating)
      return (.film(film), Fields(record))
    case .list(let list):
      guard state[list] != nil else { return nil }
      return (.entry(list, film), Fields(ListEntry(movie: row.film, added: fact.date, note: fact.text)))
    case .note: return nil
    }
  }
}
