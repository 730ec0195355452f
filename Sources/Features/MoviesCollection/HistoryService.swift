import MovieSwiftCore

package struct HistoryService: Sendable {
  private let library: Library
  private let store: LibraryStore

  package init(library: Library, store: LibraryStore) {
    self.library = library
    self.store = store
  }

  /// Takes back the newest step.
  package func undo() async throws -> Change {
    let step = try await store.undo()
    var change = Self.change("Undid", step, or: "undo")
    if let patch = step?.patch, patch.isOfSync {
      change.summary += ". What it sent to TMDB stays there"
    }
    return change
  }

  /// Brings back the step last taken back.
  package func redo() async throws -> Change { Self.change("Redid", try await store.redo(), or: "redo") }

  /// Says what `undo` would take back.
  package func previewUndo() throws -> Change {
    let preview = Self.change("Would undo", try library.history.next(toUndo: true), or: "undo")
    return Change(isChanged: false, summary: preview.summary, films: preview.films)
  }

  private static func change(_ verb: String, _ step: HistoryStep?, or intent: String) -> Change {
    guard let step else { return Change(isChanged: false, summary: "There is nothing to \(intent)") }
    return Change(isChanged: true, summary: "\(verb): \(step.summary)", films: step.patch.films)
  }
}

extension Patch {
  /// Choosing a list to sync changes the choice as well, and a restore leaves no base.
  fileprivate var isOfSync: Bool {
    let old = before.syncState
    let new = after.syncState
    return new.base != nil && (old.base == nil || old.chosen == new.chosen)
  }
}
