import MovieSwiftCore
import MoviesCollection
import Platform

/// Everything that a site shows. Pages are made from this alone, so what `SiteVisibility` hides is removed once, here.
struct SiteContent: Sendable {
  struct Film: Sendable {
    var row: FilmRow
    var originalTitle: String?
    var overview: String?
    var note: String?
    /// The film's viewings, newest first.
    var viewings: [Viewing] = []
    var copies: [Copy.Details] = []
    /// The user's services that stream the film.
    var services: [String] = []
    /// The lists that the film is on, each as an index into `lists` and a position counted from 1.
    var places: [(list: Int, position: Int)] = []
  }

  struct List: Sendable {
    let id: ListID
    let name: String
    let description: String?
    /// Whether the list's order is the user's own ranking.
    let isRanked: Bool
    /// The list's entries. Each `film` is an index into `films`.
    let entries: [(film: Int, note: String?)]
    let cover: Int?
  }

  /// The films, sorted by title.
  var films: [Film] = []
  var lists: [List] = []
  /// The viewings, newest first. Each `film` is an index into `films`.
  var diary: [(film: Int, viewing: Viewing)] = []
  /// The years in review, newest first.
  var years: [YearInReview] = []
  var showsSeen: Bool = false
  private var indices: [MovieID: Int] = [:]
}

extension SiteContent {
  /// Reads the content from the library. Call it inside `Library.read`.
  init(for visibility: SiteVisibility, library: Library, finder: Finder, services: [String], today: CalendarDate) throws
  {
    let infos = if case .others(let lists, _) = visibility { lists } else { try library.lists() }
    let members = try zip(infos, finder.presentFilms(on: infos)).map { info, present in
      try present?.map { ListEntry(movie: $0) } ?? library.entries(on: info.id)
    }
    let viewings = try finder.diary()
    var rows = try finder.films(matching: .everything, Ordering(.title))
    if !visibility.isYourself, !infos.isEmpty {
      let listed = Set(members.joined().map(\.movie))
      rows.removeAll { !listed.contains($0.id) }
    }

    showsSeen = visibility.sees(.seen)
    try setFilms(rows, viewings: viewings, for: visibility, library: library)
    if !visibility.isYourself, infos.isEmpty {
      try setFilms(films.filter(\.hasExtras).map(\.row), viewings: viewings, for: visibility, library: library)
    }
    for (info, entries) in zip(infos, members) { add(info, entries: entries, cover: try library.coverID(of: info.id)) }
    guard visibility.isYourself else { return }

    for service in services {
      for film in try finder.films(matching: Query(arguments: ["on:" + service])) {
        if let index = indices[film.id] { films[index].services.append(service) }
      }
    }
    let byYear = Dictionary(grouping: viewings) { $0.viewing.date?.year }
    years = try byYear.keys.compactMap { $0 }.sorted(by: >).map { year in
      let entries = byYear[year] ?? []
      return YearInReview(
        try Stats(of: library, year: year, today: today), entries: entries, rated: entries.map(\.film))
    }
  }

  private mutating func setFilms(
    _ rows: [FilmRow], viewings: [DiaryEntry], for visibility: SiteVisibility, library: Library
  ) throws {
    films = try library.texts(of: rows).map { summary in
      Film(
        row: visibility.view(of: summary.row),
        originalTitle: summary.originalTitle == summary.row.title ? nil : summary.originalTitle,
        overview: summary.overview, note: visibility.sees(.notes) ? summary.note : nil)
    }
    indices = Dictionary(uniqueKeysWithValues: zip(rows.map(\.id), rows.indices))
    diary = []
    for entry in viewings {
      guard let index = indices[entry.film.id], let viewing = visibility.view(of: entry.viewing) else { continue }
      films[index].viewings.append(viewing)
      if visibility.sees(.diary) { diary.append((index, viewing)) }
    }
    guard visibility.sees(.copies) else { return }
    for copy in try library.allCopies().map(\.copy) {
      if let index = indices[copy.film] { films[index].copies.append(visibility.view(of: copy.details)) }
    }
  }

  private mutating func add(_ info: ListInfo, entries: [ListEntry], cover: MovieID?) {
    var shown = entries.compactMap { entry in indices[entry.movie].map { (film: $0, note: entry.note) } }
    let isBuiltIn = if case .builtIn = info.id { true } else { false }
    // These lists grow only at the end, and their latest films are the most interesting.
    if info.id == .builtIn(.seen) || info.id == .builtIn(.liked) { shown.reverse() }
    for (position, entry) in zip(1..., shown) { films[entry.film].places.append((lists.count, position)) }
    lists.append(
      List(
        id: info.id, name: info.title, description: info.description, isRanked: !isBuiltIn && info.query == nil,
        entries: shown,
        cover: cover.flatMap { indices[$0] }))
  }
}

extension SiteContent.Film {
  /// Whether the film has anything to share. An unmatched file does not count, since it may be a private video.
  fileprivate var hasExtras: Bool {
    let isOwned = copies.contains { $0.format != Copy.fileFormat || row.id.tmdbID != nil }
    return row.rating != nil || row.isLiked || note != nil || !viewings.isEmpty || isOwned
  }
}
