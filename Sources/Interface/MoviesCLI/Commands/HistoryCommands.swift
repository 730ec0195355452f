import CommandKit
import MovieSwiftCore
import MoviesViews
import Platform

extension MoviesCommand {
  static let undo: Self = Command(
    "undo", "Take back the last change to your collection.",
    details: "The last \(History.depth) changes are kept, across runs.",
    options: [.dryRun], examples: ["undo", "undo --dry-run"]
  ) { call, session in
    let services = try session.services
    try session.report(call.has(.dryRun) ? services.history.previewUndo() : await services.undo())
  }

  static let redo: Self = Command("redo", "Bring back what you last undid.", examples: ["redo"]) { _, session in
    try await session.report(session.services.history.redo())
  }

  static let history: Self = Command(
    "history", "Show the changes that can be undone, newest first.", options: [.limit], examples: ["history"]
  ) { call, session in
    let limit = try call.limit()
    let entries = Array(try session.library.history.entries().prefix(limit ?? .max))
    try session.console.show(
      json: {
        entries.map {
          JSON.object(["id": $0.id, "time": $0.time.formatted(.iso8601), "summary": $0.summary, "undone": $0.isUndone])
        }
      },
      records: {
        entries.map { [String($0.id), $0.time.formatted(.iso8601), $0.summary, $0.isUndone ? "undone" : ""] }
      },
      page: {
        entries.isEmpty ? [] : historyTable(entries, now: session.world.now()).lines(width: session.console.width)
      })
    if entries.isEmpty { session.console.remark("Nothing has been changed yet.") }
  }
}
