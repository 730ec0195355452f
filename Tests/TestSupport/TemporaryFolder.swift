import Foundation

/// Removed with its last reference.
final class TemporaryFolder: Sendable {
  let path = NSTemporaryDirectory() + "movies-test-" + UUID().uuidString

  init() { try! FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true) }

  deinit { try? FileManager.default.removeItem(atPath: path) }
}
