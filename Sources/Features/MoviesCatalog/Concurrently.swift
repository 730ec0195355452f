import MovieSwiftCore

/// Reports the progress of long work: its name, and how many of its items are done.
package typealias ProgressHandler = @Sendable (_ task: String, _ done: Int, _ total: Int) -> Void

extension Array where Element: Sendable {
  /// Runs `work` on enough elements at once to use TMDB's whole rate limit, and returns the results in order.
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
  /// Runs many requests at once. Those that got no answer are retried for as long as each pass has some success.
  package func fetchAll<Item: Sendable, Value: Sendable>(
    _ items: [Item], task: String, progress: ProgressHandler, _ work: @escaping @Sendable (Item) async throws -> Value
  ) async throws -> [Result<Value, Problem>] {
    var results = try await items.concurrently(onDone: { progress(task, $0, items.count) }, work)
    var asked = items.count
    while api.unavailableReason == nil {
      let failed = results.indices.filter { results[$0].problem?.detail == .offline }
      // TMDB itself must have answered, since a success from the cache does not show that it is reachable.
      guard !failed.isEmpty, failed.count < asked, api.host.hasAnswered else { break }
      asked = failed.count
      api.host.forgetOutage()
      let retried = try await failed.map { items[$0] }
        .concurrently(onDone: { progress(task, items.count - failed.count + $0, items.count) }, work)
      for (index, result) in zip(failed, retried) { results[index] = result }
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
