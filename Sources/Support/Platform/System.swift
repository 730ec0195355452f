/// All that Linux and macOS spell differently. The rest of the package calls only what they share.
package enum System {
  package typealias SignalHandler = @convention(c) (Int32) -> Void

  #if canImport(Darwin)
    /// The program that opens an address in the user's browser.
    package static let opener: String = "open"
  #else
    /// The program that opens an address in the user's browser.
    package static let opener: String = "xdg-open"
  #endif

  #if canImport(Darwin)
    package static let streamSocket: Int32 = SOCK_STREAM
  #else
    package static let streamSocket: Int32 = Int32(SOCK_STREAM.rawValue)
  #endif

  /// Waits until what was written would outlast a power cut. Returns 0, or -1 with `errno` set.
  package static func fullSync(_ descriptor: Int32) -> Int32 {
    #if canImport(Darwin)
      // A Mac's `fsync` leaves the data in the drive's cache. Some file systems, such as network ones, offer no more.
      if fcntl(descriptor, F_FULLFSYNC) != -1 { return 0 }
    #endif
    return fsync(descriptor)
  }

  /// The handler runs on the thread's spare stack, if it has one, so that it can run after a stack overflow.
  package static func handle(signal number: Int32, with handler: SignalHandler) {
    var action = sigaction()
    action.sa_flags = SA_ONSTACK
    #if canImport(Darwin)
      action.__sigaction_u.__sa_handler = handler
    #else
      action.__sigaction_handler.sa_handler = handler
    #endif
    sigaction(number, &action, nil)
  }

  static func modificationTime(of info: stat) -> timespec {
    #if canImport(Darwin)
      info.st_mtimespec
    #else
      info.st_mtim
    #endif
  }

  /// Two connected sockets. Nil where the system has none to spare.
  static func socketPair() -> (Int32, Int32)? {
    var ends: [Int32] = [-1, -1]
    return socketpair(AF_UNIX, streamSocket, 0, &ends) == 0 ? (ends[0], ends[1]) : nil
  }

  /// For a type whose own `read` hides the system's.
  static func read(_ descriptor: Int32, into buffer: inout [UInt8]) -> Int {
    #if canImport(Darwin)
      Darwin.read(descriptor, &buffer, buffer.count)
    #else
      Glibc.read(descriptor, &buffer, buffer.count)
    #endif
  }

  /// For a type whose own `write` hides the system's.
  static func write(_ bytes: UnsafeRawBufferPointer, to descriptor: Int32) -> Int {
    #if canImport(Darwin)
      Darwin.write(descriptor, bytes.baseAddress, bytes.count)
    #else
      Glibc.write(descriptor, bytes.baseAddress, bytes.count)
    #endif
  }
}
