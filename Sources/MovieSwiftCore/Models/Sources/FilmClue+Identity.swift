import Platform

extension FilmClue {
  /// Identifies a film from this program's own export. A local id means nothing in another library, so the film's name
  /// is stored with it.
  package mutating func setOwnID(_ id: String?) {
    trust = tmdbID == nil ? .neverMatch : .ownID
    address = tmdbID == nil ? id.map { "\($0) \(nameKey)" } : nil
  }

  package var isFromOwnExport: Bool { trust == .ownID || localID != nil }

  package var localID: MovieID? { address.flatMap { MovieID(String($0.prefix { $0 != " " })) } }

  /// This key is equal for rows that give the same name and year.
  package var nameKey: String { "\(Folding.key(title))|\(year.map(String.init) ?? "")" }

  /// The strongest identifier that the clue has, other than a name.
  package var identity: String? { tmdbID.map { "tmdb:\($0)" } ?? imdbID ?? address }

  /// Whether the clues can't be one film. Letterboxd has had two forms of address, which can't be compared.
  package func contradicts(_ other: FilmClue) -> Bool {
    if let tmdbID, let theirs = other.tmdbID { return tmdbID != theirs }
    if let imdbID, let theirs = other.imdbID { return imdbID != theirs }
    guard let address, let theirs = other.address else { return hasOtherDirectors(than: other) }
    return address != theirs && address.contains("/film/") == theirs.contains("/film/")
      && (localID == nil) == (other.localID == nil)
  }

  private func hasOtherDirectors(than other: FilmClue) -> Bool {
    guard let directors, let theirs = other.directors, directors != theirs else { return false }
    let words = theirs.flatMap(Folding.words)
    return !directors.flatMap(Folding.words).contains { name in
      words.contains { Spelling.distance(Array(name), Array($0)) <= name.count / 5 }
    }
  }
}
