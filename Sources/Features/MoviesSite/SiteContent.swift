import MovieSwiftCore
import MoviesCollection
import Platform

/// Everything that a site shows. Pages are made from this alone, so what `SiteVisibility` hides is removed once, here.
struct SiteContent: Sendable {
  struct Film: Sendable {
    var row: FilmRow
    var originalTitle: String?
    var overview: String?
    var origin: FilmOrigin?
    var note: String?
    /// The film's viewings, newest first.
    var viewings: [Viewing] = []
    var copies: [Copy.Details] = []
    /// The user's services that stream the film.
    var services: [String] = []
    /// The lists that the film is on, each as an index into `lists` and a position counted from 1.
    var places: [(list: Int, position: Int)] = []
  }

  /// A viewing. Its `film` is an index into `films`.
  struct Entry: Sendable {
    let film: Int
    let viewing: Viewing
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
    /// The wishlist's films, the one that was added last coming first. Other lists have none.
    let newestFirst: [Int]
  }

  /// The films, sorted by title.
  var films: [Film] = []
  var lists: [List] = []
  /// The viewings, newest first.
  var diary: [Entry] = []
  /// The years in review, newest first.
  var years: [YearInReview] = []
  var showsSeen: Bool = false
  /// How many private entries were kept out of a site that shows viewings. No page may tell this.
  var hiddenViewings: Int = 0
  private var indices: [MovieID: Int] = [:]

  /// Every viewing that shows. Where the diary is not shared, they go by title, which tells nothing of their dates.
  var viewings: [Entry] {
    diary.nonEmpty ?? films.indices.flatMap { film in films[film].viewings.map { Entry(film: film, viewing: $0) } }
  }
}

extension SiteContent {
  /// Reads the content from the library. Call it inside `Library.read`.
  init(for visibility: SiteVisibility, library: Library, finder: Finder, services: [String], today: CalendarDate) throws
  {
    let infos = if case .others(let lists, _, _) = visibility { lists } else { try library.lists() }
    let opinions = visibility.isYourself ? [:] : try library.publicOpinions()
    let members = try finder.publishedEntries(on: infos, hiding: opinions)
    let allViewings = try finder.diary()
    let viewings =
      visibility.isYourself ? allViewings : allViewings.compactMap { $0.published(as: opinions[$0.film.id]) }
    var rows = try finder.films(matching: .everything, Ordering(.title)).map { $0.published(as: opinions[$0.id]) }
    let named = visibility.namedFilms(onLists: members, inDiary: viewings)
    if let named { rows.removeAll { !named.contains($0.id) } }
    if !visibility.isYourself, [.diary, .reviews, .tags].contains(where: visibility.sees) {
      hiddenViewings = allViewings.count { entry in
        entry.viewing.isPrivate && (visibility.hasWholeDiary || named?.contains(entry.film.id) != false)
      }
    }

    showsSeen = visibility.sees(.seen)
    try setFilms(rows, viewings: viewings, for: visibility, library: library)
    if !visibility.isYourself, named == nil {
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
    let origins = try library.origins()
    films = try library.texts(of: rows).map { summary in
      Film(
        row: visibility.view(of: summary.row),
        originalTitle: summary.originalTitle == summary.row.title ? nil : summary.originalTitle,
        overview: summary.overview, origin: origins[summary.row.id], note: visibility.sees(.notes) ? summary.note : nil)
    }
    indices = Dictionary(uniqueKeysWithValues: zip(rows.map(\.id), rows.indices))
    diary = []
    for entry in viewings {
      guard let index = indices[entry.film.id], let viewing = visibility.view(of: entry.viewing) else { continue }
      films[index].viewings.append(viewing)
      if visibility.sees(.diary) { diary.append(Entry(film: index, viewing: viewing)) }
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
    let byAge = info.id == .builtIn(.wishlist) ? entries.sorted(on: { $0.added?.packed ?? 0 }) : []
    // A cover that is hidden from this list may still be on the site for another reason.
    let shownCover = cover.flatMap { indices[$0] }.flatMap { film in shown.first { $0.film == film }?.film }
    lists.append(
      List(
        id: info.id, name: info.title, description: info.description, isRanked: !isBuiltIn && info.query == nil,
        entries: shown, cover: shownCover, newestFirst: byAge.reversed().compactMap { indices[$0.movie] }))
  }
}

extension SiteContent.Film {
  /// Whether the film has anything to share. An unmatched file does not count, since it may be a private video.
  fileprivate var hasExtras: Bool {
    let isOwned = copies.contains { $0.format != Copy.fileFormat || row.id.tmdbID != nil }
    return row.rating != nil || row.isLiked || note != nil || !viewings.isEmpty || isOwned
  }
}
