import Foundation
import Testing

@testable import MovieSwiftCore
@testable import MoviesReaders
@testable import TestSupport

struct ImportLimitTests {
  let box = Sandbox(token: nil)

  func refusal(of path: String) async -> String {
    let output = await box.run("import", path, "--list", "seen")
    return output.code == 1 ? output.err : "exit \(output.code)"
  }

  func table(rows: Int) -> String { "Title,Year\n" + String(repeating: "a,\n", count: rows) }

  @Test func `a table may have as many rows as the limit, and not one more`() throws {
    let sheet = { (rows: Int) in try Sheet(InputFile(name: "a.csv", bytes: Array(table(rows: rows).utf8))) }
    #expect(try sheet(120_000)?.records.count == 120_000)
    #expect(throws: Problem.tooManyRows("a.csv")) { try sheet(120_001) }
  }

  @Test func `lines of titles past the limit are refused`() async {
    let path = box.write("a.txt", String(repeating: "Up (2009)\r", count: 120_001))
    #expect(await refusal(of: path).contains("120,000 rows"))
  }

  @Test(arguments: [0, 1, 40])
  func `a row of 1,001 columns is refused for that, wherever it stands`(row: Int) async {
    var lines = ["Title,Year"] + Array(repeating: "Heat,1995", count: 40)
    lines[row] += String(repeating: ",x", count: 998)
    await box.ok("import", box.write("fits.csv", lines.joined(separator: "\n")), "--list", "seen")
    lines[row] += ",x"
    #expect(await refusal(of: box.write("wide.csv", lines.joined(separator: "\n"))).contains("1,000 columns"))
  }

  @Test func `eight nested folders are read and nine refused, in a folder or a zip`() async {
    box.write("eight/1/2/3/4/5/6/7/8/watched.csv", table(rows: 1))
    box.write("nine/1/2/3/4/5/6/7/8/9/watched.csv", table(rows: 1))
    await box.shell("for name in eight nine; do (cd $name; python3 -m zipfile -c ../$name.zip 1); done")
    for ending in ["", ".zip"] {
      await box.ok("import", box.home + "/eight" + ending)
      #expect(await box.run("import", box.home + "/nine" + ending).err.contains("8 nested folders"))
    }
  }

  @Test func `folders do not count as files`() throws {
    var room = ImportRoom()
    try room.count(isFolder: true, in: "a")
    for _ in 1...10_000 { try room.count(isFolder: false, in: "a") }
    #expect(throws: Problem.pastLimit("a", "10,000 files")) { try room.count(isFolder: false, in: "a") }
  }

  @Test func `the viewings in our own JSON count as rows`() async {
    let viewings = String(repeating: "{},", count: 120_000) + "{}"
    let film = #"{"id": "local:1", "title": "A", "viewings": [\#(viewings)]}"#
    let path = box.write("own.json", #"{"format": "movies-export", "version": 1, "films": [\#(film)]}"#)
    #expect(await box.run("import", path).err.contains("120,000 rows"))
  }

  @Test func `a few rows with too many tags are refused`() async {
    let row = "Heat,2020-01-01,\"" + String(repeating: "a,", count: 333_334) + "\"\n"
    let path = box.write("tags.csv", "Title,WatchedDate,Tags\n" + String(repeating: row, count: 3))
    #expect(await refusal(of: path).contains("1,000,000 tags"))
  }

  @Test func `places on lists are counted through all the rows`() throws {
    let claims = Array(repeating: Claim.seen(), count: 1_000) + [.rated(nil)]
    let row = SourceRow(at: .init(file: "a", line: 1), service: "file", clue: FilmClue(title: "Heat"), claims: claims)
    try ImportLimits.check(claimsOf: Array(repeating: row, count: 300), in: "a")
    #expect(throws: Problem.tooManyPlaces("a")) {
      try ImportLimits.check(claimsOf: Array(repeating: row, count: 301), in: "a")
    }
  }

  @Test func `a title over the limit is skipped for that, in lines and in our own JSON`() async {
    let title = String(repeating: "x", count: 501)
    let json =
      #"{"format": "movies-export", "version": 1, "films": [{"id": "local:2", "title": "Short", "rating": 4}, {"id": "local:1", "title": "\#(title)"}]}"#
    for path in [box.write("watched.txt", "Heat (1995)\n\(title)\n"), box.write("own.json", json)] {
      #expect(await box.ok("import", path, "--json").out.contains("over 500 characters"))
    }
  }

  @Test func `edit takes a title of 500 characters, and no longer one`() async {
    await box.ok("watch", "Our Wedding", "--local")
    await box.ok("edit", "local:1", "--title", String(repeating: "x", count: 500))
    let output = await box.run("edit", "local:1", "--title", String(repeating: "x", count: 501))
    #expect(output.code == 2)
    #expect(output.err.contains("500 characters"))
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
