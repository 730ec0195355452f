import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

/// These fail for a part that is added to `MoviesState` and forgotten anywhere else.
struct DataKindsTests {
  let kinds = DataKinds.allRows + [DataKinds.customLists]

  @Test func `every stored property of the state is a declared part or a built-in list`() {
    let properties = Mirror(reflecting: MoviesState()).children.compactMap(\.label)
    #expect(properties.sorted() == (kinds.map { $0.name } + BuiltInList.allCases.map(\.rawValue)).sorted())
  }

  @Test func `every table is a part's, or has a known job`() throws {
    let folder = TemporaryFolder()
    let database = try Library(path: folder.path + "/library.sqlite").database
    let tables = try database.rows("SELECT name FROM pragma_table_list WHERE type IN ('table', 'virtual')") {
      $0.text(0)!
    }
    let known =
      Schema.ownTables + Schema.historyTables + Schema.folderTables + Schema.cacheTables
      + IndexTable.allCases.map(\.rawValue)
    #expect(tables.filter { !$0.hasPrefix("sqlite_") }.sorted() == known.sorted())
  }

  @Test func `the random actions of the property tests reach every part`() {
    var random = Seeded(1)
    let states = (1...5).map { _ in MoviesState.random(150, using: &random) }
    #expect(kinds.filter { kind in states.allSatisfy { kind.isEmpty(in: $0) } }.map { $0.name } == [])
  }

  @Test func `a state saved before sync existed loads, and one without its records does not`() throws {
    func state(without name: String) throws -> MoviesState {
      var fields = try EncodedJSON(ArraySlice(String(json: MoviesState()).utf8)).fields().mapValues { try $0.text() }
      fields[name] = nil
      return try JSON.fields(fields.map { ($0.key, .literal($0.value)) }).text.decodedJSON()
    }
    #expect(try state(without: "sync") == MoviesState())
    #expect(throws: DecodingError.self) { try state(without: "records") }
  }

  @Test func `aliases follow a film, and one that would point at itself goes`() {
    var state = MoviesState()
    state.aliases = [.local(1): alien.id, .local(2): alien.id, .local(3): aliens.id]
    state.follow(alien.id, to: .local(2))
    #expect(state.aliases == [.local(1): .local(2), .local(3): aliens.id])
  }
}
