import Testing

@testable import MovieSwiftCore
@testable import MoviesReaders

struct ReaderLimitTests {
  func table(rows: Int) -> String { "Title,Year\n" + String(repeating: "a,\n", count: rows) }

  @Test func `a table may have as many rows as the limit, and not one more`() throws {
    let sheet = { (rows: Int) in try Sheet(InputFile(name: "a.csv", bytes: Array(table(rows: rows).utf8))) }
    #expect(try sheet(120_000)?.records.count == 120_000)
    #expect(throws: Problem.tooManyRows("a.csv")) { try sheet(120_001) }
  }

  @Test func `folders do not count as files`() throws {
    var room = ImportRoom()
    try room.count(isFolder: true, in: "a")
    for _ in 1...10_000 { try room.count(isFolder: false, in: "a") }
    #expect(throws: Problem.pastLimit("a", "10,000 files")) { try room.count(isFolder: false, in: "a") }
  }

  @Test func `places on lists are counted through all the rows`() throws {
    let claims = Array(repeating: Claim.seen(), count: 1_000) + [.rated(nil)]
    let row = SourceRow(at: .init(file: "a", line: 1), service: "file", clue: FilmClue(title: "Heat"), claims: claims)
    try ImportLimits.check(claimsOf: Array(repeating: row, count: 300), in: "a")
    #expect(throws: Problem.tooManyPlaces("a")) {
      try ImportLimits.check(claimsOf: Array(repeating: row, count: 301), in: "a")
    }
  }

  func workbook(_ content: String, room: ImportRoom = ImportRoom()) throws -> Workbook? {
    try Workbook(entries: ["content.xml": Array("<a>\(content)</a>".utf8)], name: "a.ods", room: room)
  }

  @Test func `an OpenDocument workbook has 200 sheets at most`() throws {
    let sheet = "<table><table-row><table-cell value='1'/></table-row></table>"
    #expect(try workbook(String(repeating: sheet, count: 200))?.sheets.count == 200)
    #expect(throws: Problem.pastLimit("a.ods", "200 sheets")) { try workbook(String(repeating: sheet, count: 201)) }
  }

  @Test(arguments: ["value=''", "value=' '", "date-value=''", "boolean-value=''"])
  func `a million rows of blank values are passed over at once`(value: String) throws {
    let cells = "<table-cell \(value) number-columns-repeated='1000'/>"
    let book = try workbook("<table><table-row number-rows-repeated='1000000'>\(cells)</table-row></table>")
    #expect(book?.sheets.isEmpty == true)
  }

  @Test func `repeated spaces count towards the size`() {
    var room = ImportRoom()
    room.text = 150
    let cells = String(repeating: "<table-cell><p><s c='100'/></p></table-cell>", count: 2)
    #expect(throws: Problem.tooBig("a.ods")) {
      try workbook("<table><table-row>\(cells)</table-row></table>", room: room)
    }
  }

  @Test func `the empty cells that fill out a sheet count`() {
    var room = ImportRoom()
    room.cells = 1_999
    let wide = "<table-row><table-cell number-columns-repeated='999'/><table-cell value='1'/></table-row>"
    let narrow = "<table-row><table-cell value='1'/></table-row>"
    #expect(throws: Problem.tooManyCells("a.ods")) { try workbook("<table>\(wide)\(narrow)</table>", room: room) }
  }
}
