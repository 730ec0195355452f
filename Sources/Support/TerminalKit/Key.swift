/// One piece of input from the terminal: a key, a paste or a mouse event.
package enum Key: Hashable, Sendable {
  case character(Character)
  /// Ctrl with a letter, which is in lower case.
  case control(Character)
  /// Alt or Meta with another key.
  indirect case alt(Key)
  case enter, escape, tab, backTab, backspace, delete
  case up, down, left, right, home, end, pageUp, pageDown
  /// Text that was pasted, which must never be taken for commands.
  case paste(String)
  /// A mouse click. Columns and rows count from 0.
  case click(column: Int, row: Int)
  case wheel(by: Int, column: Int, row: Int)
}

extension Key {
  init?(ascii byte: UInt8) {
    switch byte {
    case UInt8(ascii: "\r"), UInt8(ascii: "\n"): self = .enter
    case UInt8(ascii: "\t"): self = .tab
    case 0x1b: self = .escape
    case 0x7f, 0x08: self = .backspace
    case 1...26: self = .control(Character(Unicode.Scalar(byte + 96)))
    case 0x20..<0x7f: self = .character(Character(Unicode.Scalar(byte)))
    default: return nil
    }
  }

  /// Decodes the mouse report of a terminal without SGR reports: the button, column and row, each with 32 added.
  init?(mouseReport bytes: [UInt8]) {
    self.init(button: Int(bytes[0]) - 32, column: Int(bytes[1]) - 32, row: Int(bytes[2]) - 32)
  }

  /// Decodes a mouse event whose column and row count from 1, as terminals count them.
  init?(button: Int, column: Int, row: Int) {
    guard column > 0, row > 0 else { return nil }
    switch button {
    case 0: self = .click(column: column - 1, row: row - 1)
    case 64, 65: self = .wheel(by: button == 64 ? -1 : 1, column: column - 1, row: row - 1)
    default: return nil
    }
  }
}
