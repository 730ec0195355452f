import MovieSwiftCore
import Platform

/// A row of any of Trakt's files, or of Simkl's backup, which has nearly the same shape.
private struct TraktRow: Decodable {
  struct IDs: Decodable {
    private enum CodingKeys: CodingKey { case trakt, imdb, tmdb }

    let trakt: Int?, tmdb: Int?, imdb: String?

    /// Simkl writes its numbers as text.
    init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      let number = { (key: CodingKeys) in
        (try? fields.decode(Int.self, forKey: key)) ?? (try? fields.decode(String.self, forKey: key))?.digits
      }
      trakt = number(.trakt)
      tmdb = number(.tmdb)
      imdb = try? fields.decode(String.self, forKey: .imdb)
    }
  }

  struct Title: Decodable {
    @Lenient var title: String?
    @Lenient var year: Int?
    @Lenient var ids: IDs?
  }

  struct Metadata: Decodable { let mediaType: String? }

  struct Comment: Decodable { let comment: String }

  @Lenient var id: Int?
  @Lenient var type: String?
  @Lenient var movie: Title?
  @Lenient var show: Title?
  @Lenient var episode: Title?
  @Lenient var person: Title?
  @Lenient var watchedAt: String?
  @Lenient var lastWatchedAt: String?
  @Lenient var plays: Int?
  @Lenient var ratedAt: String?
  @Lenient var rating: Double?
  @Lenient var userRating: Double?
  @Lenient var listedAt: String?
  @Lenient var addedToWatchlistAt: String?
  @Lenient var collectedAt: String?
  @Lenient var metadata: Metadata?
  @Lenient var rank: Int?
  @Lenient var notes: String?
  @Lenient var comment: Comment?
  @Lenient var status: String?
  // These are a list's own, in the file that names the lists.
  @Lenient var name: String?
  @Lenient var description: String?
  @Lenient var ids: IDs?

  var isAboutTitle: Bool { movie != nil || show != nil || episode != nil || person != nil }
}

extension ImportFile {
  /// Returns the names of the files that hold no films.
  mutating func readJSON(_ files: [SourceFile], isSet: Bool) throws -> [String] {
    var (passedOver, names) = ([String](), [Int: TraktRow]())
    // The file that names the lists comes first.
    for file in files.sorted(on: { $0.stem.split(separator: "-").contains("lists") && $0.traktListID == nil ? 0 : 1 }) {
      let json = try JSONRows(file)
      if !json.isArray, try readOwnJSON(json, of: file) { continue }
      let rows = json.items.map { (line: $0.line, row: $0.decoded(TraktRow.self)) }
      let service = json.isArray ? "trakt" : "simkl"
      if file.stem == "_errors" {
        warnings.append("\(file.name) says that Trakt could not export everything. Export again for the rest.")
        damaged.insert("trakt")
      } else if file.stem.hasPrefix("hidden") || file.folder == "hidden" {
        passedOver.append(file.name)
      } else if rows.contains(where: { $0.row?.isAboutTitle == true })
        || rows.isEmpty && json.isArray && file.traktChannel(in: &self, names: names) != nil
      {
        try read(rows, of: file, service: service, names: names, chosen: options.list, overrides: !isSet)
      } else if isSet, file.stem.contains("lists"), file.folder != "likes", !file.stem.hasPrefix("likes") {
        for case let row? in rows.map(\.row) { if let id = row.ids?.trakt { names[id] = row } }
      } else if try !read(flat: json, of: file, isSet: isSet) {
        passedOver.append(file.name)
      }
    }
    return passedOver
  }

  private mutating func copies(in row: TraktRow) -> [ImportedCopy] {
    guard options.areOwned, let collected = row.collectedAt else { return [] }
    usedFlags.insert(.owned)
    var details = Copy.Details()
    details.format = row.metadata?.mediaType.flatMap(Copy.format(named:))
    return [ImportedCopy(added: LooseDate(collected)?.date(in: nil), details: details)]
  }

  /// Among a service's files, only one that is plainly a table of films.
  private mutating func read(flat json: JSONRows, of file: SourceFile, isSet: Bool) throws -> Bool {
    guard let table = try SourceFile(flat: json, of: file, allowsNesting: !isSet) else { return false }
    let header = Header(table.records?.first?.fields ?? [])
    guard !isSet || header.has(.year) && header.has(.title) else { return false }
    return try read(table: table, isSet: isSet)
  }

  private mutating func read(
    _ items: [(line: Int, row: TraktRow?)], of file: SourceFile, service: String, names: [Int: TraktRow],
    chosen: String?, overrides: Bool
  ) throws {
    var channel = overrides && chosen != nil ? nil : file.traktChannel(in: &self, names: names)
    let isUnnamedList = channel == nil && items.contains { $0.row?.listedAt != nil }
    if isUnnamedList || overrides, let list = listFromFlag(service: service) { channel = .list(list) }
    usedFlags.insert(.timeZone)
    guard channel != nil || !isUnnamedList else { throw Problem.needsList(file.name) }
    // One page of a split file is not all of its kind.
    let isOnePage = overrides && file.stem.split(separator: "-").last?.digits != nil
    if let channel, !isOnePage { channels[service, default: []].insert(channel) }

    for (line, row) in items.sorted(on: { $0.row?.rank ?? 0 }) {
      do throws(RowFault) {
        guard let row else { throw RowFault("it is not valid JSON of a known shape") }
        let clue = try row.clue()
        var faults: [String] = []
        var facts = try row.facts(in: channel, export: &self, faults: &faults)
        badCells += faults.map { SkippedRow(file: file.name, line: line, reason: $0) }
        if !faults.isEmpty { damaged.insert(service) }
        for index in facts.indices { facts[index].markIfIncidental(to: [channel].compactMap { $0 }) }
        let copies = copies(in: row)
        rows.append(
          SourceRow(
            file: file.name, line: line, service: service, clue: clue, facts: facts, copies: copies,
            entry: row.id.map { "play \($0)" })
        )
      } catch {
        skipped.append(SkippedRow(file: file.name, line: line, reason: error.reason, isUnreadable: error.isUnreadable))
        if error != .television { damaged.insert(service) }
      }
    }
  }
}

