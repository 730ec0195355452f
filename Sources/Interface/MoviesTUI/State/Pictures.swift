import Platform
import TerminalKit

/// Drawn posters. The oldest are let go, so that memory stays flat however far the user scrolls.
struct Pictures: Equatable, Sendable {
  struct Key: Hashable, Sendable {
    let path: String
    let size: TerminalSize
  }

  private static let spare: Int = 32

  /// Empty for one that is missing or broken.
  private(set) var lines: [Key: [Line]] = [:]
  private var order: [Key] = []

  subscript(path: String?, size: TerminalSize) -> [Line]? {
    guard let path else { return nil }
    return lines[Key(path: path, size: size)]?.nonEmpty
  }

  mutating func add(_ picture: [Line], for key: Key, keeping visible: [Key]) {
    if lines.updateValue(picture, forKey: key) == nil { order.append(key) }
    let hidden = order.filter { !visible.contains($0) }
    for old in hidden.dropLast(Self.spare) { lines[old] = nil }
    order.removeAll { lines[$0] == nil }
  }

  mutating func forgetFailures() {
    lines = lines.filter { !$0.value.isEmpty }
    order.removeAll { lines[$0] == nil }
  }
}
