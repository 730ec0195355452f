extension Clients {
  /// Takes back the newest step, or brings back the one last taken back.
  package func travel(back: Bool, dryRun: Bool = false) throws -> Change {
    try retryingIfOvertaken {
      guard let step = try library.history.next(toUndo: back) else {
        return Change(isChanged: false, summary: "There is nothing to \(back ? "undo" : "redo")")
      }
      if !dryRun { try store.dispatch(.own(back ? .undo(step) : .redo(step))) }
      let verb = dryRun ? "Would undo" : back ? "Undid" : "Redid"
      return Change(isChanged: !dryRun, summary: "\(verb): \(step.summary)", films: step.patch.films)
    }
  }
}
