import MovieSwiftCore
import Platform

/// Reads the cells that say which film a row is about.
extension CellReader {
  /// The title cell, taken apart where a person may have written more than the title in it.
  func titleCell(in context: RowContext) -> TitleCell {
    guard context.dialect == .plain, !context.isOwnExport else { return TitleCell(plain: self[.title]) }
    return TitleCell(self[.title], endsInYear: header.titlesEndInYears, isOfCopy: context.areCopies)
  }

  func clue(titled cell: TitleCell, in context: RowContext) throws(RowFault) -> FilmClue {
    var clue = FilmClue(title: cell.title)
    let kind = try kind(in: context)
    if context.dialect != .own {
      clue.title = PlainText.withoutEntities(clue.title).split(whereSeparator: \.isWhitespace).joined(separator: " ")
    }
    clue.year = year ?? cell.year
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
    try setTrust(of: &clue, kind: kind, in: context)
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

  /// Reads the row's type, which is nil if it has none. Throws if any cell shows that the row is no film.
  private func kind(in context: RowContext) throws(RowFault) -> RowKind? {
    let addresses = [self[.address], self[.tmdbID], self[.imdbID]]
    if header.isTelevision(record.fields) || addresses.contains(where: RowKind.isTelevision) { throw .television }
    // A film may have been recorded from television, but none comes as a paperback.
    if !self[.format].isEmpty, RowKind(self[.format]) == .other {
      try RowKind.other.requireFilm(shownBy: self[.format])
    }
    let text = self[.kind]
    guard !text.isBlankCell else { return nil }
    if context.dialect == .simkl, Folding.key(text) == "anime", hasEpisodes { throw .television }
    // Among genres, "Music" is a film about it.
    if header.namesGenres, Folding.words(text).contains("music"), !Folding.key(text).contains("video") {
      return .unknown
    }
    let kind = RowKind(text)
    try kind.requireFilm(shownBy: text)
    return kind
  }

  /// Says how far the row is shown to be a film. IMDb translates its types, so TMDB decides about an unknown one.
  private func setTrust(of clue: inout FilmClue, kind: RowKind?, in context: RowContext) throws(RowFault) {
    guard context.dialect == .plain else {
      clue.trust = kind == .unknown ? .maybeTelevision : nil
      return
    }
    guard kind != .film, !context.isOwnExport else { return }
    if clue.identity == nil {
      try RowKind(title: clue.title).requireFilm(shownBy: clue.title)
      if kind == .unknown, header.namesKinds { clue.trust = .neverMatch }
    } else if kind == .unknown || number(.tmdbID) != nil {
      // TMDB numbers its series apart from its films, so a bare number may be either.
      clue.trust = .maybeTelevision
    }
  }
}
