import MovieSwiftCore

struct Sidebar: Equatable, Sendable {
  struct Entry: Equatable, Sendable {
    /// Nil for a heading.
    let source: Source?
    let title: String
    var count: Int?
  }

  var lists: [ListInfo] = BuiltInList.allCases.map(ListInfo.init)
  var counts: [ListID: Int] = [:]
  var unmatched: Int = 0
  /// Nil until it is known.
  var isCollectionEmpty: Bool?

  var entries: [Entry] {
    func group(_ title: String, _ sources: [Source]) -> [Entry] {
      sources.isEmpty
        ? []
        : [Entry(source: nil, title: title)]
          + sources.map { source in
            Entry(
              source: source, title: source.title,
              count: source == .matches ? unmatched : source.list.flatMap { counts[$0.id] })
          }
    }
    let (builtIn, custom) = (lists.prefix(3).map(Source.list), lists.dropFirst(3))
    let own: [Source] = [builtIn[0], .diary, builtIn[1], builtIn[2], .stats] + (unmatched > 0 ? [.matches] : [])
    return group("Yours", own)
      + group("Lists", custom.filter { $0.query == nil }.map(Source.list))
      + group("Smart lists", custom.filter { $0.query != nil }.map(Source.list))
      + group("TMDB", [.discover, .fanClub] + Shelf.allCases.map(Source.shelf))
  }
}
