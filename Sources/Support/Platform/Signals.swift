import Dispatch

package enum Signals {
  /// Yields when the process is asked to end. Until the stream is dropped, those signals do not end it.
  package static func requestsToEnd() -> AsyncStream<Void> {
    let (stream, continuation) = AsyncStream.makeStream(of: Void.self)
    let numbers = [SIGTERM, SIGINT]
    // Cancelling a source is safe on any thread.
    nonisolated(unsafe) let sources = numbers.map { number in
      signal(number, SIG_IGN)
      let source = DispatchSource.makeSignalSource(signal: number, queue: .global())
      source.setEventHandler { continuation.yield() }
      source.resume()
      return source
    }
    continuation.onTermination = { _ in
      for source in sources { source.cancel() }
      for number in numbers { signal(number, SIG_DFL) }
    }
    return stream
  }
}
