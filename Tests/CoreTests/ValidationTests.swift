import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

/// A plan goes round the reducer's rules, so only the check of its patch keeps the collection whole.
struct ValidationTests {
  let folder = TemporaryFolder()
  let library: Library
  let space = UUID()
  let other = UUID()

  /// Alien has viewing 1, and Aliens is on the list Space.
  init() throws {
    library = try Library(path: folder.path + "/library.sqlite")
    let store = try library.makeStore()
    try store.dispatch(.logViewing(Viewing(id: 1, date: someDay), of: alien, on: someDay))
    try store.dispatch(.createCustomList(space, name: "Space"))
    try store.dispatch(.addMovieToCustomList(aliens, list: space, on: someDay))
  }

  func save(_ change: (inout MoviesState) -> Void) throws {
    let baseline = try library.partialState()
    var state = baseline.state
    change(&state)
    let plan = GuardedPatch(from: baseline, to: state, summary: "Planned")
    _ = try library.save(.apply(plan), holding: MoviesState(), at: Date(), reducer: moviesStateReducer)
  }

  func expectRefusal(
    because cause: String, sourceLocation: SourceLocation = #_sourceLocation, of change: (inout MoviesState) -> Void
  ) throws {
    let state = try library.loadState()
    let steps = try library.history.entries().map(\.summary)
    let problem = try #require(throws: Problem.self, sourceLocation: sourceLocation) { try save(change) }
    #expect(problem.cause.contains(cause), sourceLocation: sourceLocation)
    #expect(try library.loadState() == state, sourceLocation: sourceLocation)
    #expect(try library.history.entries().map(\.summary) == steps, sourceLocation: sourceLocation)
  }

  @Test func `a film with no record can't be listed`() throws {
    try expectRefusal(because: "tmdb:949 is on a list or owned but has no record") { state in
      state.wishlist.add(.tmdb(949), on: someDay)
    }
  }

  @Test func `a film with no record can't be owned`() throws {
    try expectRefusal(because: "tmdb:949 is on a list or owned but has no record") { state in
      state.copies[1] = Copy(id: 1, uid: "0123456789abcdef", film: .tmdb(949), added: nil, details: Copy.Details())
    }
  }

  @Test func `a listed film's record can't be removed`() throws {
    try expectRefusal(because: "on a list but has no record") { state in state.records[aliens.id] = nil }
  }

  @Test func `a listed film's record can't be removed while its list changes in another way`() throws {
    try expectRefusal(because: "on a list but has no record") { state in
      state.records[aliens.id] = nil
      state[.custom(space)]?.add(alien.id, on: someDay)
    }
  }

  @Test func `a record can be removed together with its entries`() throws {
    try save { state in
      state.records[aliens.id] = nil
      state[.custom(space)]?.remove(aliens.id)
    }
    #expect(try Array(library.loadState().records.keys) == [alien.id])
  }

  @Test func `a viewing can't have the id of another film's`() throws {
    try expectRefusal(because: "two viewings share an id") { state in
      state.records[aliens.id]?.put(Viewing(id: 1, date: nil))
    }
  }

  @Test func `a viewing keeps its id when it moves to another film`() throws {
    try save { state in
      state.records[alien.id]?.drop(viewing: 1)
      state.records[aliens.id]?.put(Viewing(id: 1, date: someDay))
      state.seen.add(aliens.id, on: someDay)
    }
    #expect(try library.record(aliens.id)?.viewings.map(\.id) == [1])
  }

  @Test func `a list can't hold a film twice`() throws {
    try expectRefusal(because: "holds a film twice") { state in
      state[.custom(space)]?.entries.append(ListEntry(movie: aliens.id))
    }
  }

  @Test func `a list's cover must be on it`() throws {
    try expectRefusal(because: "cover is not on it") { state in state[.custom(space)]?.cover = alien.id }
  }

  @Test func `two lists can't have one name, whatever its case`() throws {
    try expectRefusal(because: "two lists share a name") { state in
      state.customLists[other] = CustomList(id: other, name: "SPACE")
    }
  }

  @Test func `a new list can take the name of one that is deleted with it`() throws {
    try save { state in state.customLists = [other: CustomList(id: other, name: "Space")] }
    #expect(try library.loadState().customList(named: "Space")?.id == other)
  }

  @Test func `a circle of smart lists can't be closed`() throws {
    try save { state in state.customLists[other] = CustomList(id: other, name: "Hen", query: "list:egg") }
    let egg = CustomList(id: UUID(), name: "Egg", query: "list:hen")
    try expectRefusal(because: "“Egg” and “Hen” would contain each other") { state in state.customLists[egg.id] = egg }
  }
}
