import MovieSwiftCore
import Platform

/// What a table's name and header say of all its rows.
struct RowContext {
  let dialect: Header.Dialect
  let service: String
  let list: ListID?
  let holdsEntries: Bool
  let isOrphaned: Bool
}

extension CellReader {
  func row(in context: RowContext, export: inout ImportFile) throws(RowFault) -> SourceRow {
    var row = SourceRow(file: file, line: record.line, service: context.service, clue: try clue(in: context))
    if context.holdsEntries { row.entry = self[.address].nonEmpty }
    let date = try viewingDate()
    var rating: Rating?
    do { rating = try self.rating(.rating) } catch {
      export.damaged.insert(context.service)
      export.unratedRows.append(SkippedRow(file: file, line: record.line, reason: error.reason))
    }
    let review = (context.dialect == .letterboxd ? PlainText.fromHTML(self[.review]) : self[.review]).nonBlank
    let tags = self[.tags].split(separator: ",").compactMap(\.trimmed.nonEmpty)

    // A review with no date is a note on the film. It is no proof of a viewing.
    let isViewing = date != nil || flag(.isViewing) || context.holdsEntries && !header.has(.review)
    if isViewing {
      row.facts.append(
        Fact(
          .viewing(""), date: date, rating: rating, text: review, tags: tags.nonEmpty,
          isRewatch: flag(.rewatch) ? true : nil))
    } else {
      let note = [review, tags.nonEmpty.map { "Tags: " + $0.joined(separator: ", ") }].compactMap { $0 }.joined(
        separator: "\n\n")
      if !note.isEmpty { row.facts.append(Fact(.note, text: note)) }
      if let rating, context.dialect != .own {
        row.facts.append(Fact(.rating, date: addedDate, rating: rating, isImplied: context.holdsEntries ? true : nil))
      }
    }
    if context.dialect == .own {
      // Even "no rating" is said outright, or a viewing's rating would become the film's.
      row.facts.append(Fact(.rating, rating: try self.rating(isViewing ? .filmRating : .rating)))
      if let note = self[.filmNote].nonBlank { row.facts.append(Fact(.note, text: note)) }
      row.facts += places(service: row.service, export: &export)
    }
    if let list = context.list {
      row.facts.append(Fact(.list(list), date: addedDate, text: PlainText.fromHTML(self[.description]).nonBlank))
    }
    if context.dialect != .own { row.facts += marks.map { Fact(.list(.builtIn($0)), date: addedDate) } }
    // In a file of ratings or reviews, a row with neither is still a film that was seen.
    if row.facts.isEmpty, ![.status, .isSeen, .isWished].contains(where: header.has) {
      row.facts = [Fact(.list(.builtIn(.seen)), isImplied: true)]
    }
    guard !row.facts.isEmpty else { throw RowFault("it is not marked as seen, rated or wanted") }
    return row
  }

  /// In our own table, the cells that a person may edit say which lists, and `ListPlaces` adds the particulars.
  private func places(service: String, export: inout ImportFile) -> [Fact] {
    struct Place: Decodable { let list: String, position: Int, added: CalendarDate?, note: String? }
    let known = ((try? JSONDecoder().decode([Place].self, from: Data(self[.places].utf8))) ?? []).keyed(by: \.list)
    return (marks.map(\.rawValue) + self[.lists].split(separator: "\n").map(String.init)).map { name in
      Fact(
        .list(export.chosenList(name, service: service)), date: known[name]?.added, text: known[name]?.note,
        order: known[name]?.position)
    }
  }

  /// The built-in lists that the row's own cells put it on.
  private var marks: [BuiltInList] {
    guard [.status, .isSeen, .isWished, .isLiked].contains(where: header.has) else { return [] }
    let status = Folding.key(self[.status])
    let isSeen =
      flag(.isSeen) || ["completed", "watched", "seen"].contains(status)
      || ![nil, .unknown].contains(LooseDate(self[.isSeen]))
    let isWished =
      flag(.isWished)
      || ["plantowatch", "watching", "hold", "onhold", "watchlist", "wishlist", "towatch"].contains(status)
    return [isSeen ? .seen : nil, isWished ? .wishlist : nil, flag(.isLiked) ? .liked : nil].compactMap { $0 }
  }

  private func clue(in context: RowContext) throws(RowFault) -> FilmClue {
    var clue = FilmClue(title: self[.title])
    clue.trust = try trust(inKind: self[.kind], dialect: context.dialect)
    if context.dialect != .own {
      clue.title = PlainText.withoutEntities(clue.title).split(whereSeparator: \.isWhitespace).joined(separator: " ")
    }
    let years = [
      number(.year), self[.year].prefix(4).digits,
      LooseDate(self[.releaseDate]).flatMap { $0.date(in: .dmy) ?? $0.date(in: .mdy) }?.year,
    ]
    clue.year = years.lazy.compactMap { $0 }.first(where: Film.years.contains)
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
    // In a diary the address is the entry's, and in a plain table it may be either.
    if context.dialect == .letterboxd, !context.holdsEntries { clue.address = self[.address].nonEmpty }
    if context.dialect == .plain, header.has(.address), self[.address].contains("letterboxd.com/film/") {
      clue.address = self[.address]
    }
    if context.dialect == .own { clue.setOwnID(self[.localID].nonEmpty) }
    if context.isOrphaned { clue.trust = .neverMatch }

    guard let title = clue.title.nonEmpty ?? clue.tmdbID.map({ MovieID.tmdb($0).description }) ?? clue.imdbID else {
      throw RowFault("it names no film")
    }
    guard title.unicodeScalars.count <= FilmName.longestTitle else {
      throw RowFault("its title is over \(FilmName.longestTitle) characters")
    }
    clue.title = title
    return clue
  }

  /// Without the words that name nobody, which would rule every film out.
  private static func names(in text: String) -> [String] {
    guard !text.isEmpty else { return [] }
    let fillers = ["the", "brothers", "bros", "sisters", "unknown", "various", "na", "none", "tbd", "tba", "jr"]
    return text.replacing(" and ", with: ",").replacing(" / ", with: ",").split(whereSeparator: ",;&".contains)
      .compactMap {
        $0.split(separator: " ").filter { !fillers.contains(Folding.key(String($0))) }.joined(separator: " ").nonEmpty
      }
  }

  /// IMDb translates its types, so they are known by their stems, and TMDB decides those that are not.
  private func trust(inKind text: String, dialect: Header.Dialect) throws(RowFault) -> FilmClue.Trust? {
    let kind = Folding.key(text)
    guard !kind.isEmpty else { return nil }
    if ["tv", "show", "tvshow", "season"].contains(kind) || kind == "anime" && dialect == .simkl
      || ["seri", "episod", "folge"].contains(where: kind.contains)
    {
      throw .television
    }
    if ["game", "podcast", "gioco", "jeu", "juego", "spiel"].contains(where: kind.contains), !kind.contains("film") {
      throw RowFault("it is no film (\(text.prefix(30)))")
    }
    return ["movie", "film", "short", "video", "documentary"].contains(where: kind.contains)
      ? nil : .maybeTelevision
  }
}
