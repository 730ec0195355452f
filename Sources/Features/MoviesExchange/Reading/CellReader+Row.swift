import MovieSwiftCore
import Platform

/// What a table's name and header say of all its rows.
struct RowContext {
  let dialect: Header.Dialect
  let service: String
  let list: ListID?
  let holdsEntries: Bool
  let isOrphaned: Bool
  /// Whether the rows were lines of text.
  var isOfLines: Bool = false
  var areCopies: Bool = false
}

extension CellReader {
  func row(in context: RowContext, export: inout ImportFile) throws(RowFault) -> SourceRow {
    var row = SourceRow(file: file, line: record.line, service: context.service, clue: try clue(in: context))
    if context.holdsEntries { row.entry = self[.address].nonEmpty }
    func warn(_ fault: String) {
      export.damaged.insert(context.service)
      export.warn(of: fault, in: record, of: file)
    }
    func rating(_ column: Column) -> Rating? {
      do { return try self.rating(column) } catch { warn("\(error.reason), so the row has no rating") }
      return nil
    }
    if row.clue.year == nil, !self[.year].isBlankCell, self[.year] != "0" {
      export.warn(of: "“\(self[.year].prefix(30))” is no year, so the row has none", in: record, of: file)
    }
    let given = rating(.rating)
    var review = review(in: context.dialect)
    if context.areCopies { row.copies = [copy(note: header.has(.watched) ? nil : review.take())] }
    if let text = self[.copies].nonEmpty {
      row.copies = (try? TMDB.decode([ExportedCopy].self, from: Array(text.utf8)))?.map(\.copy) ?? []
      if row.copies.isEmpty { warn("its copies can't be read, so the row has none") }
    }
    let tags = tags(in: context.dialect)
    // The date of a film that is only planned is when the plan was made.
    let dates = isPlanned ? (days: [], fault: nil) : viewingDates()
    if let fault = dates.fault { warn(fault) }

    // A review with no date is a note on the film, and no proof of a viewing. A date that can't be read is some.
    let hasLostDate =
      dates.fault != nil
      && (given != nil || review != nil
        || LooseDate(self[watchedColumn]) == nil && self[watchedColumn].contains(where: \.isNumber))
    let isViewing =
      !dates.days.isEmpty || hasLostDate || flag(.isViewing) || context.holdsEntries && !header.has(.review)
    if isViewing {
      row.facts += dates.days.dropLast().map { day in Fact(.viewing(""), date: day) }
      row.facts.append(
        Fact(
          .viewing(""), date: dates.days.last, rating: given, text: review, tags: tags.nonEmpty,
          isRewatch: flag(.rewatch) || dates.days.count > 1 ? true : nil))
    } else {
      let note = [review, tags.nonEmpty.map { "Tags: " + $0.joined(separator: ", ") }].compactMap { $0 }.joined(
        separator: "\n\n")
      if !note.isEmpty { row.facts.append(Fact(.note, text: note)) }
      if let given, context.dialect != .own {
        row.facts.append(Fact(.rating, date: addedDate, rating: given, isImplied: context.holdsEntries ? true : nil))
      }
    }
    if context.dialect == .own {
      // Even "no rating" is said outright, or a viewing's rating would become the film's.
      row.facts.append(Fact(.rating, rating: isViewing ? rating(.filmRating) : given))
      if let note = self[.filmNote].nonBlank { row.facts.append(Fact(.note, text: note)) }
      row.facts += places(service: row.service, export: &export)
    }
    if let list = context.list, !overrules(list, in: context) {
      row.facts.append(Fact(.list(list), date: addedDate, text: PlainText.fromHTML(self[.description]).nonBlank))
    }
    if context.dialect != .own { row.facts += marks.map { Fact(.list(.builtIn($0)), date: addedDate) } }
    // In a file of ratings or reviews, a row with neither is still a film that was seen.
    if row.facts.isEmpty, !context.areCopies, ![.status, .isSeen, .isWished].contains(where: header.has) {
      row.facts = [Fact(.list(.builtIn(.seen)), isImplied: true)]
    }
    guard !row.facts.isEmpty || !row.copies.isEmpty else { throw .unmarked }
    return row
  }

