import Platform

/// All that the program knows, as one value. Only `moviesStateReducer` changes it.
public struct MoviesState: Equatable, Sendable {
  /// The films in hand, not the whole cache: nothing follows from a film's absence here.
  public package(set) var movies: [MovieID: Movie] = [:]
  /// Every film on a list has one. It holds the film's rating, note and viewings.
  public package(set) var records: [MovieID: FilmRecord] = [:]
  /// The lists that the user made, smart ones too.
  public package(set) var customLists: [CustomList.ID: CustomList] = [:]
  /// Films to see.
  public package(set) var wishlist: ListContents = ListContents()
  /// Every film with a viewing is among them.
  public package(set) var seen: ListContents = ListContents()
  /// The user's favourites.
  public package(set) var liked: ListContents = ListContents()
  /// By the person's id.
  package var fanClub: [Int: Person] = [:]
  /// By caseless name.
  package var filters: [String: DiscoverFilter] = [:]
  /// The film that each linked local film became, so that its id keeps working.
  package var aliases: [MovieID: MovieID] = [:]
  /// Which film each row of a source was taken to be, by `RowKey`.
  package var matchDecisions: [String: MatchDecision] = [:]
  /// What each row last said, and what came of it here, by `RowKey`. With it a source's next word changes only what
  /// changed there.
  package var provenance: [String: Provenance] = [:]
  package var importSources: [String: ImportSource] = [:]
  package var copies: [Copy.ID: Copy] = [:]
  /// By the copy's id.
  package var copyFiles: [Copy.ID: CopyFiles] = [:]
  /// By path, with the day of the first scan.
  package var scanFolders: [String: CalendarDate] = [:]
  package var sync: [String: SyncState] = [:]

  /// An empty collection.
  public init() {}

  /// Case, and spaces around the name, don't matter.
  public func customList(named name: String) -> CustomList? {
    let key = Folding.caseless(name)
    return customLists.values.first { Folding.caseless($0.name) == key }
  }

  /// Nil for a custom list that does not exist. Setting one does not create it.
  package subscript(list: ListID) -> ListContents? {
    get {
      switch list {
      case .builtIn(let list): self[keyPath: list.keyPath]
      case .custom(let id): customLists[id]?.contents
      }
    }
    set {
      switch list {
      case .builtIn(let list): self[keyPath: list.keyPath] = newValue ?? ListContents()
      case .custom(let id): customLists[id]?.contents = newValue ?? ListContents()
      }
    }
  }

  package var listIDs: [ListID] {
    BuiltInList.allCases.map(ListID.builtIn) + customLists.keys.sorted().map(ListID.custom)
  }

  /// The films that are on a list, owned, rated or in the diary.
  var collectionSize: Int {
    let listed = Set(listIDs.flatMap { self[$0]?.movies ?? [] } + filmsWithBelongings)
    let unlisted = records.values.filter { !listed.contains($0.film.id) }
    return listed.count + unlisted.count { $0.rating != nil || !$0.viewings.isEmpty }
  }
}

extension BuiltInList {
  var keyPath: any WritableKeyPath<MoviesState, ListContents> & Sendable {
    switch self {
    case .wishlist: \.wishlist
    case .seen: \.seen
    case .liked: \.liked
    }
  }
}
