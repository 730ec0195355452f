import MovieSwiftCore
import Platform
import Synchronization
import TerminalKit

typealias BrowserEffect = Effect<Clients, BrowserAction>

/// Each has an id, so a newer one cancels the older. A pause before the network lets a passing cursor cost nothing.
extension BrowserEffect {
  private static let typingPause: Duration = .milliseconds(250)
  private static let cursorPause: Duration = .milliseconds(120)

  static let sidebar: Self = Effect(id: "sidebar") { clients, dispatch in
    var sidebar = Sidebar()
    sidebar.lists = try clients.library.lists()
    for list in sidebar.lists { sidebar.counts[list.id] = try? clients.finder.progress(of: list).count }
    sidebar.unmatched = try clients.library.localFilmCount()
    sidebar.isCollectionEmpty = try clients.library.isCollectionEmpty()
    try dispatch(.sidebarLoaded(sidebar))
  }

  static func page(_ request: PageRequest, isRefresh: Bool) -> Self {
    Effect(id: "page") { clients, dispatch in
      if !request.source.isLocal, !isRefresh { try await Task.sleep(for: cursorPause) }
      try Task.checkCancellation()
      try dispatch(
        .pageLoaded(request, await clients.answer(isRefresh: isRefresh) { try await $0.content(for: request) }))
    }
  }

  static func remote(_ request: PageRequest?, isRefresh: Bool) -> Self {
    Effect(id: "remote") { clients, dispatch in
      guard let request else { return }
      if !isRefresh { try await Task.sleep(for: typingPause) }
      try dispatch(
        .remoteLoaded(
          request, await clients.answer(isRefresh: isRefresh) { try await $0.search.films(request.filter, limit: 20) }))
    }
  }

  /// What is known here comes at once, and TMDB's details after it if they are missing.
  static func detail(_ request: DetailRequest?) -> Self {
    Effect(id: "detail") { clients, dispatch in
      guard let request else { return }
      try Task.checkCancellation()
      let known = await clients.answer {
        try $0.library.profile(of: $0.library.movie(request.film.id) ?? Movie(request.film))
      }
      try dispatch(.detailLoaded(request, known))
      guard let movie = try? known.result.get().movie, movie.id.tmdbID != nil, !movie.isGone,
        !clients.details.isFresh(movie, for: .cacheLimit)
      else { return }
      try await Task.sleep(for: typingPause)
      try dispatch(
        .detailLoaded(request, await clients.answer { try $0.library.profile(of: await $0.details.movie(movie.id)) }))
    }
  }

  static func pictures(_ keys: [Pictures.Key], painter: Painter) -> Self {
    Effect(id: "pictures") { clients, dispatch in
      if keys.isEmpty { return }
      try await Task.sleep(for: .milliseconds(20))
      _ = try await keys.uniqued().concurrently { key in
        if clients.posters.file(for: key.path) == nil { try await Task.sleep(for: cursorPause) }
        let file = try? await clients.picture(at: key.path)
        try Task.checkCancellation()
        try dispatch(.pictureLoaded(key, file.flatMap { painter.lines(ofFile: $0, size: key.size) } ?? []))
      }
    }
  }
}

extension Clients {
  /// Runs `work`, and notes whether the cache had to stand in for TMDB.
  fileprivate func answer<Value>(isRefresh: Bool = false, _ work: (Clients) async throws -> Value) async -> Answer<
    Value
  > {
    let note = Note()
    var clients = isRefresh ? quietlyOffline : self
    clients.notify = { [tmdb] notice in
      guard case .fellBack(_, let instead) = notice else { return }
      note.text.withLock { $0 = "\(tmdb.credential == nil ? "No token" : "Offline"): \(instead)" }
    }
    do {
      return Answer(
        result: .success(try await work(clients)), offlineNote: note.text.withLock { $0 }, isRefresh: isRefresh)
    } catch {
      return Answer(result: .failure(Problem(error)), isRefresh: isRefresh)
    }
  }
}

private final class Note: Sendable {
  let text: Mutex<String?> = Mutex(nil)
}
