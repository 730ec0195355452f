import Platform

/// All that the program knows, as one value. Only `moviesStateReducer` changes it.
public struct MoviesState: Equatable, Sendable {
  /// The cached films that are loaded. This is not the whole cache, so a film's absence here means nothing.
  public package(set) var movies: [MovieID: Movie] = [:]
  /// The record of each film, with its rating, note and viewings. Every film on a list has one.
  public package(set) var records: [MovieID: FilmRecord] = [:]
  /// The lists that the user made, smart ones too.
  public package(set) var customLists: [CustomList.ID: CustomList] = [:]
  /// Films to see.
  public package(set) var wishlist: ListContents = ListContents()
  /// The films that the user has seen. Every film with a viewing is among them.
  public package(set) var seen: ListContents = ListContents()
  /// The user's favourites.
  public package(set) var liked: ListContents = ListContents()
  /// The people whom the user follows, by id.
  package var fanClub: [Int: Person] = [:]
  /// The saved filters for `discover`, by caseless name.
  package var filters: [String: DiscoverFilter] = [:]
  /// The film that each linked local film became, so that its id keeps working.
  package var aliases: [MovieID: MovieID] = [:]
  /// Which film each row of a source was taken to be, by `RowKey`.
  package var matchDecisions: [String: MatchDecision] = [:]
  /// What each row last said, and what came of it here, by `RowKey`. With this, a later import changes only what
  /// changed at the source.
  package var provenance: [String: Provenance] = [:]
  package var importSources: [String: ImportSource] = [:]
  package var copies: [Copy.ID: Copy] = [:]
  /// Each copy's files on this machine, by the copy's id.
  package var copyFiles: [Copy.ID: CopyFiles] = [:]
  /// The day on which each folder was first scanned, by its path.
  package var scanFolders: [String: CalendarDate] = [:]
  /// What the user has said of films that TMDB lacks, one fact to a row.
  package var ownFacts: [String: OwnFact] = [:]
  /// What friends' exports say, by caseless name.
  package var friends: [String: Friend] = [:]
  /// The goals, by caseless name.
  package var goals: [String: Goal] = [:]
  package var sync: [String: SyncState] = [:]

  /// An empty collection.
  public init() {}

  /// Finds a list by name, ignoring case and the spaces around the name.
  public func customList(named name: String) -> CustomList? {
    let key = Folding.caseless(name)
    return customLists.values.first { Folding.caseless($0.name) == key }
  }

  /// The contents are nil for a custom list that does not exist. Setting them does not create the list.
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

  /// The number of films that are on a list, owned, rated or in the diary.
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
