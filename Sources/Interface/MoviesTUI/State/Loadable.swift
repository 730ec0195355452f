import MovieSwiftCore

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
    guard let request else { return .idle }
    guard request == answered else { return .loading }
    if let failure { return .failed(failure) }
    return .loaded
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
