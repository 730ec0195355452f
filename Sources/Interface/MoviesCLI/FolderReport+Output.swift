import FolderSync
import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

extension FolderReport {
  /// What `sync folder` prints where none is joined.
  static let noJSON: JSON = .object([
    "path": JSON.null, "state": "none", "last_news": JSON.null, "waiting": 0, "incoming": 0, "sent": 0, "received": 0,
    "changes": [String](), "warnings": [String](), "conflicts": [String](),
  ])

  var json: JSON {
    .object([
      "path": path, "state": state, "last_news": lastReceived?.formatted(.iso8601), "waiting": waiting,
      "incoming": incoming, "sent": sent, "received": received, "changes": changes, "warnings": cautions,
    ])
  }

  var state: String { trouble != nil ? "away" : question != nil ? "held" : blocked > 0 ? "blocked" : "ok" }

  func page(at now: Date, width: Int) -> [Line] {
    let outgoing = waiting > 0 ? "\(waiting.counted("change")) to send" : nil
    let arriving = incoming > 0 ? "\(incoming.counted("change")) to take in" : nil
    let stuck = blocked > 0 ? "\(blocked.counted("change")) behind a missing file" : nil
    let pending = [outgoing, arriving].compactMap { $0 }.nonEmpty.map {
      $0.listed() + (trouble == nil ? ", with `movies sync`" : "")
    }
    let facts: KeyValuePairs<String, String> = [
      "Folder": path, "Last changes": lastReceived?.age(at: now) ?? "none yet",
      "Waiting": [pending, stuck].compactMap { $0 }.joined(separator: "; ").nonEmpty ?? "nothing",
    ]
    let settled = conflicts.flatMap { conflict in Layout.hanging("  ", conflict.sentence, to: width) }
    return Layout.stack([
      facts.flatMap { name, value in Layout.hanging(Line(name, .dim).fitted(to: 11), value, to: width) },
      cautions.flatMap { text in Layout.hanging(Line("! ", .warning), text, to: width) },
      settled.isEmpty ? [] : [Line("The latest conflicts", .heading)] + settled,
    ])
  }
}

extension Conflict: JSONConvertible {
  package var json: JSON { .object(["id": film?.id, "title": title, "message": words]) }
}
