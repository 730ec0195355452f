import MovieSwiftCore

/// A fetched value and the request that it answers, so that a stale answer can be told from a fresh one.
struct Loadable<Request: Equatable & Sendable, Value: Equatable & Sendable>: Equatable, Sendable {
  enum Phase: Equatable {
    case idle, loading
    case failed(Problem)
    case loaded
  }

  private(set) var answered: Request?
  /// The last successful answer, which stays visible while a newer one loads.
  var value: Value?
  private(set) var failure: Problem?
  /// The reason that the answer came from the cache instead of TMDB.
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

/// The result of one fetch, as an effect hands it to the reducer.
struct Answer<Value: Sendable>: Sendable {
  var result: Result<Value, Problem>
  var offlineNote: String?
  /// Whether this was reread only because the collection changed, without asking TMDB.
  var isRefresh: Bool = false
}
