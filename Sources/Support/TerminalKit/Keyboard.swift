import Platform
import Synchronization

/// Reads standard input one key at a time.
enum Keyboard {
  private struct Input {
    var decoder: KeyDecoder = KeyDecoder()
    var keys: [Key] = []
  }

  /// The decoder is kept between calls, since the byte that ends one key can begin a sequence.
  private static let input: Mutex<Input> = Mutex(Input())

  /// Returns the next key, or nil at the end of input. Reading single bytes leaves type-ahead for the next reader.
  static func nextKey() -> Key? {
    input.withLock { input in
      while input.keys.isEmpty {
        if let timeout = input.decoder.timeout, !hasInput(within: timeout) {
          input.keys = input.decoder.giveUpWaiting()
          continue
        }
        var byte: UInt8 = 0
        guard read(STDIN_FILENO, &byte, 1) == 1 else { return nil }
        input.keys = input.decoder.keys(from: [byte])
      }
      return input.keys.removeFirst()
    }
  }

  static func hasInput(within milliseconds: Int32) -> Bool {
    var source = pollfd(fd: STDIN_FILENO, events: Int16(POLLIN), revents: 0)
    return poll(&source, 1, milliseconds) != 0
  }
}
