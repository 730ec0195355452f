import MovieSwiftCore
import MoviesServices
import Platform
import Synchronization
import TerminalKit

typealias BrowserEffect = Effect<Services, BrowserAction>

/// Each has an id, so a newer one cancels the older. A pause before the network lets a passing cursor cost nothing.
extension BrowserEffect {
  private static let typingPause: Duration = .milliseconds(250)
  private static let cursorPause: Duration = .milliseconds(120)

  static let sidebar: Self = Effect(id: "sidebar") { services, dispatch in
    var sidebar = Sidebar()
    sidebar.lists = try services.library.lists()
    for (list, progress) in zip(sidebar.lists, try services.finder.progress(of: sidebar.lists)) {
      sidebar.counts[list.id] = progress.count
    }
    sidebar.owned = try services.library.ownedFilmCount()
    sidebar.goals = try services.library.goals().count
    let hasFriends = try !services.library.friendNames().isEmpty
    sidebar.hasCompany = try services.library.hasCompanions() || hasFriends
    try dispatch(.sidebarLoaded(sidebar))
  }

  static let matchCount: Self = Effect(id: "match count") { services, dispatch in
    try Task.checkCancellation()
    try dispatch(.matchesCounted(toCheck: services.matchesToCheck().films.count))
  }

  static func page(_ request: PageRequest, isRefresh: Bool) -> Self {
    Effect(id: "page") { services, dispatch in
      if !request.source.isLocal, !isRefresh { try await Task.sleep(for: cursorPause) }
      try Task.checkCancellation()
      try dispatch(
        .pageLoaded(request, await services.answer(isRefresh: isRefresh) { try await $0.content(for: request) }))
      // TMDB's answers may have brought more matches to check.
      if request.source == .unmatched, !isRefresh { try dispatch(.collectionChanged) }
    }
  }

  static func remote(_ request: PageRequest?, isRefresh: Bool) -> Self {
    Effect(id: "remote") { services, dispatch in
      guard let request else { return }
      if !isRefresh { try await Task.sleep(for: typingPause) }
      let found = await services.answer(isRefresh: isRefresh) { try await $0.findings(for: request.filter) }
      try dispatch(.remoteLoaded(request, found))
    }
  }

  static func formFacts(_ request: FormRequest?) -> Self {
    Effect(id: "form") { services, dispatch in
      guard let request else { return }
      let facts = await services.answer { services in
        var facts = try services.knownNames()
        if let film = request.film, let day = request.day {
          facts.wasSeenBefore = try services.diary.wasSeen(film, before: day)
        }
        return facts
      }
      try dispatch(.formFactsLoaded(request, facts))
    }
  }

  /// What is known here comes at once, and TMDB's details after it if they are missing.
  static func detail(_ request: DetailRequest?) -> Self {
    Effect(id: "detail") { services, dispatch in
      guard let request else { return }
      try Task.checkCancellation()
      let known = await services.answer {
        try $0.library.profile(of: $0.library.movie(request.film.id) ?? Movie(request.film))
      }
      try dispatch(.detailLoaded(request, known))
      guard let movie = try? known.result.get().movie, movie.id.tmdbID != nil, !movie.isGone,
        !services.details.isFresh(movie, for: .cacheLimit)
      else { return }
      try await Task.sleep(for: typingPause)
      try dispatch(
        .detailLoaded(request, await services.answer { try $0.library.profile(of: await $0.details.movie(movie.id)) }))
    }
  }

  static func pictures(_ keys: [Pictures.Key], painter: Painter) -> Self {
    Effect(id: "pictures") { services, dispatch in
      if keys.isEmpty { return }
      try await Task.sleep(for: .milliseconds(20))
      _ = try await keys.uniqued().concurrently { key in
        if services.posters.file(for: key.path) == nil { try await Task.sleep(for: cursorPause) }
        let file = try? await services.pictures.file(at: key.path)
        try Task.checkCancellation()
        try dispatch(.pictureLoaded(key, file.flatMap { painter.lines(ofFile: $0, size: key.size) } ?? []))
      }
    }
  }
}

extension Services {
  /// Runs `work`, and notes whether the cache had to stand in for TMDB.
  fileprivate func answer<Value>(isRefresh: Bool = false, _ work: (Services) async throws -> Value) async -> Answer<
    Value
  > {
    let note = Note()
    var services = isRefresh ? with(.cacheOnly) : self
    services.notify = { [api] notice in
      guard case .fellBack(_, let instead) = notice else { return }
      note.text.withLock { $0 = "\(api.credential == nil ? "No token" : "Offline"): \(instead)" }
    }
    do {
      return Answer(
        result: .success(try await work(services)), offlineNote: note.text.withLock { $0 }, isRefresh: isRefresh)
    } catch {
      return Answer(result: .failure(Problem(error)), isRefresh: isRefresh)
    }
  }
}

private final class Note: Sendable {
  let text: Mutex<String?> = Mutex(nil)
}
