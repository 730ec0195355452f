import Foundation
import Platform
import Testing

@testable import MovieSwiftCore

struct StorageTests {
  let box = Sandbox(token: nil)

  @Test(arguments: 1...6 * effort)
  func `after any run of actions the stored state equals the reducer's`(seed: Int) throws {
    let library = try Library(path: box.libraryPath)
    // Two connections, as two processes would have: one holds the whole state and one holds nothing.
    let (whole, light) = (try library.makeStore(), LibraryStore(library: try Library(path: box.libraryPath)))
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
    let library = try Library(path: box.libraryPath)
    let store = LibraryStore(library: library)
    let films = (1...300).map { Film(id: .tmdb($0), title: "Film \($0)") }
    try store.dispatch(.group(films.map { .add($0, to: .builtIn(.seen), on: someDay) }, summary: "Many"))
    let before = try library.database.integer("SELECT total_changes()")!
    try store.dispatch(.add(alien, to: .builtIn(.seen), on: someDay))
    #expect(try library.database.integer("SELECT total_changes()")! - before < 50)
    #expect(try library.database.integer("PRAGMA synchronous") == 2)
  }

  @Test func `twenty processes adding at once to a new library lose nothing`() async throws {
    let ids = StarterShelf.all.prefix(20).map(\.id)
    let output = await box.shell(ids.map { "(movies list add Race \($0) || echo FAILED) &" }.joined() + " wait")
    #expect(!output.out.contains("FAILED"), "\(output.err)")
    #expect(try box.state().customLists.values.map { Set($0.contents.movies) } == [Set(ids)])
  }

  @Test(arguments: ["noise", "one byte", "cut short", "newer", "foreign"])
  func `a file that can't be used is refused and left untouched`(kind: String) async throws {
    await box.ok("list", "add", "Space", "Alien")
    let file = URL(filePath: box.libraryPath)
    switch kind {
    case "noise": try Data(repeating: 7, count: 9000).write(to: file)
    case "one byte": try Data([1]).write(to: file)
    case "cut short": try Data(contentsOf: file).prefix(10_000).write(to: file)
    case "newer": try Database(path: box.libraryPath).script("PRAGMA user_version = 99")
    default: try Database(path: box.libraryPath).script("PRAGMA application_id = 0; PRAGMA user_version = 0")
    }
    let before = try Data(contentsOf: file)
    for command in [["list"], ["list", "add", "Space", "Aliens"]] {
      let output = await box.run(command)
      #expect(output.code == 1 && output.err.contains("left as it is"), "\(output.err)")
    }
    #expect(try Data(contentsOf: file) == before)
  }

  @Test(arguments: ["what?.db", "file:x?mode=memory", "a b#%41"])
  func `a library's name is only a name`(name: String) async {
    await box.ok("--library", "\(box.home)/\(name)", "list", "add", "Space", "Alien")
    #expect(Files.exists("\(box.home)/\(name)"))
  }

  @Test func `ids are not handed out twice`() throws {
    let library = try Library(path: box.libraryPath)
    #expect(try library.reserveIDs(2, for: .localFilm) == 1..<3)
    try library.makeStore().dispatch(.setNote(Film(id: .local(9), title: "From elsewhere"), to: "A note"))
    #expect(try library.reserveIDs(1, for: .localFilm) == 10..<11)
  }
}
