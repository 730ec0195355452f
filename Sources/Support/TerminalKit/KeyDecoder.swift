import Platform

/// Turns a terminal's bytes into keys, however they are split between reads. No byte of a sequence comes out as a key
/// of its own, whether or not the sequence is known.
package struct KeyDecoder: Sendable {
  /// What the bytes so far are the start of.
  private enum State: Equatable {
    case nothing
    case character(length: Int, hasAlt: Bool)
    case escape
    /// Escape and a byte that opens a sequence. Alt with that key looks the same.
    case opened(by: Unicode.Scalar)
    case parameters
    /// `ESC [ M`, which three raw bytes follow.
    case mouseReport
    /// `ESC [ [`, the Linux console's F1 to F5.
    case consoleKey
    /// A reply of any length, such as a colour or a title.
    case string(endsAtBell: Bool, isAfterASCII: Bool)
    /// The first half of `ESC \`.
    case endOfString
    case paste
  }

  /// In milliseconds. It is all that tells Escape and then w from Alt-w.
  static let escapeTimeout: Int32 = 25
  /// In milliseconds. A slow link can cut a sequence in two.
  static let sequenceTimeout: Int32 = 1000

  private static let escape: UInt8 = 0x1b
  private static let interrupt: UInt8 = 0x03
  private static let pasteEnd: [UInt8] = Array("\u{1b}[201~".utf8)
  private static let mostParameterBytes: Int = 32
  /// Each byte that opens a sequence, with those that a terminal is known to send after it.
  private static let openers: [Unicode.Scalar: String] = [
    "[": "0123456789<=>?[ABCDFHIMOZ", "O": "ABCDFHPQRS", "]": "0123456789", "P": "0123456789!>", "_": "G", "^": "",
    "X": "",
  ]

  private var state: State = .nothing
  private var held: [UInt8] = []
  /// Whether the state has outlasted one `timeout`.
  private var isOverdue: Bool = false
  /// Some terminals send Alt-Up as Escape, then Up.
  private var followsEscape: Bool = false
  private var decoded: [Key] = []

  package init() {}

  /// How many milliseconds to wait for more bytes before `giveUpWaiting`. Nil where none are due.
  package var timeout: Int32? {
    switch state {
    case .nothing: nil
    case .escape, .opened: isOverdue ? Self.sequenceTimeout : Self.escapeTimeout
    case .paste: isOverdue ? nil : Self.sequenceTimeout
    default: Self.sequenceTimeout
    }
  }

  package mutating func keys(from bytes: some Sequence<UInt8>) -> [Key] {
    for byte in bytes { read(byte) }
    defer { decoded = [] }
    return decoded
  }

  /// Call it when no byte has come for `timeout`.
  package mutating func giveUpWaiting() -> [Key] {
    switch state {
    case .escape where !isOverdue:
      isOverdue = true
      defer { followsEscape = false }
      return followsEscape ? [.escape, .escape] : [.escape]
    case .opened where !isOverdue, .paste: isOverdue = true
    default: finish(with: nil)
    }
    return keys(from: [])
  }

  private mutating func read(_ byte: UInt8) {
    switch state {
    case .nothing: begin(with: byte, hasAlt: false)
    case .character(let length, let hasAlt): read(byte, ofCharacterOfLength: length, hasAlt: hasAlt)
    case .escape: read(afterEscape: byte)
    case .opened(let opener): read(byte, after: opener)
    case .parameters: read(parameter: byte)
    case .mouseReport:
      held.append(byte)
      if held.count == 3 { finish(with: Key(mouseReport: held)) }
    case .consoleKey: if byte < 0x20 { startOver(with: byte) } else { finish(with: nil) }
    case .string(let endsAtBell, let isAfterASCII):
      // Inside a character, 0x9c is no terminator.
      let isEnd = (byte == 0x07 && endsAtBell) || (byte == 0x9c && isAfterASCII)
      state = isEnd ? .nothing : .string(endsAtBell: endsAtBell, isAfterASCII: byte < 0x80)
      if byte == Self.escape { state = .endOfString }
      if byte == Self.interrupt { startOver(with: byte) }
    case .endOfString: if byte == UInt8(ascii: "\\") { finish(with: nil) } else { read(afterEscape: byte) }
    case .paste: read(pasted: byte)
    }
  }

  private mutating func begin(with byte: UInt8, hasAlt: Bool) {
    switch byte {
    case Self.escape: state = .escape
    case 0..<0x80: finish(with: Key(ascii: byte).map { key in hasAlt ? .alt(key) : key })
    // An eight-bit control stands for Escape and the byte 0x40 below it.
    case 0x80..<0xa0 where Self.openers[Unicode.Scalar(byte - 0x40)] != nil:
      state = .opened(by: Unicode.Scalar(byte - 0x40))
    case 0xc2..<0xf5:
      held = [byte]
      state = .character(length: byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4, hasAlt: hasAlt)
    default: finish(with: nil)
    }
  }

  private mutating func read(_ byte: UInt8, ofCharacterOfLength length: Int, hasAlt: Bool) {
    guard UTF8.isContinuation(byte) else { return startOver(with: byte) }
    held.append(byte)
    guard held.count == length else { return }
    let key = String(validating: held, as: UTF8.self)?.first.map(Key.character)
    finish(with: key.map { key in hasAlt ? .alt(key) : key })
  }

  /// An overdue Escape has been given out as a key, but what follows may yet be the rest of a sequence.
  private mutating func read(afterEscape byte: UInt8) {
    if Self.openers[Unicode.Scalar(byte)] != nil {
      state = .opened(by: Unicode.Scalar(byte))
    } else if isOverdue {
      startOver(with: byte)
    } else {
      if followsEscape { decoded.append(.escape) }
      followsEscape = byte == Self.escape
      begin(with: byte, hasAlt: true)
    }
  }

  /// After a pause it was probably Alt with a key, and the user is typing on.
  private mutating func read(_ byte: UInt8, after opener: Unicode.Scalar) {
    if isOverdue, Self.openers[opener]?.utf8.contains(byte) != true { return startOver(with: byte) }
    isOverdue = false
    switch (opener, Unicode.Scalar(byte)) {
    case ("[", "M"): state = .mouseReport
    case ("[", "["): state = .consoleKey
    case ("[", _), ("O", _):
      state = .parameters
      read(byte)
    default:
      state = .string(endsAtBell: opener == "]", isAfterASCII: true)
      read(byte)
    }
  }

  private mutating func read(parameter byte: UInt8) {
    // rxvt ends its shifted keys with a byte that is no end elsewhere.
    let endsShiftedKey = byte == UInt8(ascii: "$") && held.decimalValue != nil
    guard (0x20..<0x7f).contains(byte) else { return startOver(with: byte) }
    guard byte >= 0x40 || endsShiftedKey else {
      if held.count <= Self.mostParameterBytes { held.append(byte) }
      return
    }
    let sequence = ControlSequence(parameters: String(decoding: held, as: UTF8.self), final: Unicode.Scalar(byte))
    finish(with: held.count > Self.mostParameterBytes ? nil : sequence.key)
    if sequence.startsPaste { state = .paste }
  }

  private mutating func read(pasted byte: UInt8) {
    // A paste whose end was lost must not take the keyboard for good.
    if isOverdue, byte == Self.interrupt {
      finish(with: .paste(String(decoding: held, as: UTF8.self)))
      return read(byte)
    }
    isOverdue = false
    held.append(byte)
    if byte == Self.pasteEnd.last, held.suffix(Self.pasteEnd.count).elementsEqual(Self.pasteEnd) {
      finish(with: .paste(String(decoding: held.dropLast(Self.pasteEnd.count), as: UTF8.self)))
    } else if held.count > 2 * TextField.mostBytes {
      // What is kept is still too long for any field, so a cut paste is refused and never taken for whole.
      held.remove(at: held.count - Self.pasteEnd.count)
    }
  }

  /// Drops what was begun, since `byte` can't be part of it.
  private mutating func startOver(with byte: UInt8) {
    finish(with: nil)
    read(byte)
  }

  private mutating func finish(with key: Key?) {
    if let key { decoded.append(followsEscape ? .alt(key) : key) }
    state = .nothing
    held = []
    isOverdue = false
    followsEscape = false
  }
}
