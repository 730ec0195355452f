import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct StorageTests {
  let folder = TemporaryFolder()
  var libraryPath: String { folder.path + "/library.sqlite" }

  @Test(arguments: 1...6 * effort)
  func `after any run of actions the stored state equals the reducer's`(seed: Int) throws {
    let library = try Library(path: libraryPath)
    // Two connections, as two processes would have: one holds the whole state and one holds nothing.
    let (whole, light) = (try library.makeStore(), LibraryStore(library: try Library(path: libraryPath)))
    var (random, expected) = (Seeded(seed), MoviesState())
    for step in 1...120 {
      let action = random.action(in: expected, viewingID: step << 12)
      let next = try? moviesStateReducer(state: expected, action: action)
      let isKept = random.chance(2) ? (try? whole.dispatch(action)) != nil : (try? light.dispatch(action)) != nil
      expected = next ?? expected
      try #require(isKept == (next != nil), "\(action)")
      try #require(try library.loadState().withoutCache == expected.withoutCache, "\(action)")
    }
    #expect(try library.database.movies.all() == expected.movies)
    let kept = try indexRows(of: library)
    try library.database.write { try FilmIndex(database: library.database).rebuild() }
    #expect(try kept == indexRows(of: library))
  }

  func indexRows(of library: Library) throws -> [[String?]] {
    try FilmIndex.tables.flatMap { table in
      try library.database.rows("SELECT * FROM \(table)") { row in (0..<22).map { row.text($0) } }.sorted(
        on: \.description)
    }
  }

  @Test func `adding to a long list writes only the new entry`() throws {
    let library = try Library(path: libraryPath)
    let store = LibraryStore(library: library)
    let films = (1...300).map { Film(id: .tmdb($0), title: "Film \($0)") }
    try store.dispatch(.group(films.map { .add($0, to: .builtIn(.seen), on: someDay) }, summary: "Many"))
    let before = try library.database.integer("SELECT total_changes()")!
    try store.dispatch(.add(alien, to: .builtIn(.seen), on: someDay))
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
