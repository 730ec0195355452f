import Dispatch
import Synchronization

extension Array where Element: Sendable {
  /// As `map`, on every core. It is for work that only computes: the threads are those of the cooperative pool.
  package func parallelMap<Value: Sendable>(_ transform: @Sendable (Element) throws -> Value) throws -> [Value] {
    let chunks = chunks(of: 500)
    guard chunks.count > 1 else { return try map(transform) }
    let results = Mutex<[Result<[Value], any Error>]>(chunks.map { _ in .success([]) })
    DispatchQueue.concurrentPerform(iterations: chunks.count) { index in
      let result = Result { try chunks[index].map(transform) }
      results.withLock { $0[index] = result }
    }
    return try results.withLock { $0 }.flatMap { try $0.get() }
  }
}
