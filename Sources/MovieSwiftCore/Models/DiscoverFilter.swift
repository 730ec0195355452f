/// What the discover deck is drawn from.
public struct DiscoverFilter: Codable, Equatable, Sendable {
  /// The name is empty until the filter is saved.
  package var name: String = ""
  package var genre: Named?
  package var firstYear: Int?
  package var lastYear: Int?
  package var region: String?

  package init() {}
}
