import Platform

/// One command's change to the collection, as undo and redo need it.
public struct HistoryStep: Sendable {
  /// An id is never reused.
  package let id: Int
  package let summary: String
  package let patch: Patch
}

/// A step as `history` shows it.
package struct HistoryEntry: Equatable, Sendable {
  package let id: Int
  package let summary: String
  package let time: Date
  package let isUndone: Bool
}
