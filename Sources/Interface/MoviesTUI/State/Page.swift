import MovieSwiftCore
import MoviesCatalog
import MoviesCollection
import Platform

/// Where a page's content comes from.
enum Source: Equatable, Sendable {
  case list(ListInfo)
  case diary, stats, matches, discover, fanClub, search
  case shelf(Shelf)
  case film(Film)
  case cast(Film)
  case similar(Film)
  case series(Film)
  case reviews(Film)
  case person(id: Int, name: String)
  /// What a local film might be.
  case candidates(Film, [MovieID])

  var list: ListInfo? { if case .list(let list) = self { list } else { nil } }

  var title: String {
    switch self {
    case .list(let list):
      BuiltInList(named: list.name) == nil ? list.name : list.name.prefix(1).uppercased() + list.name.dropFirst()
    case .diary: "Diary"
    case .stats: "Stats"
    case .matches: "To match"
    case .discover: "Discover"
    case .fanClub: "Fan club"
    case .search: "Search"
    case .shelf(let shelf): shelf.title
    case .film(let film): film.label
    case .cast: "Cast"
    case .similar: "Similar"
    case .series: "Series"
    case .reviews: "Reviews"
    case .person(_, let name): name
    case .candidates(let film, _): "Which is \(film.label)?"
    }
  }

  /// Whether reading it never needs the network.
  var isLocal: Bool { list != nil || [.diary, .stats, .search].contains(self) }

  /// A list is the same list after a rename.
  func isSame(as other: Source?) -> Bool {
    guard let list else { return self == other }
    return list.id == other?.list?.id
  }
}

/// What a page shows. Most have only films.
struct Content: Equatable, Sendable {
  struct Credit: Equatable, Sendable {
    let person: Int
    let name: String
    let role: String
  }

  var films: [FilmRow] = []
  /// In the diary, one for each of `films`.
  var viewings: [Viewing] = []
  /// In the review of matches, one for each of `films`.
  var candidates: [[MovieID]] = []
  var people: [Credit] = []
  var person: PersonProfile?
  var reviews: [MovieExtras.Review] = []
  var stats: Stats?
  var deck: Deck?
  /// Said beside the title.
  var summary: String = ""
}

/// One step of the way in, with the user's place on it, which going back restores.
struct Page: Equatable, Sendable {
  /// A selected row. The diary can have several rows of one film.
  struct Tick: Equatable, Sendable {
    let film: Film
    let viewing: Viewing.ID?

    func isSame(as other: Tick?) -> Bool { film.id == other?.film.id && viewing == other?.viewing }
  }

  /// How many more of a shelf are asked for when its end comes near.
  static let stride: Int = 60

  var source: Source
  var filter: String = ""
  var order: Ordering = Ordering()
  var limit: Int = Page.stride
  var content: Loadable<PageRequest, Content> = Loadable()
  /// A search's results at TMDB. Those that are not among its local ones are shown `ahead` of them or `behind`.
  var remote: Loadable<PageRequest, [FilmRow]> = Loadable()
  private var ahead: [FilmRow] = []
  private var behind: [FilmRow] = []
  var cursor: Int = 0
  /// The first row on show, or for text the first line.
  var offset: Int = 0
  var ticked: [Tick] = []

  init(_ source: Source) { self.source = source }

  var isText: Bool {
    switch source {
    case .stats, .film, .reviews, .discover: true
    default: false
    }
  }

  var isPeople: Bool { if case .cast = source { true } else { source == .fanClub } }
  var isFilmTable: Bool { !isText && !isPeople }
  var localCount: Int { isPeople ? content.value?.people.count ?? 0 : content.value?.films.count ?? 0 }
  var count: Int { ahead.count + localCount + behind.count }
  var viewing: Viewing? { content.value?.viewings[safe: cursor] }
  var tickedFilms: [Film] { ticked.map(\.film).uniqued(by: \.id) }

  func row(_ index: Int) -> FilmRow? {
    ahead[safe: index] ?? content.value?.films[safe: index - ahead.count]
      ?? behind[safe: index - ahead.count - localCount]
  }

  func isRemote(_ index: Int) -> Bool { !(0..<localCount).contains(index - ahead.count) }

  func tick(_ index: Int) -> Tick? {
    row(index).map { Tick(film: $0.film, viewing: content.value?.viewings[safe: index]?.id) }
  }

  func isTicked(_ index: Int) -> Bool {
    let row = tick(index)
    return ticked.contains { $0.isSame(as: row) }
  }

  /// The film in front of the user.
  var film: Film? {
    switch source {
    case .film(let film), .reviews(let film): film
    case .discover: content.value?.deck?.current?.film
    default: row(cursor)?.film
    }
  }

  var person: Content.Credit? {
    if case .person(let id, let name) = source { return Content.Credit(person: id, name: name, role: "") }
    return content.value?.people[safe: cursor]
  }

  /// Whether its films can be moved and taken off.
  var ownList: ListInfo? {
    guard let list = source.list, list.query == nil else { return nil }
    return list
  }

  /// Makes a change to the rows, with the cursor staying on its film or viewing wherever that goes.
  mutating func keepingPlace(_ change: (inout Page) -> Void) {
    let film = row(cursor)?.id
    let viewing = viewing?.id
    change(&self)
    placeRemoteRows()
    if let viewing {
      cursor = content.value?.viewings.firstIndex { $0.id == viewing } ?? cursor
    } else if let film, row(cursor)?.id != film {
      cursor = (0..<count).first { index in row(index)?.id == film } ?? cursor
    }
  }

  mutating func dropRemoteRows() {
    remote = Loadable()
    ahead = []
    behind = []
  }

  /// The film of just that title goes ahead of a collection's many that only mention the words.
  private mutating func placeRemoteRows() {
    guard let found = remote.value else {
      ahead = []
      behind = []
      return
    }
    let local = content.value?.films ?? []
    let localIDs = Set(local.map(\.id))
    let onlyRemote = found.filter { film in !localIDs.contains(film.id) }

    let typedTitle = Folding.key(filter)
    func hasTypedTitle(_ film: FilmRow) -> Bool { Folding.key(film.title) == typedTitle }
    let isFirstAlready = local.first.map(hasTypedTitle) ?? false
    let isSorted = order != Ordering()
    ahead = isFirstAlready || isSorted ? [] : onlyRemote.filter(hasTypedTitle)
    behind = onlyRemote.filter { film in !ahead.contains(film) }
  }
}
