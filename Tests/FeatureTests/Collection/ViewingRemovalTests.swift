import Testing

@testable import MovieSwiftCore
@testable import MoviesCollection
@testable import TestSupport

struct ViewingRemovalTests {
  /// Logs viewing 1 of Alien, with four stars and a like, as the first that was known of the film.
  var firstViewing: [MoviesAction] {
    var effects = ViewingEffects()
    effects.markedSeen = true
    effects.liked = true
    effects.endedWish = ViewingEffects.Wish(ListEntry(movie: alien.id, added: someDay), at: 1)
    return [
      .logViewing(Viewing(id: 1, date: CalendarDate("2020-01-02"), rating: Rating(stars: 4)), of: alien, on: someDay),
      .addMovieToBuiltInList(alien, list: .liked, on: someDay), .noteEffects(effects, ofViewing: 1, of: alien.id),
    ]
  }

  func removing(_ id: Viewing.ID, from state: MoviesState, sourcesSaying claims: [Claim] = []) throws -> MoviesState {
    let record = try #require(state.records[alien.id])
    let removal = ViewingRemoval(of: [id], from: record, traces: claims.map { Trace($0, wasCreatedBySource: true) })
    return try state.after(removal.actions(on: someDay))
  }

  @Test func `a film's only viewing takes all that it caused along`() throws {
    #expect(try removing(1, from: MoviesState().after(firstViewing)).account(of: alien.id) == "wishlist")
  }

  @Test func `a rating that was given afterwards stays, and keeps the film seen`() throws {
    let state = try MoviesState().after(firstViewing + [stars(2)])
    #expect(try removing(1, from: state).account(of: alien.id) == "rated 2, seen")
  }

  @Test func `what a source says outright stays`() throws {
    let claims: [Claim] = [.rated(Rating(stars: 4)), .listed(on: .builtIn(.liked))]
    let state = try removing(1, from: MoviesState().after(firstViewing), sourcesSaying: claims)
    #expect(state.account(of: alien.id) == "rated 4, seen, liked")
  }

  @Test func `a film that an import only implied to be seen is no longer seen`() throws {
    let state = try MoviesState().after([.logViewing(Viewing(id: 1, date: someDay), of: alien, on: someDay)])
    #expect(try removing(1, from: state).seen.movies == [alien.id])
    #expect(try removing(1, from: state, sourcesSaying: [.seen(.implied)]).seen.movies == [])
  }

  @Test func `the wish comes back only when the last viewing goes`() throws {
    let second = MoviesAction.logViewing(Viewing(id: 2, date: someDay), of: alien, on: someDay)
    let state = try removing(1, from: MoviesState().after(firstViewing + [second]))
    #expect(state.account(of: alien.id) == "2026-03-15, seen")
    #expect(try removing(2, from: state).account(of: alien.id) == "wishlist")
  }
}
