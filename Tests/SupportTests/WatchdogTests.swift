import Dispatch
import Platform
import Testing

@testable import TestSupport

struct WatchdogTests {
  @Test func `work that hangs is left behind, and no more is started beside it`() async {
    let watchdog = Watchdog()
    let release = DispatchSemaphore(value: 0)
    defer { release.signal() }
    let outcomes = await onThread {
      [
        try? watchdog.run(for: .seconds(300)) { _ in 1 },
        try? watchdog.run(for: .milliseconds(10)) { _ in release.wait(timeout: .distantFuture).hashValue },
        try? watchdog.run(for: .seconds(300)) { _ in 3 },
      ]
    }
    #expect(outcomes == [1, nil, nil])
  }
}
