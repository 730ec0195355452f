import MovieSwiftCore

/// Follows and unfollows people.
package struct FanClubService: Sendable {
  private let store: LibraryStore

  package init(store: LibraryStore) {
    self.store = store
  }

  package func follow(_ person: Person) async throws -> Change {
    try await store.commit(
      [.follow(person)], "Followed \(person.name)", unchanged: "You already follow \(person.name)")
  }

  package func unfollow(_ person: Person) async throws -> Change {
    try await store.commit([.unfollow(person.id)], "Stopped following \(person.name)")
  }
}
