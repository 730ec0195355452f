import MovieSwiftCore
import MoviesCatalog

/// Where a page's content comes from.
enum Source: Equatable, Sendable {
  case list(ListInfo)
  case owned, diary, tags, stats, matches, unconfirmed, pick, recommended, discover, fanClub, search
  case shelf(TMDBChart)
  case film(Film)
  case cast(Film)
  case similar(Film)
  case series(Film)
  case reviews(Film)
  case offers(Film)
  case person(id: Int, name: String)
  /// The TMDB films that a local film might be.
  case candidates(Film, [MovieID])
  /// A search for the film that an unconfirmed row really is.
  case correction(UnconfirmedMatch)

  var list: ListInfo? { if case .list(let list) = self { list } else { nil } }
  var isPerson: Bool { if case .person = self { true } else { false } }

  var title: String {
    switch self {
    case .list(let list): list.title
    case .owned: "Shelf"
    case .diary: "Diary"
    case .tags: "Tags"
    case .stats: "Stats"
    case .matches: "To match"
    case .unconfirmed: "Unconfirmed"
    case .pick: "Pick one"
    case .recommended: "For you"
    case .discover: "Discover"
    case .fanClub: "Fan club"
    case .search: "Search"
    case .shelf(let chart): chart.title
    case .film(let film): film.label
    case .cast: "Cast"
    case .similar: "Similar"
    case .series: "Series"
    case .reviews: "Reviews"
    case .offers: "Where to watch"
    case .person(_, let name): name
    case .candidates(let film, _): "Which is \(film.label)?"
    case .correction(let match): "Which is \(match.rowLabel)?"
    }
  }

  /// Whether the page can be read without the network.
  var isLocal: Bool { list != nil || [.owned, .diary, .tags, .stats, .unconfirmed, .pick, .search].contains(self) }

  /// Whether the page's films are chosen at random, and so must not be chosen again when the collection changes.
  var isDealt: Bool { self == .discover || self == .pick }

  var showsPoster: Bool {
    switch self {
    case .stats, .reviews, .offers: false
    default: true
    }
  }

  /// Compares lists by id, so that a renamed list is still the same source.
  func isSame(as other: Source?) -> Bool {
    guard let list else { return self == other }
    return list.id == other?.list?.id
  }
}
