import Platform

extension MoviesState {
  /// What an import came to, as in "3 viewings added".
  func changes(since old: MoviesState) -> [String] {
    func tally<Key: Comparable & Codable & Sendable, Value: Equatable & Codable & Sendable>(
      _ noun: String, _ part: (MoviesState) -> [Key: Value]
    ) -> [String] {
      let changes = part(old).changes(to: part(self))
      let verbs = changes.map { $0.before == nil ? "added" : $0.after == nil ? "removed" : "changed" }
      return ["added", "changed", "removed"].filter(verbs.contains).map { verb in
        "\(verbs.count { $0 == verb }.counted(noun)) \(verb)"
      }
    }
    let tallies = [
      tally("viewing") { $0.records.values.flatMap(\.viewings).keyed(by: \.id) },
      tally("rating") { $0.records.compactMapValues(\.rating) },
      tally("note") { $0.records.compactMapValues(\.note) },
      tally("seen film") { $0.notes(on: [.builtIn(.seen)]) },
      tally("wishlist film") { $0.notes(on: [.builtIn(.wishlist)]) },
      tally("like") { $0.notes(on: [.builtIn(.liked)]) },
      tally("list") { $0.customLists.mapValues(\.name) },
      tally("listed film") { $0.notes(on: $0.customLists.keys.map(ListID.custom)) },
    ]
    return Array(tallies.joined())
  }

  /// One for each entry, empty where it has none.
  private func notes(on lists: [ListID]) -> [String: String] {
    Dictionary(lists.flatMap { list in (self[list]?.entries ?? []).map { ("\(list) \($0.movie)", $0.note ?? "") } }) {
      $1
    }
  }
}
