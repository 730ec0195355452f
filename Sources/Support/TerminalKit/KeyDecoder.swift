import Platform

/// Turns a terminal's bytes into keys, however they are split between reads. No byte of a sequence comes out as a key
/// of its own, whether or not the sequence is known.
package struct KeyDecoder: Sendable {
  /// The kind of input that the bytes so far have begun.
  private enum State: Equatable {
    case nothing
    case character(length: Int, hasAlt: Bool)
    case escape
    /// Escape was followed by a byte that opens a sequence. Alt with that key looks the same.
    case opened(by: Unicode.Scalar)
    case parameters
    /// `ESC [ M` was read, and three raw bytes follow.
    case mouseReport
    /// `ESC [ [` was read, which begins the Linux console's F1 to F5.
    case consoleKey
    /// A terminal's reply of any length, such as a colour or a title, is being skipped.
    case string(endsAtBell: Bool, isAfterASCII: Bool)
    /// The first half of `ESC \`, which ends such a reply, was read.
    case endOfString
    case paste
  }

  /// The milliseconds to wait after Escape. Only this pause tells Escape followed by w from Alt-w.
  static let escapeTimeout: Int32 = 25
  /// The milliseconds to wait for the rest of a sequence, which a slow link can cut in two.
  static let sequenceTimeout: Int32 = 1000

  private static let escape: UInt8 = 0x1b
  private static let bell: UInt8 = 0x07
  private static let interrupt: UInt8 = 0x03
  private static let pasteEnd: [UInt8] = Array("\u{1b}[201~".utf8)
  private static let mostParameterBytes: Int = 32
  /// Each byte that opens a sequence, with the bytes that a terminal is known to send after it.
  private static let openers: [Unicode.Scalar: String] = [
    "[": "0123456789<=>?[ABCDFHIMOZ", "O": "ABCDFHPQRS", "]": "0123456789", "P": "0123456789!>", "_": "G", "^": "",
    "X": "",
  ]

  private var state: State = .nothing
  private var buffer: [UInt8] = []
  /// Whether the state has outlasted one `timeout`.
  private var isOverdue: Bool = false
  /// Whether an extra Escape came first. Some terminals send Alt-Up as Escape, then Up.
  private var followsEscape: Bool = false
  private var decoded: [Key] = []

  package init() {}

  /// How many milliseconds to wait for more bytes before calling `giveUpWaiting`, or nil to wait without limit.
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

  /// Returns any keys that a pause completes. Call it when no byte has come for `timeout`.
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
      buffer.append(byte)
      if buffer.count == 3 { finish(with: Key(mouseReport: buffer)) }
    case .consoleKey: if byte < 0x20 { startOver(with: byte) } else { finish(with: nil) }
    case .string(let endsAtBell, let isAfterASCII):
      // 0x9c ends the string only after ASCII, since it can also be part of a UTF-8 character.
      let isEnd = (byte == Self.bell && endsAtBell) || (byte == 0x9c && isAfterASCII)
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
      buffer = [byte]
      state = .character(length: byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4, hasAlt: hasAlt)
    default: finish(with: nil)
    }
  }

  private mutating func read(_ byte: UInt8, ofCharacterOfLength length: Int, hasAlt: Bool) {
    guard UTF8.isContinuation(byte) else { return startOver(with: byte) }
    buffer.append(byte)
    guard buffer.count == length else { return }
    let key = String(validating: buffer, as: UTF8.self)?.first.map(Key.character)
    finish(with: key.map { key in hasAlt ? .alt(key) : key })
  }

  /// Reads the byte after Escape. An overdue Escape was already returned as a key, but a sequence may still follow it.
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

  /// Reads the byte after an opener. An unexpected byte after a pause means that the opener was probably an Alt key.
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
    // rxvt ends its shifted keys with "$", which ends no sequence in other terminals.
    let endsShiftedKey = byte == UInt8(ascii: "$") && buffer.decimalValue != nil
    guard (0x20..<0x7f).contains(byte) else { return startOver(with: byte) }
    guard byte >= 0x40 || endsShiftedKey else {
      if buffer.count <= Self.mostParameterBytes { buffer.append(byte) }
      return
    }
    let sequence = ControlSequence(parameters: String(decoding: buffer, as: UTF8.self), final: Unicode.Scalar(byte))
    finish(with: buffer.count > Self.mostParameterBytes ? nil : sequence.key)
    if sequence.startsPaste { state = .paste }
  }

  private mutating func read(pasted byte: UInt8) {
    // Ctrl-C ends a paste whose end marker was lost, which would otherwise swallow every key.
    if isOverdue, byte == Self.interrupt {
      finish(with: .paste(String(decoding: buffer, as: UTF8.self)))
      return read(byte)
    }
    isOverdue = false
    buffer.append(byte)
    if byte == Self.pasteEnd.last, buffer.suffix(Self.pasteEnd.count).elementsEqual(Self.pasteEnd) {
      finish(with: .paste(String(decoding: buffer.dropLast(Self.pasteEnd.count), as: UTF8.self)))
    } else if buffer.count > 2 * TextField.mostBytes {
      // The buffer stops growing, but stays too long for any field, so a truncated paste is always refused.
      buffer.remove(at: buffer.count - Self.pasteEnd.count)
    }
  }

  /// Drops the unfinished input, which `byte` cannot be part of, and reads `byte` afresh.
  private mutating func startOver(with byte: UInt8) {
    finish(with: nil)
    read(byte)
  }

  private mutating func finish(with key: Key?) {
    if let key { decoded.append(followsEscape ? .alt(key) : key) }
    state = .nothing
    buffer = []
    isOverdue = false
    followsEscape = false
  }
}
