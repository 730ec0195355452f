import Dispatch
import Synchronization

extension Array where Element: Sendable {
  /// As `map`, on every core. It is for work that only computes: the threads are those of the cooperative pool.
  package func parallelMap<Value: Sendable, Failure>(
    inRunsOf size: Int = 500, _ transform: @Sendable (Element) throws(Failure) -> Value
  )
    throws(Failure) -> [Value]
  {
    let chunks = chunks(of: size)
    guard chunks.count > 1 else { return try map(transform) }
    let results = Mutex<[Result<[Value], Failure>]>(chunks.map { _ in .success([]) })
    DispatchQueue.concurrentPerform(iterations: chunks.count) { index in
      let result = Result { () throws(Failure) in try chunks[index].map(transform) }
      results.withLock { $0[index] = result }
    }
    var values: [Value] = []
    for result in results.withLock({ $0 }) { values += try result.get() }
    return values
  }
}
