import Platform

/// Stands in a shared folder for a text that a source gave and that the collection no longer has. The text itself must
/// not stay there, but other machines must still know it when the same export is imported again.
package enum WithheldText {
  private static let prefix: String = "\u{fffc}withheld:"

  package static func standIn(for text: String) -> String {
    isStandIn(text) ? text : prefix + String(Field.note.digest(of: text), radix: 16)
  }

  package static func isStandIn(_ text: String?) -> Bool { text?.utf8.starts(with: prefix.utf8) == true }
}

extension Claim {
  /// The claim's text, or for a copy its note.
  package var prose: String? {
    get { copy?.details.note ?? text }
    set {
      text = newValue
      guard var copy else { return }
      copy.details.note = newValue
      value = .copy(copy)
    }
  }
}

extension Provenance {
  package mutating func changeEachTrace(_ change: (inout Trace) throws -> Void) rethrows {
    for index in traces.indices { try change(&traces[index]) }
    for index in conflicts.indices { try change(&conflicts[index].trace) }
  }
}
