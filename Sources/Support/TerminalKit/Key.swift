package enum Key: Hashable, Sendable {
  case character(Character)
  /// With the letter in lower case.
  case control(Character)
  /// Alt or Meta with another key.
  indirect case alt(Key)
  case enter, escape, tab, backTab, backspace, delete
  case up, down, left, right, home, end, pageUp, pageDown
  /// Text that was pasted, which must never be taken for commands.
  case paste(String)
  /// Cells count from 0.
  case click(column: Int, row: Int)
  case wheel(by: Int, column: Int, row: Int)
}

extension Key {
  init?(ascii byte: UInt8) {
    switch byte {
    case 0x0d, 0x0a: self = .enter
    case 0x09: self = .tab
    case 0x1b: self = .escape
    case 0x7f, 0x08: self = .backspace
    case 1...26: self = .control(Character(Unicode.Scalar(byte + 96)))
    case 0x20..<0x7f: self = .character(Character(Unicode.Scalar(byte)))
    default: return nil
    }
  }

  /// The button, the column and the row, each with 32 added. A terminal without SGR reports sends these.
  init?(mouseReport bytes: [UInt8]) {
    self.init(button: Int(bytes[0]) - 32, column: Int(bytes[1]) - 32, row: Int(bytes[2]) - 32)
  }

  /// Here cells count from 1, as terminals count them.
  init?(button: Int, column: Int, row: Int) {
    guard column > 0, row > 0 else { return nil }
    switch button {
    case 0: self = .click(column: column - 1, row: row - 1)
    case 64, 65: self = .wheel(by: button == 64 ? -1 : 1, column: column - 1, row: row - 1)
    default: return nil
    }
  }
}
