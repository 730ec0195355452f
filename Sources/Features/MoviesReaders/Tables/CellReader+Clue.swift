import MovieSwiftCore
import Platform

/// Reads the cells that say which film a row is about.
extension CellReader {
  func clue(in context: RowContext) throws(RowFault) -> FilmClue {
    var clue = FilmClue(title: self[.title])
    clue.trust = try trust(inKind: self[.kind], dialect: context.dialect)
    if self[.season].digits.map((1..<100).contains) == true { throw .television }
    if context.dialect != .own {
      clue.title = PlainText.withoutEntities(clue.title).split(whereSeparator: \.isWhitespace).joined(separator: " ")
    }
    clue.year = year
    if context.dialect == .plain || context.dialect == .movielens,
      case (let title, let year?) = FilmName.splitYear(from: clue.title), year == clue.year ?? year
    {
      clue.title = title
      clue.year = year
    }
    clue.originalTitle = self[.originalTitle] == clue.title ? nil : self[.originalTitle].nonEmpty
    clue.directors = Self.names(in: self[.directors]).nonEmpty
    clue.tmdbID = number(.tmdbID).flatMap { MovieID.numbers.contains($0) ? $0 : nil }
    clue.imdbID =
      FilmName.imdbID(self[.imdbID].lowercased())
      ?? number(.imdbID).flatMap { $0 > 0 ? FilmName.imdbID("tt" + $0.padded(to: 7)) : nil }
    for address in [self[.imdbID], self[.address]] where !address.isEmpty {
      if case .imdb(let id) = FilmName(address: address) { clue.imdbID = clue.imdbID ?? id }
      if case .id(let id) = FilmName(address: address) { clue.tmdbID = clue.tmdbID ?? id.tmdbID }
    }
    // Simkl gives an anime the id of a film or of a series, so only IMDb's can tell which.
    if context.dialect == .simkl, clue.trust == .maybeTelevision {
      guard clue.imdbID != nil else { throw .television }
      clue.tmdbID = nil
    }
    // In a diary the address is the entry's and not the film's. In a plain table it may be either.
    if context.dialect == .letterboxd, !context.holdsEntries { clue.address = self[.address].nonEmpty }
    if context.dialect == .plain, header.has(.address), self[.address].contains("letterboxd.com/film/") {
      clue.address = self[.address]
    }
    if context.dialect == .own { clue.setOwnID(self[.localID].nonEmpty) }
    if context.isOwnExport, clue.tmdbID != nil { clue.trust = .ownID }
    if context.isOrphaned { clue.trust = .neverMatch }

    guard let title = clue.title.nonEmpty ?? clue.tmdbID.map({ MovieID.tmdb($0).description }) ?? clue.imdbID else {
      throw RowFault("it names no film")
    }
    if context.isOfLines {
      let isAddress = title.hasPrefix("http://") || title.hasPrefix("https://")
      let isLocalID = MovieID(title).map { $0.tmdbID == nil } ?? false
      if isAddress || isLocalID { throw RowFault("it names no film") }
    }
    guard title.unicodeScalars.count <= FilmName.longestTitle else {
      throw RowFault("its title is over \(FilmName.longestTitle) characters")
    }
    clue.title = title
    return clue
  }

  /// Splits a cell into directors' names. Words that name nobody are dropped, since they would rule every film out.
  private static func names(in text: String) -> [String] {
    guard !text.isEmpty else { return [] }
    let fillers = ["the", "brothers", "bros", "sisters", "unknown", "various", "na", "none", "tbd", "tba", "jr"]
    return text.replacing(" and ", with: ",").replacing(" / ", with: ",").split(whereSeparator: ",;&".contains)
      .compactMap {
        $0.split(separator: " ").filter { !fillers.contains(Folding.key(String($0))) }.joined(separator: " ").nonEmpty
      }
  }

  private var year: Int? {
    if let year = number(.year), Film.years.contains(year) { return year }
    let released = LooseDate(self[.releaseDate]).flatMap { $0.date(in: .dmy) ?? $0.date(in: .mdy) }
    let years: [Int?] = [
      self[.year].drop { $0 == "(" }.prefix(4).digits, ColumnProfile.day(in: self[.year])?.year, released?.year,
      self[.releaseDate].prefix(4).digits,
    ]
    return years.compactMap { $0 }.first(where: Film.years.contains)
  }

  /// Whether a row of Simkl's export shows signs of having episodes.
  private var hasEpisodes: Bool {
    let cell = { (key: String) in header.keys.firstIndex(of: key).flatMap { record.fields[safe: $0]?.trimmed } ?? "" }
    return !cell("tvdb").isEmpty || !["", "e1", "s1e1"].contains(cell("lastepwatched").lowercased())
  }

  /// Reads a row's type, and throws if it is no film. IMDb translates its types, so they are recognized by their stems,
  /// and TMDB decides about an unknown one.
  private func trust(inKind text: String, dialect: Header.Dialect) throws(RowFault) -> FilmClue.Trust? {
    let kind = Folding.key(text)
    guard !kind.isEmpty else { return nil }
    if ["tv", "show", "tvshow", "season"].contains(kind) || kind == "anime" && dialect == .simkl && hasEpisodes
      || ["seri", "episod", "folge"].contains(where: kind.contains)
    {
      throw .television
    }
    let others = [
      "game", "podcast", "gioco", "jeu", "juego", "spiel", "book", "manga", "comic", "novel", "album", "buch", "livre",
      "libro",
    ]
    if others.contains(where: kind.contains), !kind.contains("film"), !kind.contains("movie") {
      throw RowFault(leftOutAs: "it is no film (\(text.prefix(30)))")
    }
    return ["movie", "film", "short", "video", "documentary"].contains(where: kind.contains)
      ? nil : .maybeTelevision
  }
}