extension TraktRow {
  /// Episodes and shows carry TMDB ids too, from other id spaces.
  fileprivate func clue() throws(RowFault) -> FilmClue {
    guard let movie, type == nil || type == "movie" else {
      throw show != nil || episode != nil ? .television : RowFault(leftOutAs: "it is no film")
    }
    let (tmdbID, imdbID) = (
      movie.ids?.tmdb.flatMap { MovieID.numbers.contains($0) ? $0 : nil }, movie.ids?.imdb.flatMap(FilmName.imdbID)
    )
    guard let title = movie.title?.trimmed.nonEmpty ?? tmdbID.map({ MovieID.tmdb($0).description }) ?? imdbID else {
      throw RowFault("it names no film")
    }
    var clue = FilmClue(
      title: String(title.prefix(FilmName.longestTitle)),
      year: movie.year.flatMap { Film.years.contains($0) ? $0 : nil })
    clue.tmdbID = tmdbID
    clue.imdbID = imdbID
    return clue
  }

  fileprivate func facts(in channel: Channel?, export: inout ImportFile, faults: inout [String]) throws(RowFault)
    -> [Fact]
  {
    let latest = export.options.today?.adding(days: 1)
    let day = { (text: String?) in
      text.flatMap(LooseDate.init)?.date(in: nil).flatMap { day in day.isPlaceholder || day > latest ?? day ? nil : day
      }
    }
    var facts: [Fact] = []
    if let watchedAt {
      if day(watchedAt) == nil, LooseDate(watchedAt) != .unknown {
        faults.append("“\(watchedAt.prefix(30))” is no day that has been, so the row has none")
      }
      facts.append(Fact(.viewing(""), date: day(watchedAt)))
    }
    if plays != nil || status == "completed" {
      facts.append(Fact(.list(.builtIn(.seen))))
      // Totals keep only the last date, which stands in where there is no history.
      if let date = day(lastWatchedAt) {
        facts.append(Fact(.viewing(""), date: date, isRewatch: plays ?? 1 > 1 ? true : nil, isImplied: true))
      }
    }
    if let mark = rating ?? userRating, mark != 0 {
      if (0...10).contains(mark) {
        facts.append(Fact(.rating, date: day(ratedAt), rating: Rating(nearest: mark, outOf: 10)))
      } else {
        faults.append("\(mark.json.text) is no rating of up to 10, so the row has none")
        facts.append(Fact(.list(.builtIn(.seen)), isImplied: true))
      }
    }
    if let text = comment?.comment.nonBlank { facts.append(Fact(.note, text: text)) }
    if ["plantowatch", "watching", "hold"].contains(status) {
      facts.append(Fact(.list(.builtIn(.wishlist)), date: day(addedToWatchlistAt)))
    }
    if case .list(let list) = channel, list != .builtIn(.seen) || facts.isEmpty {
      facts.append(Fact(.list(list), date: day(listedAt ?? collectedAt), text: notes?.nonBlank))
    } else if collectedAt != nil {
      facts.append(Fact(.list(export.ownedList()), date: day(collectedAt)))
    }
    guard !facts.isEmpty else { throw .unmarked }
    return facts
  }
}

extension ImportFile {
  fileprivate mutating func ownedList() -> ListID { list(key: "collection", name: "Owned", service: "trakt") }
}

extension SourceFile {
  /// From `list-12-noir.json` or `lists-list-12-noir-2.json`.
  fileprivate var traktListID: Int? {
    let words = stem.split(separator: "-")
    return words.firstIndex(of: "list").flatMap { $0 < 2 ? words[safe: $0 + 1]?.digits : nil }
  }

  /// What the file's name says that it holds all of.
  fileprivate func traktChannel(in export: inout ImportFile, names: [Int: TraktRow]) -> Channel? {
    if let id = traktListID {
      let slug = stem.split(separator: "-").drop { $0.digits != id }.dropFirst().joined(separator: " ")
      let list = export.list(key: String(id), name: names[id]?.name ?? slug, service: "trakt")
      if let index = export.lists.firstIndex(where: { .custom($0.id) == list }) {
        export.lists[index].description = names[id]?.description?.nonBlank
      }
      return .list(list)
    }
    // Some tools save history/movies.json and watchlist/movies.json.
    if stem == "movies", let folder {
      return SourceFile(name: folder + "-movies.json", bytes: []).traktChannel(in: &export, names: names)
    }
    if stem.contains("history") { return .viewings }
    if ["shows", "episodes", "seasons"].contains(where: stem.contains) { return nil }
    if stem.contains("ratings") { return .rating }
    if stem.contains("collection") { return .list(export.ownedList()) }
    return stem.contains("likes") || folder == "likes" ? nil : namedList.map { .list(.builtIn($0)) }
  }
}
