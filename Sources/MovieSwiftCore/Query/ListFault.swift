/// A smart list that can't be worked out, and why. It counts as empty.
package struct ListFault: Equatable, Sendable {
  let list: ListInfo
  let problem: Problem

  package var warning: String {
    "The smart list \(list.label) can't be worked out, so it counts as empty. \(problem.description)"
  }
}

extension Problem {
  /// Whether a query is to blame, and not the library, the disk or another process.
  var isFaultOfQuery: Bool {
    if case .query = detail { return true }
    return detail == nil && kind != .failed
  }
}
