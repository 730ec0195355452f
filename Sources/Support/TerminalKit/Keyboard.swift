import Platform
import Synchronization

/// Reads standard input one key at a time.
enum Keyboard {
  private struct Input {
    var decoder: KeyDecoder = KeyDecoder()
    var keys: [Key] = []

    mutating func nextKey() -> Key? {
      while keys.isEmpty {
        if let timeout = decoder.timeout, !Keyboard.hasInput(within: timeout) {
          keys = decoder.giveUpWaiting()
        } else if !readByte() {
          return nil
        }
      }
      return keys.removeFirst()
    }

    /// Returns false at the end of input. Reading single bytes leaves what is typed later for the next reader.
    mutating func readByte() -> Bool {
      var byte: UInt8 = 0
      guard read(STDIN_FILENO, &byte, 1) == 1 else { return false }
      keys += decoder.keys(from: [byte])
      return true
    }
  }

  /// No hand presses two keys within this many milliseconds.
  private static let burstGap: Int32 = 5
  /// A burst is over after this many milliseconds of silence. A long paste arrives in several pieces.
  private static let burstEnd: Int32 = 100

  /// The decoder is kept between calls, since the byte that ends one key can begin a sequence.
  private static let input: Mutex<Input> = Mutex(Input())

  /// Returns the next key that was pressed by itself, or nil at the end of input.
  ///
  /// Keys that come in a burst are dropped, all but Ctrl-C. They were pasted, in a terminal that does not mark pastes or
  /// while nothing was reading, or they were typed before their question was on the screen.
  static func nextKey() -> Key? {
    input.withLock { input in
      while let key = input.nextKey() {
        if key == .control("c") || input.keys.isEmpty && !hasInput(within: burstGap) { return key }
        repeat {
          if input.keys.contains(.control("c")) {
            input.keys = []
            return .control("c")
          }
          input.keys = []
        } while hasInput(within: burstEnd) && input.readByte()
        // An Escape at the burst's end would otherwise come out as a key after the pause.
        _ = input.decoder.giveUpWaiting()
      }
      return nil
    }
  }

  static func hasInput(within milliseconds: Int32) -> Bool {
    var source = pollfd(fd: STDIN_FILENO, events: Int16(POLLIN), revents: 0)
    return poll(&source, 1, milliseconds) != 0
  }
}
