package enum Key: Hashable, Sendable {
  case character(Character)
  /// With the letter in lower case.
  case control(Character)
  case enter, escape, tab, backTab, backspace, delete
  case up, down, left, right, home, end, pageUp, pageDown
  /// Text that was pasted, which must never be taken for commands.
  case paste(String)
  /// Cells count from 0.
  case click(column: Int, row: Int)
  case wheel(by: Int, column: Int, row: Int)
}
