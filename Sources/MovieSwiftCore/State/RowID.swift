import Platform

/// The key of one of the state's dictionaries. In a backup it is spelt as its `description`.
protocol RowID: Hashable, Comparable, Codable, Sendable, CustomStringConvertible, JSONConvertible {
  init?(stored: StoredKey)
  var stored: StoredKey { get }
  static func inStoredOrder(_ keys: [Self]) -> [Self]
}

extension RowID {
  static func inStoredOrder(_ keys: [Self]) -> [Self] { keys.sorted() }
}

/// A key as a table or a backup holds it.
enum StoredKey: Sendable {
  case integer(Int)
  case text(String)
}

extension MovieID: RowID {
  init?(stored: StoredKey) {
    switch stored {
    case .integer(let number): self.init(number: number)
    case .text(let text): self.init(text)
    }
  }

  var stored: StoredKey { .integer(number) }
}

extension Int: RowID {
  init?(stored: StoredKey) {
    switch stored {
    case .integer(let number): self = number
    case .text(let text): self.init(text)
    }
  }

  var stored: StoredKey { .integer(self) }
}

extension String: RowID {
  init?(stored: StoredKey) {
    guard case .text(let text) = stored else { return nil }
    self = text
  }

  var stored: StoredKey { .text(self) }

  /// SQLite orders text by its bytes, which is also much quicker than comparing it as Unicode.
  static func inStoredOrder(_ keys: [String]) -> [String] { keys.sorted { first, second in strcmp(first, second) < 0 } }
}

extension UUID: RowID {
  init?(stored: StoredKey) {
    guard case .text(let text) = stored else { return nil }
    self.init(uuidString: text)
  }

  var stored: StoredKey { .text(uuidString) }
}
