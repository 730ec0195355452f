import MovieSwiftCore
import TerminalKit

/// What takes the keys for a moment.
enum Overlay: Equatable, Sendable {
  case help(offset: Int)
  case prompt(Prompt)
  case menu(Menu)
}

struct Menu: Equatable, Sendable {
  enum Choice: Equatable, Sendable {
    case list(String)
    case newList
    case sort(SortKey)
    case delete(ListInfo)
  }

  let title: String
  let choices: [Choice]
  var films: [Film] = []
  var cursor: Int = 0
}

extension Menu {
  func visible(in size: Size) -> Range<Int> {
    let shown = min(choices.count, max(1, size.rows - 5))
    let first = (cursor - shown / 2).clamped(to: 0...choices.count - shown)
    return first..<first + shown
  }

  /// It rises from just above the status line.
  func firstRow(in size: Size) -> Int { size.rows - 2 - visible(in: size).count }

  /// The choice on a row of the screen.
  func index(atRow row: Int, in size: Size) -> Int? {
    let shown = visible(in: size)
    let index = shown.lowerBound + row - firstRow(in: size)
    return shown.contains(index) ? index : nil
  }
}
