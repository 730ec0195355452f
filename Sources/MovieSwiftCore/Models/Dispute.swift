/// A conflict in which the user's value was kept. The memory of imports has caught up with the export by then, so
/// only this tells it from an ordinary edit, and lets the same export settle it later.
package struct Dispute: Codable, Equatable, Sendable {
  package enum Matter: String, Codable, Sendable {
    case date, rating, text, tags, rewatch
    /// The user removed what the export changed.
    case removedHere
    /// The export dropped what the user changed.
    case removedThere
  }

  /// As the export had it then.
  package var fact: Fact
  package let matter: Matter

  package init(_ matter: Matter, of fact: Fact) {
    self.matter = matter
    self.fact = fact
  }
}
