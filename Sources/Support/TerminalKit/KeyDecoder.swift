import Platform

/// Turns a terminal's bytes into keys, however they are split between reads.
package struct KeyDecoder: Sendable {
  private static let pasteEnd: [UInt8] = Array("\u{1b}[201~".utf8)
  /// More than this of one paste is dropped.
  private static let longestPaste: Int = 100_000

  private var pending: ArraySlice<UInt8> = []
  private var pasted: [UInt8]?

  package init() {}

  /// Whether it holds the start of something, such as an Escape that may turn out to be an arrow.
  package var isWaiting: Bool { !pending.isEmpty && pasted == nil }

  package mutating func keys(from bytes: some Sequence<UInt8>) -> [Key] {
    pending = ArraySlice(Array(pending) + bytes)
    var keys: [Key] = []
    while let (key, length) = pasted == nil ? next() : nextOfPaste() {
      pending = pending.dropFirst(length)
      if let key { keys.append(key) }
    }
    return keys
  }

  /// Call it when no more bytes have come for a moment.
  package mutating func giveUpWaiting() -> [Key] {
    guard isWaiting else { return [] }
    defer { pending = [] }
    return pending == [0x1b] ? [.escape] : []
  }

  /// The key that `pending` starts with, if it means one, and its length. Nil if more bytes are needed.
  private mutating func next() -> (Key?, Int)? {
    guard let byte = pending.first else { return nil }
    switch byte {
    case 0x1b: return nextSequence()
    case 0x0d, 0x0a: return (.enter, 1)
    case 0x09: return (.tab, 1)
    case 0x7f, 0x08: return (.backspace, 1)
    case 1...26: return (.control(Character(Unicode.Scalar(byte + 96))), 1)
    case 0..<0x20, 0x80..<0xc2, 0xf5...: return (nil, 1)
    default:
      let length = byte < 0x80 ? 1 : byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4
      guard pending.count >= length else { return nil }
      guard let character = String(validating: pending.prefix(length), as: UTF8.self)?.first else { return (nil, 1) }
      return (.character(character), length)
    }
  }

  private mutating func nextSequence() -> (Key?, Int)? {
    guard let kind = pending.dropFirst().first else { return nil }
    guard kind == UInt8(ascii: "[") || kind == UInt8(ascii: "O") else { return (.escape, 1) }
    let parameters = pending.dropFirst(2).prefix(32).prefix { (0x20..<0x40).contains($0) }
    guard let last = pending.dropFirst(2 + parameters.count).first else { return nil }
    let numbers = parameters.split { !(0x30...0x39).contains($0) }.map {
      min(Int(String(decoding: $0, as: UTF8.self)) ?? 0, 99_999)
    }
    let length = parameters.count + 3
    switch (Unicode.Scalar(last), numbers.first) {
    case ("M", let button?) where parameters.first == UInt8(ascii: "<") && numbers.count == 3:
      let (column, row) = (numbers[1] - 1, numbers[2] - 1)
      if button == 64 || button == 65 { return (.wheel(by: button == 64 ? -1 : 1, column: column, row: row), length) }
      return (button == 0 ? .click(column: column, row: row) : nil, length)
    case ("~", 200):
      pasted = []
      return (nil, length)
    case ("~", let code?):
      return ([1: .home, 3: .delete, 4: .end, 5: .pageUp, 6: .pageDown, 7: .home, 8: .end][code], length)
    case (let letter, _):
      return (["A": .up, "B": .down, "C": .right, "D": .left, "H": .home, "F": .end, "Z": .backTab][letter], length)
    }
  }

  private mutating func nextOfPaste() -> (Key?, Int)? {
    let end = pending.firstRange(of: Self.pasteEnd)
    // The last few bytes may be the start of the end mark.
    let text = end.map { pending[..<$0.lowerBound] } ?? pending.dropLast(Self.pasteEnd.count - 1)
    let room = Self.longestPaste - (pasted?.count ?? 0)
    pasted?.append(contentsOf: text.prefix(room))
    guard end != nil else { return text.isEmpty ? nil : (nil, text.count) }
    return (.paste(String(decoding: pasted.take() ?? [], as: UTF8.self)), text.count + Self.pasteEnd.count)
  }
}

enum Keyboard {
  /// How long an Escape waits to see whether it starts a sequence.
  static let escapeWait: Int32 = 25

  /// Reads a byte at a time, so that keys typed ahead stay for the next call.
  static func nextKey() -> Key? {
    var (decoder, byte) = (KeyDecoder(), UInt8(0))
    while true {
      var input = pollfd(fd: STDIN_FILENO, events: Int16(POLLIN), revents: 0)
      if decoder.isWaiting, poll(&input, 1, escapeWait) == 0, let key = decoder.giveUpWaiting().first { return key }
      guard read(STDIN_FILENO, &byte, 1) == 1 else { return nil }
      if let key = decoder.keys(from: [byte]).first { return key }
    }
  }
}
