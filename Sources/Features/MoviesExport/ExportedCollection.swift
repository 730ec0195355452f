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

/// What there is to export. Its films are read a few at a time, so use it inside `Library.read`.
package struct ExportedCollection {
  struct List {
    let info: ListInfo
    /// A smart list has its present films as its entries.
    let contents: ListContents
  }

  private static let batchSize: Int = 1_000

  let lists: [List]
  let isWhole: Bool
  /// The people and the filters are empty in the export of one list.
  let people: [Person]
  let filters: [DiscoverFilter]
  private let library: Library
  private let films: [MovieID]

  var identities: HiddenIDs { library.identities }

  /// Prepares the export of one list's films, or of the whole collection if `list` is nil.
  package init(of library: Library, finder: Finder, list: ListInfo?) throws {
    self.library = library
    let state = try library.partialState(leavingOut: Library.largeKinds).state
    let infos = try list.map { [$0] } ?? library.lists()
    lists = try zip(infos, finder.presentFilms(on: infos)).map { info, present in
      var contents = state[info.id] ?? ListContents()
      if let present { contents.entries = present.map { ListEntry(movie: $0) } }
      return List(info: info, contents: contents)
    }
    isWhole = list == nil
    people = isWhole ? state.fanClub.values.sorted(on: \.id) : []
    filters = isWhole ? state.filters.values.sorted(on: \.name) : []
    films = isWhole ? try library.recordedFilms() : lists[0].contents.movies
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
    var count = 0
    for batch in films.chunks(of: Self.batchSize) {
      let records = try library.records(of: batch)
      let summaries = try library.summaries(of: batch.compactMap(library.row))
      let ownFilms = findsOwnFilms ? try library.usersOwnFilms(among: batch) : []
      for summary in summaries where summary.row.isCollected || summary.note != nil {
        let copies = summary.row.isOwned ? try library.copies(of: summary.row.id).map(\.portableJSON) : []
        let viewings = records[summary.row.id]?.viewings ?? []
        try body(
          ExportedFilm(
            summary: summary, viewings: viewings, copies: copies, isUsersOwn: ownFilms.contains(summary.row.id)))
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