  private func copy(note: String?) -> ImportedCopy {
    let cell = { (column: Column) in self[column].isBlankCell ? nil : self[column] }
    var details = Copy.Details()
    details.format = cell(.format).flatMap(Copy.format(named:))
    (details.edition, details.place, details.barcode, details.note) = (
      cell(.edition), cell(.place), cell(.barcode), note
    )
    details.loan = cell(.borrower).map { Copy.Loan(to: $0, since: nil, due: nil) }
    return ImportedCopy(added: addedDate, details: details)
  }

  private func review(in dialect: Header.Dialect) -> String? {
    if dialect == .letterboxd { return PlainText.fromHTML(self[.review]).nonBlank }
    return dialect == .plain && self[.review].isBlankCell ? nil : self[.review].nonBlank
  }

  /// A program may have written them as a list, as in `['cinema', 'late']`.
  private func tags(in dialect: Header.Dialect) -> [String] {
    let text = self[.tags]
    guard dialect != .plain || !text.isBlankCell else { return [] }
    guard dialect == .plain, text.hasPrefix("["), text.hasSuffix("]") else {
      return text.split(separator: ",").compactMap(\.trimmed.nonEmpty)
    }
    return text.dropFirst().dropLast().split(separator: ",").compactMap { piece in
      let tag = piece.trimmed
      let isQuoted = tag.count > 1 && tag.first == tag.last && (tag.first == "'" || tag.first == "\"")
      return (isQuoted ? tag.dropFirst().dropLast().trimmed : tag).nonEmpty
    }
  }

  /// Whether the row's own cells say that it does not belong on the file's list.
  private func overrules(_ list: ListID, in context: RowContext) -> Bool {
    guard context.dialect == .plain || context.dialect == .simkl else { return false }
    if list == .builtIn(.wishlist) { return context.isOfLines && marks.contains(.seen) }
    return list == .builtIn(.seen) && (isPlanned || header.has(.isSeen) && ColumnProfile.isNo(self[.isSeen]))
  }

  private var isPlanned: Bool {
    header.has(.status)
      && [
        "plantowatch", "planning", "planned", "watching", "inprogress", "hold", "onhold", "paused", "watchlist",
        "wishlist",
        "towatch", "wanttowatch", "unwatched", "notwatched", "notstarted", "backlog",
      ].contains(Folding.key(self[.status]))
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
      flag(.isSeen) || ["completed", "watched", "seen", "finished", "done"].contains(status)
      || ![nil, .unknown].contains(LooseDate(self[.isSeen]))
    let isWished = flag(.isWished) || isPlanned
    return [isSeen ? .seen : nil, isWished ? .wishlist : nil, flag(.isLiked) ? .liked : nil].compactMap { $0 }
  }

  private func clue(in context: RowContext) throws(RowFault) -> FilmClue {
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
    if context.isOfLines,
      title.hasPrefix("http://") || title.hasPrefix("https://")
        || MovieID(title)?.tmdbID == nil && MovieID(title) != nil
    {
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

  private var year: Int? {
    if let year = number(.year), Film.years.contains(year) { return year }
    let released = LooseDate(self[.releaseDate]).flatMap { $0.date(in: .dmy) ?? $0.date(in: .mdy) }
    let years: [Int?] = [
      self[.year].drop { $0 == "(" }.prefix(4).digits, ColumnProfile.day(in: self[.year])?.year, released?.year,
      self[.releaseDate].prefix(4).digits,
    ]
    return years.compactMap { $0 }.first(where: Film.years.contains)
  }

  /// Of a row of Simkl's.
  private var hasEpisodes: Bool {
    let cell = { (key: String) in header.keys.firstIndex(of: key).flatMap { record.fields[safe: $0]?.trimmed } ?? "" }
    return !cell("tvdb").isEmpty || !["", "e1", "s1e1"].contains(cell("lastepwatched").lowercased())
  }

  /// IMDb translates its types, so they are known by their stems, and TMDB decides those that are not.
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
