import MovieSwiftCore
import MoviesCatalog
import MoviesCollection
import Platform

/// The data that a page shows. Most pages fill in only `films`.
struct Content: Equatable, Sendable {
  struct Credit: Equatable, Sendable {
    let person: Int
    let name: String
    let role: String
  }

  /// Someone whom the user has watched with, or whose export they keep, or both.
  struct Companion: Equatable, Sendable {
    let name: String
    let viewings: Int
    /// The name that their export is kept under, if one is.
    let friendName: String?
  }

  var films: [FilmRow] = []
  /// On a page of diary entries, this holds the viewing for each of `films`.
  var viewings: [Viewing] = []
  /// The films at TMDB that each film which is not matched yet might be.
  var candidates: [MovieID: [MovieID]] = [:]
  /// On the "To check" page, this holds the match for each of the first `films`. The rest have `candidates`.
  var unconfirmed: [UnconfirmedMatch] = []
  var people: [Credit] = []
  var tags: [TagCount] = []
  var companions: [Companion] = []
  var goals: [GoalProgress] = []
  /// On the page of one goal, this is that goal.
  var goal: GoalProgress?
  /// Sentences that stand above the rows.
  var preface: String = ""
  var person: PersonProfile?
  var offers: [MovieExtras.Offer]?
  var reviews: [MovieExtras.Review] = []
  var stats: Stats?
  var deck: Deck?
  var home: HomeContent?
  /// The facets that the page can be narrowed to.
  var facets: [Facet] = []
  /// Whether the page is a list that has a blurb on any of its films.
  var hasBlurbs: Bool = false
  /// A few words shown beside the page's title.
  var summary: String = ""
}

/// What a search finds beyond the collection's own rows.
struct Findings: Equatable, Sendable {
  var films: [FilmRow] = []
  /// The film that the search text probably meant, when the text is not its title.
  var guess: FilmRow?
}

/// One page in the browser's history, with the cursor and filter that going back restores.
struct Page: Equatable, Sendable {
  /// A selected row. It names the viewing too, because the diary can have several rows for one film.
  struct Tick: Equatable, Sendable {
    let film: Film
    let viewing: Viewing.ID?

    func isSame(as other: Tick?) -> Bool { film.id == other?.film.id && viewing == other?.viewing }
  }

  /// How many more films of a TMDB chart are requested when the cursor nears its end.
  static let stride: Int = 60

  var source: Source
  var filter: String = ""
  var order: Ordering = Ordering()
  var facet: Facet?
  var showsSpoilers: Bool = false
  var limit: Int = Page.stride
  var content: Loadable<PageRequest, Content> = Loadable()
  /// A search's results from TMDB. Those not found locally are shown before or after the local rows.
  var remote: Loadable<PageRequest, Findings> = Loadable()
  private var leadingRows: [FilmRow] = []
  private var trailingRows: [FilmRow] = []
  /// The guess's index in `content.films`, if it was moved to `leadingRows`. The local rows skip that index.
  private var promotedIndex: Int?
  var cursor: Int = 0
  /// The index of the first visible row, or of the first visible line on Home or a page of text.
  var offset: Int = 0
  var ticked: [Tick] = []

  init(_ source: Source) { self.source = source }

  var isText: Bool {
    switch source {
    case .stats, .film, .reviews, .ownReviews, .offers, .discover, .pick: true
    default: false
    }
  }

  /// Whether the page can be read without the network. A pick with a friend may have to fetch their films.
  var isLocal: Bool { source.isLocal && facet?.friend == nil }
  var isPeople: Bool { if case .cast = source { true } else { source == .fanClub } }
  var isFilmTable: Bool { !isText && !isPeople && ![.home, .tags, .company, .goals].contains(source) }
  var canShowDetails: Bool { isFilmTable || (source == .home && count > 0) }
  var count: Int { leadingRows.count + localCount + trailingRows.count }
  var home: HomeContent? { content.value?.home }
  var homeRow: HomeContent.Row? { home?.rows[safe: cursor] }
  var viewing: Viewing? { homeRow?.viewing ?? content.value?.viewings[safe: cursor] }
  var candidates: [MovieID]? { row(cursor).flatMap { film in content.value?.candidates[film.id] } }
  var unconfirmed: UnconfirmedMatch? { content.value?.unconfirmed[safe: cursor] }
  var tag: TagCount? { content.value?.tags[safe: cursor] }
  var companion: Content.Companion? { content.value?.companions[safe: cursor] }
  var goal: GoalProgress? { homeRow?.goal ?? content.value?.goals[safe: cursor] }
  var tickedFilms: [Film] { ticked.map(\.film).uniqued(by: \.id) }
  var showsReasons: Bool { isFilmTable && (source == .recommended || order.key == .taste) }
  /// Whether the lines under the rows are kept for the reason or the blurb of the film under the cursor.
  var showsCaption: Bool { showsReasons || content.value?.hasBlurbs == true }
  /// Whether the rows are an editable list in its saved order, with no sort or filter.
  var showsListAsKept: Bool { ownList != nil && order == Ordering() && filter.isEmpty }

