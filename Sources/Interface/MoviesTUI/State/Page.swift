import MovieSwiftCore
import MoviesCatalog
import MoviesCollection
import Platform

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
  /// Among the unconfirmed, one for each of `films`.
  var unconfirmed: [UnconfirmedMatch] = []
  var people: [Credit] = []
  var tags: [TagCount] = []
  var person: PersonProfile?
  var offers: [MovieExtras.Offer]?
  var reviews: [MovieExtras.Review] = []
  var stats: Stats?
  var deck: Deck?
  /// Said beside the title.
  var summary: String = ""
}

/// What a search finds beyond the collection's own rows.
struct Findings: Equatable, Sendable {
  var films: [FilmRow] = []
  /// The film that the words were probably meant for, where they are not its title.
  var guess: FilmRow?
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
  /// Of a person's work. Nil for all of it.
  var role: String?
  var limit: Int = Page.stride
  var content: Loadable<PageRequest, Content> = Loadable()
  /// A search's results at TMDB. Those that are not among its local ones are shown `ahead` of them or `behind`.
  var remote: Loadable<PageRequest, Findings> = Loadable()
  private var ahead: [FilmRow] = []
  private var behind: [FilmRow] = []
  /// Where a guess that was shown ahead stands among the local rows, which leave it out.
  private var promoted: Int?
  var cursor: Int = 0
  /// The first row on show, or for text the first line.
  var offset: Int = 0
  var ticked: [Tick] = []

  init(_ source: Source) { self.source = source }

  var isText: Bool {
    switch source {
    case .stats, .film, .reviews, .offers, .discover, .pick: true
    default: false
    }
  }

  var isPeople: Bool { if case .cast = source { true } else { source == .fanClub } }
  var isFilmTable: Bool { !isText && !isPeople && source != .tags }
  var count: Int { ahead.count + localCount + behind.count }
  var viewing: Viewing? { content.value?.viewings[safe: cursor] }
  var unconfirmed: UnconfirmedMatch? { content.value?.unconfirmed[safe: cursor] }
  var tag: TagCount? { content.value?.tags[safe: cursor] }
  var tickedFilms: [Film] { ticked.map(\.film).uniqued(by: \.id) }
  var showsReasons: Bool { isFilmTable && (source == .recommended || order.key == .taste) }
  var showsListAsKept: Bool { ownList != nil && order == Ordering() && filter.isEmpty }

  var localCount: Int {
    guard let content = content.value else { return 0 }
    if isPeople { return content.people.count }
    return source == .tags ? content.tags.count : content.films.count - (promoted == nil ? 0 : 1)
  }

  func row(_ index: Int) -> FilmRow? {
    let local = index - ahead.count
    guard (0..<localCount).contains(local) else { return ahead[safe: index] ?? behind[safe: local - localCount] }
    return content.value?.films[safe: local >= promoted ?? .max ? local + 1 : local]
  }

  func isRemote(_ index: Int) -> Bool { !(0..<localCount).contains(index - ahead.count) }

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

  /// The film in front of the user.
  var film: Film? {
    switch source {
    case .film(let film), .reviews(let film), .offers(let film): film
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
    placeRemoteRows()
  }

  /// The film of just that title goes ahead of a collection's many that only mention the words. So does a guess that
  /// is in the collection.
  private mutating func placeRemoteRows() {
    ahead = []
    behind = []
    promoted = nil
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
      ahead = onlyRemote.filter(hasTypedTitle)
      if let guess = found.guess, guess.isCollected || local.isEmpty {
        promoted = local.firstIndex { film in film.id == guess.id }
        ahead.insert(guess, at: 0)
      }
    }
    behind = onlyRemote.filter { film in !ahead.contains(film) }
  }
}
