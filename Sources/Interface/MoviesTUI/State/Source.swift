import MovieSwiftCore
import MoviesCatalog

/// Where a page's content comes from.
enum Source: Equatable, Sendable {
  case list(ListInfo)
  case home, owned, diary, tags, company, goals, stats, pick, recommended, discover, fanClub, search
  case toCheck, unmatched, ownFilms
  case chart(TMDBChart)
  case film(Film)
  case cast(Film)
  case similar(Film)
  case series(Film)
  case reviews(Film)
  case offers(Film)
  /// The user's own reviews of a film, or just one diary entry.
  case ownReviews(Film, only: Viewing.ID?)
  /// The films that count towards the goal of this name.
  case goal(String)
  /// The films that come out of comparing tastes with the kept friend of this name.
  case friend(String)
  case person(id: Int, name: String)
  /// The TMDB films that a local film might be.
  case candidates(Film, [MovieID])
  /// A search for the film that an unconfirmed row really is.
  case correction(UnconfirmedMatch)

  static let chartsTitle: String = "TMDB's charts"
  static let charts: [Source] = TMDBChart.allCases.map(Source.chart)

  var list: ListInfo? { if case .list(let list) = self { list } else { nil } }
  var isOwnReviews: Bool { if case .ownReviews = self { true } else { false } }
  var isFriend: Bool { if case .friend = self { true } else { false } }
  var isChart: Bool { if case .chart = self { true } else { false } }
  var isPerson: Bool { if case .person = self { true } else { false } }

  var title: String {
    switch self {
    case .list(let list): list.title
    case .home: "Home"
    case .owned: "Shelf"
    case .diary: "Diary"
    case .tags: "Tags"
    case .company: "Company"
    case .goals: "Goals"
    case .stats: "Stats"
    case .toCheck: "To check"
    case .unmatched: "Not matched yet"
    case .ownFilms: "Your own films"
    case .pick: "Pick one"
    case .recommended: "For you"
    case .discover: "Discover"
    case .fanClub: "Fan club"
    case .search: "Search"
    case .chart(let chart): "\(Self.chartsTitle): \(chart.title)"
    case .film(let film): film.label
    case .cast: "Cast"
    case .similar: "Similar"
    case .series: "Series"
    case .reviews: "TMDB's reviews"
    case .ownReviews(_, let viewing): viewing == nil ? "Your reviews" : "Your review"
    case .goal(let name): name
    case .friend(let name): "You and " + name
    case .offers: "Where to watch"
    case .person(_, let name): name
    case .candidates(let film, _): "Which is \(film.label)?"
    case .correction(let match): "Which is \(match.rowLabel)?"
    }
  }

  /// Whether the page can be read without the network.
  var isLocal: Bool {
    switch self {
    case .list, .owned, .diary, .tags, .company, .goals, .goal, .friend, .ownReviews: true
    case .home, .stats, .toCheck, .ownFilms, .pick, .search: true
    default: false
    }
  }

  /// Whether the page's films are chosen at random, and so must not be chosen again when the collection changes.
  var isDealt: Bool { self == .discover || self == .pick }

  var showsPoster: Bool {
    switch self {
    case .stats, .reviews, .ownReviews, .offers: false
    default: true
    }
  }

  /// Compares lists by id, so that a renamed list is still the same source.
  func isSame(as other: Source?) -> Bool {
    guard let list else { return self == other }
    return list.id == other?.list?.id
  }

  /// Whether the side bar has one row for both, as it has for all of TMDB's charts.
  func sharesRow(with other: Source?) -> Bool { isChart ? other?.isChart == true : isSame(as: other) }
}
