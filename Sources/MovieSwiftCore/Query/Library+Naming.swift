import Platform

/// Finding a film by something other than its exact title or id.
extension Library {
  /// The films known here whose folded title passes a test: the collection's first, then the best known.
  package func movies(onlyCollected: Bool, limit: Int, titled fits: (_ folded: String) -> Bool) throws -> [Movie] {
    var found: [(id: MovieID, isCollected: Int, votes: Int)] = []
    let sql = "SELECT id, sort_title, collected, votes FROM film" + (onlyCollected ? " WHERE collected" : "")
    try database.forEachRow(sql) { row in
      if fits(row.text(1) ?? "") { found.append((row.movie(0), row.count(2), row.count(3))) }
    }
    let best = found.sorted { ($0.isCollected, $0.votes) > ($1.isCollected, $1.votes) }.prefix(limit).map(\.id)
    let starters = onlyCollected ? [] : StarterShelf.all.filter { fits(Folding.spaced($0.title)) }.map(\.id)
    return try (best + starters).uniqued().compactMap(movie)
  }

  /// The film that an import gave with this address, as its own or as that of one of its viewings.
  package func importedFilm(at address: LetterboxdAddress) throws -> MovieID? {
    let rows = try database.table(Parts.importedFilms).rows(where: "instr(body, \(address.code)) > 0")
    let found = rows.sorted(on: \.key).map(\.value).filter { imported in
      imported.addresses.contains { LetterboxdAddress($0) == address }
    }
    let films = try found.map { try currentID(for: $0.film) }
    // Another source may have the same film still unmatched.
    return films.first { $0.tmdbID != nil } ?? films.first
  }
}

extension ImportedFilm {
  fileprivate var addresses: [String] {
    let viewings = facts.compactMap { fact in if case .viewing(let key) = fact.slot { key } else { nil } }
    return viewings + [clue.address].compactMap { $0 }
  }
}
