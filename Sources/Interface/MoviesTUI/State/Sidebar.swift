import MovieSwiftCore
import MoviesCatalog

/// The lists and counts that the left pane shows.
struct Sidebar: Equatable, Sendable {
  struct Entry: Equatable, Sendable {
    /// The page that the entry opens, or nil if the entry is a heading.
    let source: Source?
    let title: String
    var count: Int?
  }

  var lists: [ListInfo] = BuiltInList.allCases.map(ListInfo.init)
  var counts: [ListID: Int] = [:]
  var owned: Int = 0
  /// How many matches the user can settle. Counting them is slow, so this arrives apart from the rest.
  var toCheck: Int = 0
  var goals: Int = 0
  /// Whether the user has watched with anyone, or keeps a friend's export.
  var hasCompany: Bool = false

  var customLists: [ListInfo] { Array(lists.dropFirst(BuiltInList.allCases.count)) }

  var entries: [Entry] {
    var own = lists.prefix(BuiltInList.allCases.count).map(Source.list)
    own.insert(.diary, at: 1)
    if owned > 0 { own.append(.owned) }
    own.append(.tags)
    if hasCompany { own.append(.company) }
    if goals > 0 { own.append(.goals) }
    own.append(.stats)
    if toCheck > 0 { own.append(.toCheck) }
    let plainLists = customLists.filter { $0.query == nil }.map(Source.list)
    let smartLists = customLists.filter { $0.query != nil }.map(Source.list)
    let home = Entry(source: .home, title: Source.home.title)
    let charts = Entry(source: .chart(.popular), title: Source.chartsTitle)
    return [home] + group("Yours", own) + group("Tonight", [.pick, .recommended]) + group("Lists", plainLists)
      + group("Smart lists", smartLists) + group("TMDB", [.discover, .fanClub]) + [charts]
  }

  /// The pages that can be gone to by name, which include some that have no row.
  var places: [Source] {
    let rows = entries.compactMap(\.source)
    let others = Source.charts + [.goals, .toCheck, .unmatched, .ownFilms]
    return rows + others.filter { source in !rows.contains(source) }
  }

  private func group(_ title: String, _ sources: [Source]) -> [Entry] {
    guard !sources.isEmpty else { return [] }
    let heading = Entry(source: nil, title: title)
    return [heading] + sources.map { source in Entry(source: source, title: source.title, count: count(of: source)) }
  }

  private func count(of source: Source) -> Int? {
    switch source {
    case .owned: owned
    case .goals: goals
    case .toCheck: toCheck
    case .list(let list): counts[list.id]
    default: nil
    }
  }
}
