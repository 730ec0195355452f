import MovieSwiftCore
import Platform
import TerminalKit

/// All that the browser shows. The collection itself stays in the library: this holds only what was read from it.
struct BrowserState: Equatable, Sendable {
  enum Focus { case sidebar, page }
  enum Exit { case quit, suspend }

  struct Status: Equatable, Sendable {
    let text: String
    var isError: Bool = false
  }

  var size: Size

  var region: String = "US"
  var drawsPictures: Bool = true

  var focus: Focus = .page
  var sidebar: Sidebar = Sidebar()
  /// The way here. The last is on show, and there is always one.
  var pages: [Page] = [Page(.list(ListInfo(.wishlist)))]
  var showsWall: Bool = false
  var detail: Loadable<DetailRequest, FilmProfile> = Loadable()
  var pictures: Pictures = Pictures()
  var overlay: Overlay?
  var status: Status?

  /// Changes to the collection that keys have asked for, done one at a time.
  var jobs: [Job] = []
  var lastJobID: Int = 0
  /// Rises whenever the collection changes, here or in another process, so that all on show is read again.
  var revision: Int = 0
  /// Rises when the user asks to try again.
  var attempt: Int = 0
  var exit: Exit?

  var page: Page {
    get { pages[pages.count - 1] }
    _modify { yield &pages[pages.count - 1] }
  }

  /// The films that a key acts on: those selected, or else the one under the cursor.
  var targets: [Film] { page.ticked.nonEmpty ?? page.film.map { [$0] } ?? [] }

  var isWall: Bool { showsWall && page.isFilmTable && drawsPictures }
}

/// Something that is fetched, with the request that it answers, so that a stale answer can be told from a fresh one.
struct Loadable<Request: Equatable & Sendable, Value: Equatable & Sendable>: Equatable, Sendable {
  enum Phase: Equatable {
    case idle, loading
    case failed(Problem)
    case loaded
  }

  private(set) var answered: Request?
  /// The last good answer, which stays on show while a newer one is on its way.
  var value: Value?
  private(set) var failure: Problem?
  /// Why the answer came from the cache.
  private(set) var offlineNote: String?

  func phase(of request: Request?) -> Phase {
    request == nil ? .idle : request != answered ? .loading : failure.map(Phase.failed) ?? .loaded
  }

  mutating func receive(_ answer: Answer<Value>, to request: Request) {
    answered = request
    failure = answer.result.problem
    value = (try? answer.result.get()) ?? value
    if !answer.isRefresh { offlineNote = answer.offlineNote }
  }
}

struct Answer<Value: Sendable>: Sendable {
  var result: Result<Value, Problem>
  var offlineNote: String?
  /// Read again only because the collection changed, without asking TMDB.
  var isRefresh: Bool = false
}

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

/// Drawn posters. The oldest are let go, so that memory stays flat however far the user scrolls.
struct Pictures: Equatable, Sendable {
  struct Key: Hashable, Sendable {
    let path: String
    let size: Size
  }

  private static let spare: Int = 32

  /// Empty for one that is missing or broken.
  private(set) var lines: [Key: [Line]] = [:]
  private var order: [Key] = []

  subscript(path: String?, size: Size) -> [Line]? { path.flatMap { lines[Key(path: $0, size: size)] }?.nonEmpty }

  mutating func add(_ picture: [Line], for key: Key, keeping visible: [Key]) {
    if lines.updateValue(picture, forKey: key) == nil { order.append(key) }
    for old in order.filter({ !visible.contains($0) }).dropLast(Self.spare) { lines[old] = nil }
    order.removeAll { lines[$0] == nil }
  }

  mutating func forgetFailures() {
    lines = lines.filter { !$0.value.isEmpty }
    order.removeAll { lines[$0] == nil }
  }
}
