import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct PlanTests {
  let folder = TemporaryFolder()
  let library: Library
  let store: LibraryStore

  init() throws {
    library = try Library(path: folder.path + "/library.sqlite")
    store = LibraryStore(library: library)
  }

  /// Notes a new local film.
  @Sendable static func plan(in library: Library) throws -> GuardedPatch {
    let baseline = try library.partialState()
    var ids = baseline.revision.lastIDs
    let action = MoviesAction.setNote(Film(id: ids.nextLocalFilm(), title: "Ours"), to: "Planned")
    return GuardedPatch(
      from: baseline, to: try moviesStateReducer(state: baseline.state, action: action), summary: "Planned")
  }

  @Test func `a plan is saved as it was made, though the cache changed meanwhile`() async throws {
    let plan = try Self.plan(in: library)
    try await store.cache([Movie(alien)], responses: [])
    let saved = try await store.apply(plan) { _ in throw Problem.writeConflict }
    #expect(saved.patch == plan.patch)
    #expect(try library.history.entries().map(\.summary) == ["Planned"])
    #expect(try library.reserveIDs(1, for: .localFilm) == 2..<3)
  }

  @Test func `a plan whose id another process took is made again, and that one is returned`() async throws {
    let plan = try Self.plan(in: library)
    _ = try Library(path: library.path).reserveIDs(1, for: .localFilm)
    let saved = try await store.apply(plan, orPlanAgain: Self.plan)
    #expect(saved.patch.films == [.local(2)])
    #expect(try Array(library.loadState().records.keys) == [.local(2)])
  }

  @Test func `a plan is refused after any change to the collection, even one that was undone`() async throws {
    let plan = try Self.plan(in: library)
    try await store.dispatch(.setNote(alien, to: "Meanwhile"))
    _ = try await store.undo()
    await #expect(throws: Problem.writeConflict) { try await store.dispatch(.apply(plan)) }
  }

  @Test func `a plan can't write over a record that it never read`() async throws {
    try await store.dispatch(.setNote(alien, to: "Mine"))
    let baseline = try library.partialState(leavingOut: [\.records])
    let next = try moviesStateReducer(state: baseline.state, action: .setNote(alien, to: "Planned"))
    let plan = GuardedPatch(from: baseline, to: next, summary: "Planned")
    await #expect(throws: Problem.self) { try await store.dispatch(.apply(plan)) }
    #expect(try library.record(alien.id)?.note == "Mine")
  }
}
