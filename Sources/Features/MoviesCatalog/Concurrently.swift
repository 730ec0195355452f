import MovieSwiftCore

/// How far long work has got: what is being done, and to how many of how many.
package typealias ProgressHandler = @Sendable (_ task: String, _ done: Int, _ total: Int) -> Void

extension Array where Element: Sendable {
  /// Works on several at once, and gives each one's outcome in order. Enough run to keep TMDB's rate limit filled.
  package func concurrently<Value: Sendable>(
    onDone: (_ done: Int) -> Void = { _ in }, _ work: @escaping @Sendable (Element) async throws -> Value
  ) async throws -> [Result<Value, Problem>] {
    try await withThrowingTaskGroup(of: (Int, Result<Value, Problem>).self) { group in
      var results = [Result<Value, Problem>?](repeating: nil, count: count)
      var waiting = enumerated().makeIterator()
      func startNext() {
        guard let (index, element) = waiting.next() else { return }
        group.addTask { (index, await Result.of { try await work(element) }) }
      }
      for _ in 0..<24 { startNext() }
      var done = 0
      while let (index, result) = try await group.next() {
        try Task.checkCancellation()
        results[index] = result
        done += 1
        onDone(done)
        startNext()
      }
      return results.compactMap { $0 }
    }
  }
}

extension CachedTMDB {
  /// For long runs of requests. Those that got no answer are queued again for as long as others succeed.
  package func fetchAll<Item: Sendable, Value: Sendable>(
    _ items: [Item], task: String, progress: ProgressHandler, _ work: @escaping @Sendable (Item) async throws -> Value
  ) async throws -> [Result<Value, Problem>] {
    var results = try await items.concurrently(onDone: { progress(task, $0, items.count) }, work)
    var asked = items.count
    while api.unavailableReason == nil {
      let failed = results.indices.filter { results[$0].problem?.detail == .offline }
      // Work that the cache answered is no sign that TMDB is there.
      guard !failed.isEmpty, failed.count < asked, api.host.hasAnswered else { break }
      asked = failed.count
      api.host.forgetOutage()
      let again = try await failed.map { items[$0] }
        .concurrently(onDone: { progress(task, items.count - failed.count + $0, items.count) }, work)
      for (index, result) in zip(failed, again) { results[index] = result }
    }
    return results
  }
}

extension Result where Failure == Problem {
  package static func of(_ work: () async throws -> Success) async -> Result {
    do { return .success(try await work()) } catch { return .failure(Problem(error)) }
  }
}

extension Result {
  package var problem: Failure? { if case .failure(let problem) = self { problem } else { nil } }
}
