import MovieSwiftCore
import MoviesCatalog
import Platform
import Synchronization

/// What a check for news could not ask TMDB about. Those films and people stay due, so the next check asks again.
package struct NewsCheck: Sendable {
  package var failures: [Problem] = []
}

/// Finds what is new for the user, and keeps track of what they have been told. None of it is a step for undo.
package struct NewsService: Sendable {
  /// A first check of a long wishlist takes about a minute. After this long, its process may have been suspended.
  private static let waitForOtherCheck: Duration = .seconds(120)
  private static let waitForOtherReader: Duration = .seconds(15)

  private let tmdb: CachedTMDB
  private let library: Library
  private let store: LibraryStore
  private let settings: Settings

  package init(tmdb: CachedTMDB, library: Library, store: LibraryStore, settings: Settings) {
    self.tmdb = tmdb
    self.library = library
    self.store = store
    self.settings = settings
  }

  /// Fetches what the `FetchSchedule` says is due, or with --online everything, and files what is new as unread. If
  /// TMDB can't be asked it still files what needs no answer, and only --online makes that an error.
  package func check(progress: ProgressHandler) async throws -> NewsCheck {
    let asksAll = tmdb.policy.source == .tmdbOnly
    if asksAll, let reason = tmdb.api.unavailableReason { throw reason }
    // Two checks at once would ask everything twice, at twice the rate. They would do no other harm.
    let lock = tmdb.api.unavailableReason == nil ? try? await lock("fetch", waiting: Self.waitForOtherCheck) : nil
    defer { lock?.release() }

    let schedule = FetchSchedule(clock: tmdb.clock, staleBefore: try CacheService.lastRefresh(of: library))
    let fresh = tmdb.with(CachePolicy(source: .tmdbOnly, notices: .none))
    var check = NewsCheck()
    var tracker = try await update(with: Replies())

    // The people come first, since their pages name more films to track.
    let people = tracker.people.filter { asksAll || schedule.isDue($0.value) }.keys.sorted()
    let peopleReplies = try await fetch(people, task: "People", progress: progress, into: &check) { id in
      _ = try await PeopleService(tmdb: fresh, library: library).profile(of: id)
    }
    if !peopleReplies.isEmpty { tracker = try await update(with: Replies(people: peopleReplies)) }

    let films = tracker.films.filter { id, film in asksAll || schedule.isDue(id, film) }.keys.sorted()
    let filmReplies = try await fetch(films, task: "Films", progress: progress, into: &check) { id in
      _ = try await DetailService(tmdb: fresh, library: library).fetch(id)
    }
    if !filmReplies.isEmpty { _ = try await update(with: Replies(films: filmReplies)) }

    if asksAll, let failure = check.failures.first { throw failure }
    return check
  }

  /// Returns what the checks so far have found, the most pressing kind first. It is quick, and uses no network.
  package func items(includingRead: Bool = false) throws -> [NewsItem] {
    try library.read {
      let inbox = try Inbox(of: library)
      var items: [NewsItem] = []
      for entry in inbox.entries where includingRead || !entry.isRead {
        let film = try library.row(orNameOf: entry.film)
        let isShown = entry.isRead ? true : try stillMatters(entry.event, about: film, in: inbox.region)
        if isShown { items.append(NewsItem(id: entry.id, film: film, event: entry.event, isRead: entry.isRead)) }
      }
      let unread = items.filter { !$0.isRead }.sorted(on: { NewsEvent.Kind.allCases.firstIndex(of: $0.event.kind) ?? 0 }
      )
      return unread + items.filter(\.isRead).reversed()
    }
  }

  /// An id that is read already, or is no longer kept, is passed over.
  package func markRead(_ ids: [NewsItem.ID]) async throws {
    guard !ids.isEmpty else { return }
    try await store.transaction { library, _ in
      var inbox = try Inbox(of: library)
      inbox.markRead(Set(ids))
      try inbox.save(in: library)
    }
  }

  /// Hands the items to `show`, and marks them read only if it returns. Processes take turns here, so no two of them
  /// show the same unread item.
  package func tell(includingRead: Bool, _ show: ([NewsItem]) throws -> Void) async throws {
    guard try !items().isEmpty else {
      return try show(items(includingRead: includingRead).filter(\.isRead))
    }
    guard let lock = try await lock("read", waiting: Self.waitForOtherReader) else {
      throw Problem(.failed, "Another `movies news` is still showing the news.", "Let it finish, and try again.")
    }
    defer { lock.release() }
    let items = try items(includingRead: includingRead)
    try show(items)
    try await markRead(items.filter { !$0.isRead }.map(\.id))
  }

  /// Returns the coming releases and the loans that are due, soonest first. It uses no network and writes nothing.
  package func calendar() throws -> [CalendarEvent] {
    try library.read {
      let tracker = try NewsUpdate(of: library, settings: settings, at: tmdb.clock.now()).tracker
      return try CalendarEvent.all(tracked: tracker, in: library, today: tmdb.clock.today)
    }
  }

  private func update(with replies: Replies) async throws -> Tracker {
    try await store.transaction(durable: false) { [settings, clock = tmdb.clock] library, _ in
      let update = try NewsUpdate(of: library, settings: settings, at: clock.now(), replies: replies)
      try update.save()
      return update.tracker
    }
  }

  private func fetch<ID: Hashable & Sendable>(
    _ ids: [ID], task: String, progress: ProgressHandler, into check: inout NewsCheck,
    _ request: @escaping @Sendable (ID) async throws -> Void
  ) async throws -> [ID: Reply] {
    // Once TMDB has refused the token, it is not tried thousands of times more.
    let hopeless = Mutex(tmdb.api.unavailableReason)
    let results = try await tmdb.fetchAll(ids, task: task, progress: progress) { id in
      if let problem = hopeless.withLock({ $0 }) { throw problem }
      do {
        try await request(id)
      } catch let problem as Problem where problem.isRefusedToken {
        hopeless.withLock { $0 = problem }
        throw problem
      }
    }
    var replies: [ID: Reply] = [:]
    for (id, result) in zip(ids, results) {
      switch result.problem {
      case nil: replies[id] = .fetched
      case let problem? where problem.kind == .notFound: replies[id] = .gone
      case let problem?: check.failures.append(problem)
      }
    }
    return replies
  }

  /// Whether unread news still concerns the user, who may have changed their collection or settings since it was found.
  private func stillMatters(_ event: NewsEvent, about film: FilmRow, in region: String?) throws -> Bool {
    if let loan = event.loan { return try library.copy(withHiddenID: loan.copy).flatMap(DueLoan.init) == loan }
    if let person = event.person { return try library.isFollowing(person.id) }
    guard film.isWished, region == settings.region else { return false }
    guard let service = event.service else { return true }
    return settings.services.contains { typed in Folding.isService(typed, service) }
  }

  private func lock(_ name: String, waiting patience: Duration) async throws -> FileLock? {
    try await FileLock(at: "\(Files.resolvingLinks(library.path))-news-\(name).lock", waiting: patience)
  }
}

extension Problem {
  /// Whether TMDB will go on refusing until the user does something about their token.
  package var isRefusedToken: Bool { detail == .refused(code: 7) || detail == .refused(code: 10) }
}
