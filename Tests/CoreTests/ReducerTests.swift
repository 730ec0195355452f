import Foundation
import MovieSwiftCore
import Testing

@testable import TestSupport

struct ReducerTests {
  let id = UUID()

  func after(_ actions: MoviesAction...) throws -> MoviesState {
    try ([.createCustomList(id, name: "Space")] + actions).reduce(MoviesState(), moviesStateReducer)
  }

  @Test func `adding Alien twice leaves one Alien on the list`() throws {
    let add = MoviesAction.addMovieToCustomList(alien, list: id, on: someDay)
    let state = try after(add, .addMovieToCustomList(aliens, list: id, on: someDay), add)
    #expect(state.customList(named: "SPACE")?.contents.movies == [alien.id, aliens.id])
    #expect(state.records[alien.id]?.film == alien)
  }

  @Test func `removing the cover's film removes the cover`() throws {
    let state = try after(
      .addMovieToCustomList(alien, list: id, on: someDay), .setCover(alien.id, list: .custom(id)),
      .removeMovieFromCustomList(alien.id, list: id))
    #expect(state.customLists[id]?.contents == ListContents())
  }

  @Test(arguments: ["space", " SPACE ", "Watchlist", "seen", "  "])
  func `a name that is taken or blank is refused`(name: String) {
    #expect(throws: Problem.self) { try after(.createCustomList(UUID(), name: name)) }
  }

  @Test func `a viewing marks the film seen and takes it off the wishlist, where it may go back`() throws {
    let wish = MoviesAction.addMovieToBuiltInList(alien, list: .wishlist, on: someDay)
    let watch = MoviesAction.logViewing(Viewing(id: 1, date: someDay), of: alien, on: someDay)
    #expect(try after(wish, watch).wishlist.entries.isEmpty)
    let again = try after(wish, watch, wish)
    #expect(again.wishlist.contains(alien.id))
    #expect(again.seen.contains(alien.id))
  }

  @Test func `only the newest viewing's rating becomes the film's`() throws {
    func watch(_ id: Int, _ date: String, _ stars: Double) -> MoviesAction {
      .logViewing(Viewing(id: id, date: CalendarDate(date), rating: Rating(stars: stars)), of: alien, on: someDay)
    }
    let state = try after(
      watch(1, "2020-01-01", 3), watch(2, "2024-06", 5), watch(3, "2019", 1), watch(4, "unknown", 2))
    #expect(state.records[alien.id]?.rating?.stars == 5)
    #expect(state.records[alien.id]?.viewings.map(\.id) == [4, 3, 1, 2])
  }

  @Test(arguments: 1...10 * effort)
  func `any run of actions leaves a valid state that survives being encoded`(seed: Int) throws {
    var (random, state) = (Seeded(seed), MoviesState())
    for step in 1...150 {
      state = (try? moviesStateReducer(state: state, action: random.action(in: state, viewingID: step << 12))) ?? state
      try state.validate()
    }
    #expect(state != MoviesState())
    #expect(try JSONDecoder().decode(MoviesState.self, from: JSONEncoder().encode(state)) == state)
  }
}
