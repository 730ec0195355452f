import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct PatchTests {
  static let list = UUID()
  static let heat = Film(id: .tmdb(949), title: "Heat", year: 1995)

  /// A list of Alien and Aliens, of which the first is rated.
  let start = try! [
    .createCustomList(list, name: "Space"), .addMovieToCustomList(alien, list: list, on: someDay),
    .addMovieToCustomList(aliens, list: list, on: someDay), .rate(alien, Rating(stars: 4), on: someDay),
  ].reduce(MoviesState(), moviesStateReducer)

  func patch(_ action: MoviesAction) throws -> Patch {
    Patch(from: start, to: try moviesStateReducer(state: start, action: action))
  }

  @Test(arguments: [
    (MoviesAction.rate(alien, Rating(stars: 5), on: someDay), [alien.id], [alien.id], [alien.id]),
    (.setNote(heat, to: "New"), [], [heat.id], [heat.id]),
    (.forget(aliens.id), [aliens.id], [], [aliens.id]),
    (.moveMovie(aliens.id, list: .custom(list), to: 1), [], [], []),
    (.setListNote(aliens.id, list: .custom(list), to: "Loud"), [], [], [aliens.id]),
    (.renameCustomList(list, to: "Void"), [], [], []),
    (.deleteCustomList(list), [], [], [alien.id, aliens.id]),
  ])
  func `it holds only the records that change, and names the films that it touches`(
    action: MoviesAction, before: [MovieID], after: [MovieID], films: [MovieID]
  ) throws {
    let patch = try patch(action)
    #expect(!patch.isEmpty)
    #expect(patch.before.records.keys.sorted() == before)
    #expect(patch.after.records.keys.sorted() == after)
    #expect(patch.films == films)
  }

  @Test(arguments: [MoviesAction.rate(alien, Rating(stars: 4), on: someDay), .setMovies([Movie(heat)])])
  func `what leaves the user's data as it is makes an empty patch`(action: MoviesAction) throws {
    #expect(try patch(action).isEmpty)
  }

  @Test(arguments: [
    (MoviesAction.rate(alien, nil, on: someDay), MoviesAction.setNote(alien, to: "Mine"), false),
    (.rate(alien, nil, on: someDay), .setNote(aliens, to: "Mine"), true),
    (.setNote(heat, to: "Planned"), .setNote(heat, to: "Mine"), false),
    (.removeMovieFromCustomList(aliens.id, list: list), .moveMovie(aliens.id, list: .custom(list), to: 1), false),
    (.renameCustomList(list, to: "Void"), .deleteCustomList(list), false),
  ])
  func `a planned patch is refused where its rows have changed since`(
    planned: MoviesAction, meanwhile: MoviesAction, isTaken: Bool
  ) throws {
    let target = try moviesStateReducer(state: start, action: planned)
    let change = GuardedPatch(from: PartialState(state: start), to: target, summary: "Planned")
    let now = try moviesStateReducer(state: start, action: meanwhile)
    let result = Result { try moviesStateReducer(state: now, action: .apply(change)) }
    if isTaken {
      #expect(try result.get() == moviesStateReducer(state: now, action: planned))
    } else {
      #expect(throws: Problem.writeConflict) { try result.get() }
    }
  }

  @Test(arguments: 1...20 * effort)
  func `redo leads from any state to any other, and undo leads back`(seed: Int) throws {
    var random = Seeded(seed)
    let old = MoviesState.random(60, using: &random)
    let new = MoviesState.random(30, using: &random, from: old)
    let step = HistoryStep(id: 1, summary: "Step", patch: Patch(from: old, to: new))
    #expect(try moviesStateReducer(state: old, action: .redo(step)) == new)
    #expect(try moviesStateReducer(state: new, action: .undo(step)) == old)
  }

  @Test func `dropping from the cache leaves the record`() throws {
    let actions: [MoviesAction] = [.setMovies([Movie(alien)]), .dropFromCache([alien.id])]
    #expect(try actions.reduce(start, moviesStateReducer) == start)
  }

  @Test func `removals are noted beside the last sync's base, and only where there is one`() throws {
    let note = MoviesAction.noteRemovals(["wishlist": [679, 348]])
    #expect(try moviesStateReducer(state: start, action: note) == start)
    var synced = start
    synced.syncState.base = SyncState.Base(account: 1, removing: ["wishlist": [348]])
    #expect(try moviesStateReducer(state: synced, action: note).syncState.base?.removing == ["wishlist": [348, 679]])
  }
}
