import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct WholeStateActionTests {
  static let space = UUID()

  /// One way to spoil a good state, and the fault that the refusal must name.
  struct Damage: CustomTestStringConvertible {
    let fault: String
    let apply: @Sendable (inout MoviesState) -> Void

    init(_ fault: String, apply: @escaping @Sendable (inout MoviesState) -> Void) {
      self.fault = fault
      self.apply = apply
    }

    var testDescription: String { fault }
  }

  static let damages: [Damage] = [
    Damage("a list holds a film twice") { state in state.seen.entries.append(ListEntry(movie: alien.id)) },
    Damage("a list's cover is not on it") { state in state.seen.cover = aliens.id },
    Damage("tmdb:348 is on a list or owned but has no record") { state in state.records[alien.id] = nil },
    Damage("two viewings share an id") { state in state.records[aliens.id]?.viewings = [Viewing(id: 1, date: nil)] },
    Damage("a viewing's id is out of range") { state in state.records[alien.id]?.viewings[0].id = 0 },
    Damage("a film's id is out of range") { state in
      state.records[.tmdb(1 << 53)] = FilmRecord(Film(id: .tmdb(1 << 53), title: "Too far"))
    },
    Damage("a record is filed under another film") { state in state.records[aliens.id] = FilmRecord(alien) },
    Damage("a film is filed under another's id") { state in state.movies[aliens.id] = Movie(alien) },
    Damage("a list is filed under another's id") { state in
      state.customLists[space] = CustomList(id: UUID(), name: "Space")
    },
    Damage("two lists share a name") { state in
      let twin = CustomList(id: UUID(), name: "SPACE")
      state.customLists[twin.id] = twin
    },
    Damage("a list's name is not allowed") { state in state.customLists[space]?.name = "Watchlist" },
  ]

  let backup: MoviesState

  init() throws {
    backup = try MoviesState().after(
      .createCustomList(Self.space, name: "Space"), .addMovieToCustomList(aliens, list: Self.space, on: someDay),
      .logViewing(Viewing(id: 1, date: someDay), of: alien, on: someDay))
  }

  @Test func `overwriting leaves nothing of the old state`() throws {
    let old = try MoviesState().after(
      .addMovieToBuiltInList(Film(id: .local(1), title: "Holiday"), list: .liked, on: someDay),
      .follow(Person(id: 1, name: "Ines Varga")))
    #expect(try old.after(.overwrite(backup)) == backup)
  }

  @Test func `overwriting keeps the lists chosen for sync, but not what the last sync saw`() throws {
    var synced = backup
    synced.syncState = SyncState(chosen: [Self.space], base: SyncState.Base(account: 7))
    #expect(try MoviesState().after(.overwrite(synced)).syncState == SyncState(chosen: [Self.space]))
  }

  @Test(arguments: damages)
  func `overwriting with a damaged state is refused, and the fault is named`(damage: Damage) {
    var damaged = backup
    damage.apply(&damaged)
    #expect(MoviesState().refusal(of: .overwrite(damaged)) == "That collection is not whole: \(damage.fault).")
  }

  @Test func `each action of a group, however nested, sees what the earlier ones did`() throws {
    let fill = MoviesAction.group(
      [.addMovieToCustomList(alien, list: Self.space, on: someDay), .setCover(alien.id, list: .custom(Self.space))],
      summary: "Filled Space")
    let state = try MoviesState().after(
      .group([.createCustomList(Self.space, name: "Space"), fill], summary: "Made Space"))
    #expect(state.customLists[Self.space]?.contents.cover == alien.id)
  }

  @Test func `a group with one refused action leaves the store as it was`() {
    let store = Store(state: backup, reducer: moviesStateReducer)
    let group = MoviesAction.group(
      [.deleteCustomList(Self.space), .renameCustomList(Self.space, to: "Orbit")], summary: "Tidied up")
    #expect(throws: Problem.self) { try store.dispatch(group) }
    #expect(store.state == backup)
  }

  @Test func `an empty group changes nothing`() throws {
    #expect(try backup.after(.group([], summary: "Did nothing")) == backup)
  }
}
