import Platform

/// The part of a terminal's control sequence that follows `ESC [` or `ESC O`.
struct ControlSequence {
  /// The modifier bits. A terminal sends their sum plus one.
  private enum Modifier {
    static let shift: Int = 1
    static let alt: Int = 2
    static let control: Int = 4
    static let locks: Int = 64 | 128
  }

  private static let byLetter: [Unicode.Scalar: Key] = [
    "A": .up, "B": .down, "C": .right, "D": .left, "H": .home, "F": .end, "Z": .backTab,
  ]
  private static let byNumber: [Int: Key] = [
    1: .home, 3: .delete, 4: .end, 5: .pageUp, 6: .pageDown, 7: .home, 8: .end,
  ]

  let parameters: String
  let final: Unicode.Scalar

  var startsPaste: Bool { parameters == "200" && final == "~" }

  /// The key that the sequence stands for, or nil for a terminal's reply, a key release or an unsupported key.
  var key: Key? {
    if let report = parameters.removingPrefix("<") {
      guard final == "M", let numbers = Self.numbers(in: report), numbers.count == 3 else { return nil }
      return Key(button: numbers[0], column: numbers[1], row: numbers[2])
    }
    let isRelease = parameters.split(separator: ";")[safe: 1]?.hasSuffix(":3") ?? false
    guard !isRelease, let numbers = Self.numbers(in: parameters) else { return nil }
    let modifiers = ((numbers[safe: 1] ?? 1) - 1) & ~Modifier.locks
    switch (final, numbers[0], numbers.count) {
    case ("u", let code, _): return Self.key(withCode: code, modifiers)  // This is kitty's keyboard protocol.
    case ("~", 27, 3): return Self.key(withCode: numbers[2], modifiers)  // This is xterm's modifyOtherKeys.
    case ("~", let number, ...2): return Self.modified(Self.byNumber[number], by: modifiers)
    case (let letter, 1, ...2): return Self.modified(Self.byLetter[letter], by: modifiers)
    default: return nil
    }
  }

  /// Parses the parameters, or returns nil unless all are numbers. An empty one is 1; text after a colon is dropped.
  private static func numbers(in text: String) -> [Int]? {
    let parameters = text.split(separator: ";", omittingEmptySubsequences: false)
    let fields = parameters.map { parameter in parameter.prefix { $0 != ":" } }
    let numbers = fields.compactMap { field in field.isEmpty ? 1 : field.digits }
    return numbers.count == fields.count ? numbers : nil
  }

  private static func modified(_ key: Key?, by modifiers: Int) -> Key? {
    guard let key else { return nil }
    switch modifiers {
    case 0: return key
    case Modifier.shift where key != .delete: return key
    case Modifier.alt: return .alt(key)
    // Ctrl and Alt with an arrow both move by a word, since a desktop often takes one of them for itself.
    case Modifier.control where key == .left || key == .right: return .alt(key)
    default: return nil
    }
  }

  /// Decodes a key sent by its code. Plain text never comes this way, so a letter without Alt or Ctrl gives nil.
  private static func key(withCode code: Int, _ modifiers: Int) -> Key? {
    guard let byte = UInt8(exactly: code), let key = Key(ascii: byte) else { return nil }
    switch (key, modifiers) {
    case (_, Modifier.alt): return .alt(key)
    case (.character("a"..."z"), Modifier.control): return .control(Character(Unicode.Scalar(byte)))
    case (.tab, Modifier.shift): return .backTab
    case (.enter, 0), (.escape, 0), (.tab, 0), (.backspace, 0): return key
    default: return nil
    }
  }
}
