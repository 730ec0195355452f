/// What the discover deck is drawn from.
public struct DiscoverFilter: Codable, Equatable, Sendable {
  /// Empty until it is saved.
  package var name: String = ""
  package var genre: Named?
  package var firstYear: Int?
  package var lastYear: Int?
  package var region: String?

  package init() {}
}
