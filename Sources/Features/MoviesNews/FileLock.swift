import Platform

/// Lets processes take turns. The system frees the lock when its holder ends, however that happens.
struct FileLock {
  private let descriptor: Int32

  /// Returns nil if another holder still has the lock after `patience`.
  init?(at path: String, waiting patience: Duration) async throws {
    descriptor = open(path, O_RDONLY | O_CREAT | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { throw FileError(path: path) }
    let deadline = ContinuousClock.now + patience
    do {
      while flock(descriptor, LOCK_EX | LOCK_NB) != 0 {
        guard errno == EWOULDBLOCK || errno == EINTR else { throw FileError(path: path) }
        guard .now < deadline else {
          release()
          return nil
        }
        try await Task.sleep(for: .milliseconds(20))
      }
    } catch {
      release()
      throw error
    }
  }

  func release() { close(descriptor) }
}
