import MovieSwiftCore
import Platform

/// Reads a file of Trakt's export, or Simkl's backup.
struct TraktReader: Reader {
  private enum Content {
    case titles
    /// The file is Trakt's own report that the export is incomplete.
    case errors
    /// The file has what the user hid, which is no opinion of a film.
    case hidden
    /// The file has the names of the lists, which are looked up when each list's own file is read.
    case listNames
  }

  /// What a file holds completely, according to its name.
  private enum Subject {
    case customList(id: Int, slug: String)
    case builtInList(BuiltInList)
    case history, ratings, collection
  }

  /// The row that describes each list, keyed by the list's id at Trakt.
  private struct ListNames {
    var rows: [Int: TraktRow] = [:]
  }

  private let input: Input
  private let content: Content
  private let service: String
  private let items: [(line: Int, row: TraktRow?)]

  private var file: InputFile { input.file }
  var holdsFilms: Bool { content != .hidden }

  init?(_ input: Input) throws {
    guard let json = try input.json() else { return nil }
    let file = input.file
    self.input = input
    service = json.isArray ? "trakt" : "simkl"
    items = json.items.map { item in (item.line, item.decoded(TraktRow.self)) }
    let isEmptyPart = items.isEmpty && json.isArray && Self.subject(of: file) != nil
    if file.stem == "_errors" {
      content = .errors
    } else if file.stem.hasPrefix("hidden") || file.folder == "hidden" {
      content = .hidden
    } else if isEmptyPart || items.contains(where: { $0.row?.isAboutTitle == true }) {
      content = .titles
    } else if input.isInSet, Self.mayNameLists(file) {
      content = .listNames
    } else {
      return nil
    }
  }

  func read(into reading: inout Reading) throws {
    if content == .errors {
      reading.warnings.append("\(file.name) says that Trakt could not export everything. Export again for the rest.")
      reading[source: "trakt"].coverage.hasUnreadableRows = true
    }
    guard content == .titles else { return }
    reading.usedFlags.insert(.timeZone)
    let kind = try wholeKind(in: &reading)
    // One page of a split file is not all of its kind.
    let isOnePage = !input.isInSet && file.stem.split(separator: "-").last?.digits != nil
    if let kind, !isOnePage { reading[source: service].coverage.wholeKinds.insert(kind) }

    for (line, item) in items.sorted(on: { $0.row?.rank ?? 0 }) {
      do throws(RowFault) {
        reading.rows.append(try row(for: item, atLine: line, inFileOf: kind, reading: &reading))
      } catch {
        reading.skip(line: line, of: file.name, from: service, error)
      }
    }
  }

  private func row(for item: TraktRow?, atLine line: Int, inFileOf kind: Claim.Kind?, reading: inout Reading)
    throws(RowFault) -> SourceRow
  {
    guard let item else { throw RowFault("it is not valid JSON of a known shape") }
    var row = SourceRow(at: SourceRow.Place(file: file.name, line: line), service: service, clue: try item.clue())
    try item.requireOpinion()
    var list: ListID?
    if case .list(let own) = kind { list = own } else if item.collectedAt != nil { list = Self.ownedList(in: &reading) }

    var faults: [String] = []
    row.claims = item.claims(on: list, latestDay: input.options.today?.adding(days: 1), faults: &faults)
    for fault in faults {
      reading.warn(of: fault, line: line, of: file.name)
      reading[source: service].coverage.hasUnreadableRows = true
    }
    // In the history, a row with no claim is one whose time of watching is missing.
    guard !row.claims.isEmpty else { throw kind == .viewings ? RowFault("it has no time of watching") : .unmarked }
    for index in row.claims.indices { row.claims[index].weaken(unlessAmong: kind.map { [$0] } ?? []) }
    if input.options.areOwned, let copy = item.copy {
      reading.usedFlags.insert(.owned)
      row.claims.append(.owned(copy))
    }
    return row
  }

  /// Returns the kind of claim that the file covers completely. For a file given alone, --list overrules its name.
  private func wholeKind(in reading: inout Reading) throws -> Claim.Kind? {
    if !input.isInSet, let list = reading.listFromFlag(service: service) { return .list(list) }
    switch Self.subject(of: file) {
    case .customList(let id, let slug):
      let about = try input.set?.finding(Self.listNames).rows[id]
      let list = reading.list(key: String(id), name: about?.name ?? slug, service: "trakt") { list in
        list.description = about?.description?.nonBlank
      }
      return .list(list)
    case .builtInList(let list): return .list(.builtIn(list))
    case .history: return .viewings
    case .ratings: return .ratings
    case .collection: return .list(Self.ownedList(in: &reading))
    case nil:
      guard items.contains(where: { $0.row?.listedAt != nil }) else { return nil }
      guard let list = reading.listFromFlag(service: service) else { throw Problem.needsList(file.name) }
      return .list(list)
    }
  }

  private static func subject(of file: InputFile) -> Subject? {
    let stem = file.stem
    if let id = file.traktListID {
      let slug = stem.split(separator: "-").drop { $0.digits != id }.dropFirst().joined(separator: " ")
      return .customList(id: id, slug: slug)
    }
    // Some tools save history/movies.json and watchlist/movies.json.
    if stem == "movies", let folder = file.folder {
      return subject(of: InputFile(name: folder + "-movies.json", bytes: []))
    }
    // These are named after what they go with, as in "watched-playback" and "notes-ratings", but hold none of it.
    let asides = ["playback", "progress", "notes", "comments", "recommendations"]
    if Folding.words(stem).contains(where: asides.contains) || file.folder.map(asides.contains) == true { return nil }
    if stem.contains("history") { return .history }
    if ["shows", "episodes", "seasons"].contains(where: stem.contains) { return nil }
    if stem.contains("ratings") { return .ratings }
    if stem.contains("collection") { return .collection }
    return stem.contains("likes") || file.folder == "likes" ? nil : file.namedList.map(Subject.builtInList)
  }

  private static func mayNameLists(_ file: InputFile) -> Bool {
    file.stem.contains("lists") && file.folder != "likes" && !file.stem.hasPrefix("likes")
  }

  private static func listNames(among files: [InputFile]) throws -> ListNames {
    var names = ListNames()
    for file in files where mayNameLists(file) && file.traktListID == nil && JSONRows.isJSON(file.bytes) {
      for row in try JSONRows(file).items.compactMap({ $0.decoded(TraktRow.self) }) where !row.isAboutTitle {
        if let id = row.ids?.trakt { names.rows[id] = row }
      }
    }
    return names
  }

  private static func ownedList(in reading: inout Reading) -> ListID {
    reading.list(key: "collection", name: "Owned", service: "trakt")
  }
}

extension InputFile {
  /// The number in `list-12-noir.json` or `lists-list-12-noir-2.json`.
  var traktListID: Int? {
    let words = stem.split(separator: "-")
    return words.firstIndex(of: "list").flatMap { $0 < 2 ? words[safe: $0 + 1]?.digits : nil }
  }
}
