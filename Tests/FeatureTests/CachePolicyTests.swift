import Foundation
import Testing

@testable import MovieSwiftCore
@testable import MoviesCatalog
@testable import TestSupport

struct CachePolicyTests {
  enum Stored { case nothing, fresh, stale }

  static let usual = CachePolicy()
  static let online = CachePolicy(source: .tmdbOnly)

  /// A nil answer is a failure.
  @Test(
    arguments: [
      (usual, Stored.fresh, true, "stored", 1), (usual.incidental, .fresh, true, "stored", 0),
      (usual, .stale, true, "fetched", 0), (usual, .stale, false, "stored", 1),
      (usual.incidental, .stale, false, "stored", 1), (usual.silent, .stale, false, "stored", 0),
      (usual, .nothing, false, nil, 0), (online, .fresh, true, "fetched", 0), (online, .fresh, false, nil, 0),
      (online.dispensable, .stale, false, "stored", 0), (.cacheOnly, .stale, true, "stored", 0),
      (.cacheOnly, .nothing, true, nil, 0),
    ] as [(CachePolicy, Stored, Bool, String?, Int)])
  func `the policy decides who answers, and what is said of it`(
    policy: CachePolicy, stored: Stored, isReachable: Bool, answer: String?, noticeCount: Int
  ) async throws {
    let folder = TemporaryFolder()
    let library = try Library(path: folder.path + "/library.sqlite")
    let store = LibraryStore(library: library)
    if stored != .nothing {
      let time = Date() - .days(stored == .fresh ? 0 : 2)
      try await store.cache([], responses: [CachedResponse("stored", key: "key", fetchedAt: time)])
    }
    let notices = Shared(0)
    let client = try TMDB(token: FakeTMDB.token, baseURL: "http://127.0.0.1/unused")
    let tmdb = CachedTMDB(
      client, cache: library.responses, store: store, language: "en", clock: .system, policy: policy
    ) {
      _ in notices.change { $0 += 1 }
    }
    let response = try? await tmdb.response("key", freshFor: .days(1)) {
      if let reason = tmdb.api.unavailableReason { throw reason }
      guard isReachable else { throw Problem.unreachable() }
      return Fetched(value: "fetched")
    }
    #expect(response?.value == answer)
    #expect(notices.value == noticeCount)
  }
}
