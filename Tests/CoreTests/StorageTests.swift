import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct StorageTests {
  let folder = TemporaryFolder()
  var libraryPath: String { folder.path + "/library.sqlite" }

  @Test(arguments: 1...6 * effort)
  func `after any run of actions the stored state equals the reducer's`(seed: Int) async throws {
    let library = try Library(path: libraryPath)
    // Two connections, as two processes would have: one holds the whole state and one holds nothing.
    let whole = try library.makeStore()
    let light = LibraryStore(library: try Library(path: libraryPath))
    var (random, expected) = (Seeded(seed), MoviesState())
    for step in 1...120 {
      let action = random.action(in: expected, viewingID: step << 12)
      let next = try? moviesStateReducer(state: expected, action: action)
      let isKept =
        if random.chance(2) { (try? whole.dispatch(action)) != nil } else { await (try? light.dispatch(action)) != nil }
      expected = next ?? expected
      try #require(isKept == (next != nil), "\(action)")
      try #require(try library.loadState().withoutCache == expected.withoutCache, "\(action)")
    }
    #expect(try library.database.table(DataKinds.movies).all() == expected.movies)
    #expect(try FilmIndex(database: library.database).agrees(with: library.loadState()))
    let kept = try indexRows(of: library)
    try library.database.write { try FilmIndex(database: library.database).rebuild() }
    #expect(try kept == indexRows(of: library))
  }

  @Test(arguments: 1...4 * effort)
  func `undo goes back through every state, and redo forward again`(seed: Int) async throws {
    let library = try Library(path: libraryPath)
    let store = LibraryStore(library: library)
    var (random, states) = (Seeded(seed), [MoviesState()])
    for step in 1...80 {
      let action = random.action(in: states.last!, viewingID: step << 12)
      guard !action.flattened.contains(where: \.onlyCaches), await (try? store.dispatch(action))?.isEmpty == false
      else { continue }
      states.append(try library.loadState())
    }
    for expected in states.dropLast().reversed() {
      _ = try await store.undo()
      try #require(try library.loadState() == expected)
    }
    #expect(try await store.undo() == nil)
    for expected in states.dropFirst() {
      _ = try await store.redo()
      try #require(try library.loadState() == expected)
    }
    #expect(try FilmIndex(database: library.database).agrees(with: library.loadState()))
  }

  @Test(arguments: 1...4 * effort)
  func `a state that is written as JSON restores over any other`(seed: Int) async throws {
    var random = Seeded(seed)
    let earlier = MoviesState.random(60, using: &random)
    let later = MoviesState.random(20, using: &random, from: earlier)
    let library = try Library(path: libraryPath)
    let store = LibraryStore(library: library)
    try await store.dispatch(.overwrite(earlier))
    let saved = try library.loadState()
    var (writer, bytes) = (JSONWriter(), [UInt8]())
    try library.writeState(to: &writer) { bytes += $0 }
    let json = String(decoding: bytes + writer.bytes, as: UTF8.self)
    #expect(try json.decodedJSON() == saved)

    try await store.dispatch(.overwrite(later))
    try await store.dispatch(
      .apply(library.plan(restoring: EncodedState(json: EncodedJSON(ArraySlice(json.utf8))), summary: "Restored"))
    )
    #expect(try library.loadState().withoutCache == saved.withoutCache)
    #expect(try FilmIndex(database: library.database).agrees(with: library.loadState()))
    #expect(
      try library.plan(restoring: EncodedState(json: EncodedJSON(ArraySlice(json.utf8))), summary: "Again").patch
        .isEmpty)
  }

  @Test(arguments: IndexTable.allCases)
  func `an index that lacks a row is found out`(table: IndexTable) throws {
    var movie = Movie(alien)
    movie.details = MovieDetails()
    movie.details?.making = Production(countries: ["GB"], writers: ["A Writer"])
    movie.details?.streaming = ["US": ["Kanopy"]]
    let library = try Library(path: libraryPath)
    let watch = MoviesAction.logViewing(Viewing(id: 1, date: someDay), of: alien, on: someDay)
    try library.makeStore().dispatch(.group([.setMovies([movie]), watch], summary: "Watched"))
    try library.database.run("DELETE FROM \(table.rawValue)")
    #expect(try !FilmIndex(database: library.database).agrees(with: library.loadState()))
  }

  func indexRows(of library: Library) throws -> [[SQLValue]] {
    try IndexTable.allCases.flatMap { table in
      try library.database.rows("SELECT \(table.columns) FROM \(table.rawValue)", [], \.values).sorted(
        on: \.description)
    }
  }

  @Test func `adding to a long list writes only the new entry`() async throws {
    let library = try Library(path: libraryPath)
    let store = LibraryStore(library: library)
    let films = (1...300).map { Film(id: .tmdb($0), title: "Film \($0)") }
    try await store.dispatch(.group(films.map { .add($0, to: .builtIn(.seen), on: someDay) }, summary: "Many"))
    let before = try library.database.integer("SELECT total_changes()")!
    try await store.dispatch(.add(alien, to: .builtIn(.seen), on: someDay))
    #expect(try library.database.integer("SELECT total_changes()")! - before < 50)
    #expect(try library.database.integer("PRAGMA synchronous") == 2)
  }

  @Test func `ids are not handed out twice`() throws {
    let library = try Library(path: libraryPath)
    #expect(try library.reserveIDs(2, for: .localFilm) == 1..<3)
    try library.makeStore().dispatch(.setNote(Film(id: .local(9), title: "From elsewhere"), to: "A note"))
    #expect(try library.reserveIDs(1, for: .localFilm) == 10..<11)
  }
}