  var localCount: Int {
    guard let content = content.value else { return 0 }
    switch source {
    case .home: return content.home?.rows.count ?? 0
    case .cast, .fanClub: return content.people.count
    case .tags: return content.tags.count
    case .company: return content.companions.count
    case .goals: return content.goals.count
    default: return content.films.count - (promotedIndex == nil ? 0 : 1)
    }
  }

  func row(_ index: Int) -> FilmRow? {
    if let home { return home.rows[safe: index]?.film }
    let localIndex = index - leadingRows.count
    guard (0..<localCount).contains(localIndex) else {
      return leadingRows[safe: index] ?? trailingRows[safe: localIndex - localCount]
    }
    let isPastPromoted = localIndex >= promotedIndex ?? .max
    return content.value?.films[safe: isPastPromoted ? localIndex + 1 : localIndex]
  }

  func isRemote(_ index: Int) -> Bool { !(0..<localCount).contains(index - leadingRows.count) }

  func isGuess(_ index: Int) -> Bool {
    guard let guess = remote.value?.guess else { return false }
    return row(index)?.id == guess.id
  }

  func tick(_ index: Int) -> Tick? {
    row(index).map { Tick(film: $0.film, viewing: content.value?.viewings[safe: index]?.id) }
  }

  func isTicked(_ index: Int) -> Bool {
    let row = tick(index)
    return ticked.contains { $0.isSame(as: row) }
  }

  /// The film that the page is about, or else the one under the cursor.
  var film: Film? {
    switch source {
    case .film(let film), .reviews(let film), .ownReviews(let film, _), .offers(let film): film
    case .discover: content.value?.deck?.current?.film
    default: row(cursor)?.film
    }
  }

  var person: Content.Credit? {
    if case .person(let id, let name) = source { return Content.Credit(person: id, name: name, role: "") }
    return content.value?.people[safe: cursor]
  }

  /// The page's list, if its films can be moved and removed. A smart list's films cannot.
  var ownList: ListInfo? {
    guard let list = source.list, list.query == nil else { return nil }
    return list
  }

  /// The page's list, if it is one that the user made and fills by hand. Such a list is a ranking, and has blurbs.
  var rankedList: ListInfo? {
    guard let list = ownList, case .custom = list.id else { return nil }
    return list
  }

  /// Whether the films are chosen or sorted by their length.
  var isAboutLength: Bool {
    let queries = [filter, source.list?.query ?? ""].compactMap { text in try? Query(text) }
    return order.key == .runtime || queries.contains(where: \.asksAboutLength)
  }

  /// Applies a change to the rows, and keeps the cursor on the same film or viewing wherever that moves.
  mutating func keepingPlace(_ change: (inout Page) -> Void) {
    let film = row(cursor)?.id
    let viewing = viewing?.id
    let homeRow = homeRow
    change(&self)
    placeRemoteRows()
    if let homeRow {
      cursor = home?.rows.firstIndex(where: homeRow.isSame) ?? cursor
    } else if let viewing {
      cursor = content.value?.viewings.firstIndex { $0.id == viewing } ?? cursor
    } else if let film, row(cursor)?.id != film {
      cursor = (0..<count).first { index in row(index)?.id == film } ?? cursor
    }
  }

  mutating func dropRemoteRows() {
    remote = Loadable()
    placeRemoteRows()
  }

  /// Splits TMDB's results around the local rows. An exact title goes first, ahead of local films that only mention the
  /// words, and so does a guess that is in the collection.
  private mutating func placeRemoteRows() {
    leadingRows = []
    trailingRows = []
    promotedIndex = nil
    guard let found = remote.value else { return }
    let local = content.value?.films ?? []
    let localIDs = Set(local.map(\.id))
    let onlyRemote = ([found.guess].compactMap { $0 } + found.films).uniqued(by: \.id).filter { film in
      !localIDs.contains(film.id)
    }

    let typedTitle = Folding.key(filter)
    func hasTypedTitle(_ film: FilmRow) -> Bool { Folding.key(film.title) == typedTitle }
    let isFirstAlready = local.first.map(hasTypedTitle) ?? false
    let isSorted = order != Ordering()
    if !isFirstAlready, !isSorted {
      leadingRows = onlyRemote.filter(hasTypedTitle)
      if let guess = found.guess, guess.isCollected || local.isEmpty {
        promotedIndex = local.firstIndex { film in film.id == guess.id }
        leadingRows.insert(guess, at: 0)
      }
    }
    trailingRows = onlyRemote.filter { film in !leadingRows.contains(film) }
  }
}
