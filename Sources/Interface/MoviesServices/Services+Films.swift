import MovieSwiftCore
import Platform

/// Use cases that start from films on show, and not from a name that was typed.
extension Services {
  /// A row of a listing has no IMDb id, and the user's record should have it.
  package func withIMDbIDs(_ films: [Film]) throws -> [Film] {
    try films.map { film in try library.movie(film.id)?.film ?? film }
  }

  /// Takes the films off the list if all are on it, and otherwise puts them on.
  package func toggle(_ films: [Film], onListNamed name: String) async throws -> Change {
    let list = try library.list(named: name)
    let areAllOnIt = try films.allSatisfy { film in try library.entry(for: film.id, on: list.id) != nil }
    return try await areAllOnIt ? lists.remove(films, from: list) : lists.add(withIMDbIDs(films), toListNamed: name)
  }

  /// `typed` is the place of the first of them, counted from 1.
  package func move(_ films: [Film], on list: ListInfo, toPlace typed: String) async throws -> Change {
    guard let position = typed.trimmed.digits, position > 0 else {
      throw Problem(.badInput, "“\(typed)” is no place in a list.", "Give a number, from 1 for the top.")
    }
    guard films.count > 1 else { return try await lists.move(films[0], on: list, to: position) }
    return try await lists.add(withIMDbIDs(films), toListNamed: list.name, at: position)
  }

  package func toggleFollowing(_ person: Person) async throws -> Change {
    try await library.isFollowing(person.id) ? fanClub.unfollow(person) : fanClub.follow(person)
  }

  /// Fetches the details and posters that these films of the collection lack. Returns whether any lacked them.
  package func completeDetails(of films: some Sequence<MovieID>) async throws -> Bool {
    guard api.unavailableReason == nil else { return false }
    let collected = try films.filter { film in try library.row(film)?.isCollected == true }
    let bare = try collected.compactMap(library.movie).filter { movie in movie.details == nil && movie.id.tmdbID != nil
    }
    guard !bare.isEmpty else { return false }
    _ = try await pictures.files(at: details.completing(bare).compactMap(\.posterPath))
    return true
  }
}
