import MovieSwiftCore
import Platform

/// One film of an export.
struct ExportedFilm {
  let summary: FilmSummary
  let viewings: [Viewing]
  /// The copies come without their paths, which belong to one machine.
  let copies: [JSON]
  /// Whether it is a local film that the user called their own.
  let isUsersOwn: Bool

  var row: FilmRow { summary.row }

  /// The cells for the columns tmdbID, imdbID, Title, Year and Directors.
  var identifyingCells: [String] {
    [
      row.id.tmdbID.map(String.init) ?? "", summary.imdbID ?? "", row.title, row.year.map(String.init) ?? "",
      row.directors.joined(separator: ", "),
    ]
  }
}

/// Which part of the collection an export is to hold.
package struct ExportScope {
  /// Only this list's films.
  package var list: ListInfo?
  /// Only what was logged or changed on this day or later.
  package var since: CalendarDate?

  package init(list: ListInfo? = nil, since: CalendarDate? = nil) {
    self.list = list
    self.since = since
  }
}

/// What there is to export. Its films are read a few at a time, so use it inside `Library.read`.
package struct ExportedCollection {
  struct List {
    let info: ListInfo
    /// A smart list has its present films as its entries.
    var contents: ListContents
  }

  private static let batchSize: Int = 1_000

  private(set) var lists: [List]
  /// Whether it is about the whole collection, and not one list.
  let isWhole: Bool
  /// The people and the filters are empty in the export of one list.
  private(set) var people: [Person]
  private(set) var filters: [DiscoverFilter]
  private let library: Library
  private let films: [MovieID]
  private let recent: RecentChanges?
  /// This is nil unless the export is for a service, which gets no private viewing.
  private let publicOpinions: [MovieID: PublicOpinion]?

  var identities: HiddenIDs { library.identities }

  package init(of library: Library, finder: Finder, scope: ExportScope, isForService: Bool = false) throws {
    self.library = library
    publicOpinions = isForService ? try library.publicOpinions() : nil
    recent = try scope.since.map { try RecentChanges(since: $0, in: library) }
    let state = try library.partialState(leavingOut: Library.largeKinds).state
    let infos = try scope.list.map { [$0] } ?? library.lists()
    let entries: [[ListEntry]?] =
      try publicOpinions.map { try finder.publishedEntries(on: infos, hiding: $0) }
      ?? finder.presentFilms(on: infos).map { present in present?.map { ListEntry(movie: $0) } }
    lists = zip(infos, entries).map { info, entries in
      var contents = state[info.id] ?? ListContents()
      if let entries { contents.entries = entries }
      return List(info: info, contents: contents)
    }
    isWhole = scope.list == nil
    people = isWhole ? state.fanClub.values.sorted(on: \.id) : []
    filters = isWhole ? state.filters.values.sorted(on: \.name) : []
    films = isWhole ? try library.recordedFilms() : lists[0].contents.movies
    if let recent { try keepOnly(recent) }
  }

  private mutating func keepOnly(_ recent: RecentChanges) throws {
    for (index, list) in lists.enumerated() {
      lists[index].contents.entries = try list.contents.entries.filter { try recent.include($0, on: list.info.id) }
    }
    if isWhole { lists.removeAll { $0.contents.entries.isEmpty && !recent.include(.list($0.info.id)) } }
    people.removeAll { !recent.include(.person($0.id)) }
    filters.removeAll { !recent.include(.filter(Folding.caseless($0.name))) }
  }

  /// The rows of the kinds that are exported by their declaration.
  func otherRows() throws -> [ExportedRow] {
    let films = Set(films)
    return try library.exportedRows().filter { row in
      (row.film.map(films.contains) ?? isWhole) && recent?.include(row.item) != false
    }
  }

  /// Returns the part of a film's note that came from Letterboxd as undated reviews, and so was never private.
  func publishedPart(ofNoteOn film: ExportedFilm) throws -> String? {
    guard let note = film.summary.note else { return nil }
    let kept = try library.notes(on: film.row.id, from: "letterboxd").filter {
      Optional(note).adding(paragraph: $0) == note
    }
    return kept.reduce(nil) { text, review in text.adding(paragraph: review) }
  }

  /// Calls `body` for each film, and returns how many there were. Without `findsOwnFilms`, no film `isUsersOwn`.
  @discardableResult
  func forEachFilm(findsOwnFilms: Bool = true, _ body: (ExportedFilm) throws -> Void) throws -> Int {
    let listed = recent == nil ? [] : Set(lists.flatMap(\.contents.movies) + (try otherRows().compactMap(\.film)))
    var count = 0
    for batch in films.chunks(of: Self.batchSize) {
      let records = try library.records(of: batch)
      let summaries = try library.summaries(of: batch.compactMap(library.row))
      let ownFilms = findsOwnFilms ? try library.usersOwnFilms(among: batch) : []
      for var summary in summaries where summary.row.isCollected || summary.note != nil {
        let id = summary.row.id
        var copies = summary.row.isOwned ? try library.copies(of: id) : []
        var viewings = records[id]?.viewings ?? []
        if let opinion = publicOpinions?[id] {
          summary.row = summary.row.published(as: opinion)
          viewings.removeAll(where: \.isPrivate)
          for index in viewings.indices where opinion.isFirstWatch(viewings[index].id) {
            viewings[index].isRewatch = false
          }
        }
        if let recent {
          viewings = try viewings.filter(recent.include)
          copies.removeAll { !recent.include($0.copy) }
          let hasChangedItself = try recent.include(id)
          guard hasChangedItself || !viewings.isEmpty || !copies.isEmpty || listed.contains(id) else { continue }
        }
        try body(
          ExportedFilm(
            summary: summary, viewings: viewings, copies: copies.map(\.portableJSON), isUsersOwn: ownFilms.contains(id))
        )
        count += 1
      }
    }
    return count
  }
}

extension Viewing {
  /// The cells for the columns Rating, WatchedDate, Rewatch, Tags and Review.
  var cells: [String] {
    [rating?.description ?? "", date?.description ?? "", String(isRewatch), tags.joined(separator: ", "), note ?? ""]
  }
}
