import MovieSwiftCore

/// Undoes and redoes changes to the collection.
package struct HistoryService: Sendable {
  private let library: Library
  private let store: LibraryStore

  package init(library: Library, store: LibraryStore) {
    self.library = library
    self.store = store
  }

  /// The newest step is another machine's work, which the user may not know has come.
  package struct IsIncoming: Error {
    package let step: Int
    package let summary: String
  }

  /// Takes back the newest step.
  package func undo() async throws -> Change { Self.undoing(try await store.undo()) }

  /// Undoes the newest step, but throws `IsIncoming` if it came from a shared folder and is not the `agreed` step.
  package func undoOwnWork(orStep agreed: Int?) async throws -> Change {
    let step = try await store.undo { step in
      if step.patch.origin == .incoming, step.id != agreed { throw IsIncoming(step: step.id, summary: step.summary) }
    }
    return Self.undoing(step)
  }

  /// Brings back the step last taken back.
  package func redo() async throws -> Change { Self.change("Redid", try await store.redo(), or: "redo") }

  /// Undoes or redoes the step that the user was shown, and refuses if another has come first since.
  package func move(past shown: Int, backwards: Bool) async throws -> Change {
    let check: @Sendable (HistoryStep) throws -> Void = { step in
      guard step.id != shown else { return }
      throw Problem(
        .failed, "Something else has changed since: \(step.summary).", "Look at the history, and choose again.",
        detail: .writeConflict)
    }
    guard backwards else { return Self.change("Redid", try await store.redo(checking: check), or: "redo") }
    return Self.undoing(try await store.undo(checking: check))
  }

  /// Says what `undo` would take back.
  package func previewUndo() throws -> Change {
    let preview = Self.change("Would undo", try library.history.next(toUndo: true), or: "undo")
    return Change(isChanged: false, summary: preview.summary, films: preview.films)
  }

  private static func undoing(_ step: HistoryStep?) -> Change {
    var change = change("Undid", step, or: "undo")
    if step?.patch.isOfSync == true { change.summary += ". What it sent to TMDB stays there" }
    if step?.patch.origin == .incoming { change.summary += ". Your other machines will take it back too" }
    return change
  }

  private static func change(_ verb: String, _ step: HistoryStep?, or intent: String) -> Change {
    guard let step else { return Change(isChanged: false, summary: "There is nothing to \(intent)") }
    return Change(isChanged: true, summary: "\(verb): \(step.summary)", films: step.patch.films)
  }
}

extension Patch {
  /// Whether a TMDB sync made the patch. Choosing a list to sync changes `chosen` too, and a restore leaves no base.
  fileprivate var isOfSync: Bool {
    let old = before.syncState
    let new = after.syncState
    return origin != .incoming && new.base != nil && (old.base == nil || old.chosen == new.chosen)
  }
}
