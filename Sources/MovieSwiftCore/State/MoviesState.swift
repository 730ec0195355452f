import Platform

/// All that the program knows, as one value. Only `moviesStateReducer` changes it.
public struct MoviesState: Equatable, Sendable {
  /// The films in hand, not the whole cache: nothing follows from a film's absence here.
  public package(set) var movies: [MovieID: Movie] = [:]
  /// Every film on a list has one. It holds the film's rating, note and viewings.
  public package(set) var records: [MovieID: FilmRecord] = [:]
  public package(set) var customLists: [CustomList.ID: CustomList] = [:]
  public package(set) var wishlist: ListContents = ListContents()
  public package(set) var seen: ListContents = ListContents()
  public package(set) var liked: ListContents = ListContents()
  /// By the person's id.
  package var fanClub: [Int: Person] = [:]
  /// By caseless name.
  package var filters: [String: DiscoverFilter] = [:]
  /// The film that each linked local film became, so that its id keeps working.
  package var aliases: [MovieID: MovieID] = [:]
  /// What each import said of each film, so that a later one applies only what changed.
  package var importedFilms: [String: ImportedFilm] = [:]
  package var importSources: [String: ImportSource] = [:]
  package var sync: [String: SyncState] = [:]
  /// The pages in hand, by request.
  package var pages: [String: CachedPage] = [:]

  public init() {}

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

  /// The user's own data, without what is only cached.
  package var withoutCache: MoviesState {
    var state = self
    state.movies = [:]
    state.pages = [:]
    return state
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
