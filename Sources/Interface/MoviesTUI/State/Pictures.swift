import Platform
import TerminalKit

/// A cache of drawn posters. The oldest are dropped, so that memory stays flat however far the user scrolls.
struct Pictures: Equatable, Sendable {
  struct Key: Hashable, Sendable {
    let path: String
    let size: TerminalSize
  }

  private static let mostOffScreen: Int = 32

  /// Each poster's lines, which are empty if its picture is missing or broken.
  private(set) var lines: [Key: [Line]] = [:]
  private var oldestFirst: [Key] = []

  subscript(path: String?, size: TerminalSize) -> [Line]? {
    guard let path else { return nil }
    return lines[Key(path: path, size: size)]?.nonEmpty
  }

  mutating func add(_ picture: [Line], for key: Key, keeping visible: [Key]) {
    if lines.updateValue(picture, forKey: key) == nil { oldestFirst.append(key) }
    let hidden = oldestFirst.filter { !visible.contains($0) }
    for old in hidden.dropLast(Self.mostOffScreen) { lines[old] = nil }
    oldestFirst.removeAll { lines[$0] == nil }
  }

  mutating func forgetFailures() {
    lines = lines.filter { !$0.value.isEmpty }
    oldestFirst.removeAll { lines[$0] == nil }
  }
}
