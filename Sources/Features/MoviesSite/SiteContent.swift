import MovieSwiftCore
import MoviesCollection
import Platform

/// All that a site shows. Its pages are made from this alone, so what its audience may not see is left out here, once.
struct SiteContent: Sendable {
  struct Film: Sendable {
    var row: FilmRow
    var originalTitle: String?
    var overview: String?
    var note: String?
    /// Newest first.
    var viewings: [Viewing] = []
    var copies: [Copy.Details] = []
    /// Those of the user's services that stream it.
    var services: [String] = []
    /// Indices into `lists`, each with its place there.
    var places: [(list: Int, position: Int)] = []
  }

  struct List: Sendable {
    let id: ListID
    let name: String
    let description: String?
    /// Whether its order is the user's own ranking.
    let isRanked: Bool
    /// Each with its index into `films`.
    let entries: [(film: Int, note: String?)]
    let cover: Int?
  }

  /// By title.
  var films: [Film] = []
  var lists: [List] = []
  /// Newest first.
  var diary: [(film: Int, viewing: Viewing)] = []
  /// Newest first.
  var years: [YearInReview] = []
  var showsSeen: Bool = false
  private var indices: [MovieID: Int] = [:]
}

extension SiteContent {
  /// Use it inside `Library.read`.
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
    try take(rows, viewings: viewings, for: visibility, library: library)
    if !visibility.isYourself, infos.isEmpty {
      try take(films.filter(\.hasExtras).map(\.row), viewings: viewings, for: visibility, library: library)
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

  private mutating func take(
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
    // The latest are of most interest in a list that only grows at its end.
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
  /// A file that a scan could not name may be a private video.
  fileprivate var hasExtras: Bool {
    let isOwned = copies.contains { $0.format != Copy.fileFormat || row.id.tmdbID != nil }
    return row.rating != nil || row.isLiked || note != nil || !viewings.isEmpty || isOwned
  }
}
