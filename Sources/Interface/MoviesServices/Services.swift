import AccountSync
import FolderSync
import MovieSwiftCore
import MoviesCatalog
import MoviesCollection
import MoviesCompare
import MoviesExport
import MoviesImport
import MoviesMatching
import MoviesNews
import MoviesShelf
import MoviesSite
import MoviesSources
import Platform

/// All that a front end can do with an open library. This file wires each feature's service to what it uses, and the
/// extensions beside it hold the use cases that take several features or ask a `Question`.
package struct Services: Sendable {
  /// For reading. Every change goes through `store`.
  package var library: Library
  package let store: LibraryStore
  package let api: TMDB
  package var posters: PosterCache
  package let settings: Settings
  package let clock: WallClock
  /// Where this machine keeps its settings and secrets.
  package var locations: Locations = Locations(environment: [:])
  /// How followed sources are reached. It is nil if the network is not to be used.
  package var sourceNetwork: SourceNetwork?
  package var policy: CachePolicy = CachePolicy()
  package var folderTiming: FolderService.Timing = FolderService.Timing()
  /// Uniform in 0..<1.
  package var random: @Sendable () -> Double = { .random(in: 0..<1) }
  /// Something that the user should know, though the work goes on.
  package var notify: @Sendable (Notice) -> Void = { _ in }
  package var ask: Ask = { _ in nil }

  package init(
    library: Library, store: LibraryStore, api: TMDB, posters: PosterCache, settings: Settings, clock: WallClock
  ) {
    self.library = library
    self.store = store
    self.api = api
    self.posters = posters
    self.settings = settings
    self.clock = clock
  }

  package func with(_ policy: CachePolicy) -> Services {
    var services = self
    services.policy = policy
    return services
  }
}

/// The catalogue: TMDB through the cache.
extension Services {
  private var tmdb: CachedTMDB {
    CachedTMDB(
      api, cache: library.responses, store: store, language: settings.language, clock: clock, policy: policy,
      onNotice: notify)
  }

  package var details: DetailService { DetailService(tmdb: tmdb, library: library) }
  package var people: PeopleService { PeopleService(tmdb: tmdb, library: library) }
  package var search: SearchService { SearchService(tmdb: tmdb, library: library, resolver: resolver) }
  package var browse: BrowseService {
    BrowseService(tmdb: tmdb, library: library, details: details, settings: settings)
  }

  package var resolver: FilmResolver {
    FilmResolver(tmdb: tmdb, library: library, store: store, details: details)
  }

  package var pictures: PictureService {
    PictureService(tmdb: tmdb, library: library, cache: posters, megabytes: settings.posterCacheMegabytes)
  }

  package var caching: CacheService {
    CacheService(tmdb: tmdb, library: library, store: store, details: details, pictures: pictures)
  }
}

/// The collection.
extension Services {
  private var taste: TasteRanking { TasteRanking(library: library) }

  package var finder: Finder {
    Finder(
      library: library, settings: settings, rankByTaste: taste.ranked,
      onFault: { [notify] in notify(.warning($0.warning)) }, onWarning: { [notify] in notify(.warning($0)) })
  }

  package var diary: DiaryService { DiaryService(library: library, store: store, resolver: resolver, clock: clock) }
  package var history: HistoryService { HistoryService(library: library, store: store) }
  package var fanClub: FanClubService { FanClubService(store: store) }
  package var news: NewsService { NewsService(tmdb: tmdb, library: library, store: store, settings: settings) }
  package var snapshots: SnapshotService { SnapshotService(library: library, store: store, clock: clock) }

  package var lists: ListService {
    ListService(library: library, store: store, finder: finder, resolver: resolver, clock: clock, notify: notify)
  }

  package var goals: GoalService {
    GoalService(library: library, store: store, finder: finder, clock: clock, notify: notify)
  }

  package var discover: DiscoverService {
    DiscoverService(tmdb: tmdb, library: library, store: store, lists: lists, history: history, random: random)
  }

  package var suggestions: SuggestionService {
    SuggestionService(tmdb: tmdb, library: library, finder: finder, details: details, taste: taste, random: random)
  }
}

/// The shelf.
extension Services {
  package var copies: CopyService { CopyService(library: library, store: store, clock: clock) }
  package var scanning: ScanService { ScanService(tmdb: tmdb, library: library, store: store, details: details) }
  package var playing: PlayService { PlayService(library: library, settings: settings) }
}

/// In and out.
extension Services {
  package var importing: ImportService { ImportService(tmdb: tmdb, library: library, store: store, details: details) }
  package var matching: MatchService { MatchService(tmdb: tmdb, library: library, store: store, details: details) }
  package var restoring: RestoreService { RestoreService(library: library, store: store, notify: notify) }
  package var sharing: FolderService {
    FolderService(library: library, store: store, clock: clock, timing: folderTiming, settings: settings)
  }
  package var site: SiteService {
    SiteService(library: library, finder: finder, posters: posters, settings: settings, clock: clock)
  }
  package var comparing: CompareService {
    CompareService(tmdb: tmdb, library: library, finder: finder, details: details, random: random)
  }
  package var friends: FriendService { FriendService(tmdb: tmdb, library: library, store: store, details: details) }
  package var following: SourceService {
    SourceService(
      library: library, store: store, importing: importing, clock: clock, network: sourceNetwork,
      file: locations.sources)
  }
  package var syncing: SyncService { SyncService(tmdb: tmdb, library: library, store: store, details: details) }
}
