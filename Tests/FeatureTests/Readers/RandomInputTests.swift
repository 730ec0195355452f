import Platform
import Testing

@testable import MovieSwiftCore
@testable import MoviesReaders
@testable import TestSupport

struct RandomInputTests {
  func expectFilmsAndClaims(in rows: [SourceRow], readFrom text: String) {
    for row in rows {
      #expect(!row.clue.title.isEmpty, "\(text.debugDescription)")
      #expect(!row.claims.isEmpty, "\(text.debugDescription)")
    }
  }

  @Test func `any cells that are written are read back`() throws {
    var random = Seeded(5)
    for _ in 0..<300 * effort {
      let cells = (0..<3).map { _ in
        (0..<3).map { _ in "x" + String(random.text().unicodeScalars.filter { $0 == "\n" || !$0.isInstruction }) }
      }
      var reader = CSVReader(Array(cells.map(Spreadsheet.line).joined()), separator: 0x2c)
      #expect(try reader.records(upTo: 9).map(\.fields) == cells)
    }
  }

  @Test func `any bytes are read or refused`() throws {
    var random = Seeded(5)
    var readings = AcceptedInputs()
    let pieces = [
      diaryHeader, "Title", "Heat (1995)", ",", ",", "\n", "\"", "2020-01-02", "[{", "}]", "\"movie\":{}", "4.5",
    ]
    for _ in 0..<300 * effort {
      let noise = random.pick(["", "Title\n", "Title,Year\n"]) + random.text(from: pieces, upTo: 30)
      let file = InputFile(name: "watched.csv", bytes: Array(noise.utf8))
      let rows = try readings.read {
        try Reading(files: [file], isSet: false, named: "", options: ImportOptions()).rows.nonEmpty
      }
      expectFilmsAndClaims(in: rows ?? [], readFrom: noise)
    }
    readings.expect(atLeast: 60)
  }

  @Test func `any date that is read is a real one`() throws {
    var random = Seeded(5)
    var dates = AcceptedInputs()
    for _ in 0..<3000 * effort {
      let parts = (0..<3).map { _ in random.chance(8) ? random.text() : random.pick(["2", "12", "31", "2020", "Jun"]) }
      let text =
        parts.joined(separator: random.pick(["/", "-", " "])) + random.text(from: ["T", "10:00", "Z"], upTo: 2)
      guard let date = try dates.read({ LooseDate(text)?.date(in: .dmy) }) else { continue }
      #expect(CalendarDate(date.description) == date, "\(text.debugDescription)")
    }
    dates.expect(atLeast: 190)
  }

  @Test func `any Markdown, text or JSON is read or refused`() throws {
    var random = Seeded(7)
    let pieces = [
      "- ", "- [x] ", "  ", "# ", "\n", "\n", "Heat", " (1995)", "[", "](", "tt0113277", ")", "|", "---", " - ", "4/5",
      "★",
      "2020-01-02", ":", "**", "[{", "}]", "\"title\":", ",", "1. ",
    ]
    var readings = AcceptedInputs()
    for _ in 0..<600 * effort {
      let text = random.text(from: pieces, upTo: 25)
      let file = InputFile(name: random.pick(["watched.md", "watched.txt"]), bytes: Array(text.utf8))
      var options = ImportOptions()
      options.isAttended = true
      let rows = try readings.read {
        try Reading(files: [file], isSet: false, named: "", options: options).rows.nonEmpty
      }
      expectFilmsAndClaims(in: rows ?? [], readFrom: text)
    }
    readings.expect(atLeast: 140)
  }

  @Test func `any sheet is read into a rectangle or refused`() throws {
    var random = Seeded(11)
    let pieces = ["<c r='B2'>", "<c r='ZZZZ'>", "<c r='7' t='s'>", "<c s='1'>"].flatMap { cell in
      ["1", "-1", "1e400", "nan", "99999999999999999999", "x"].map { "\(cell)<v>\($0)</v></c>" }
    }
    var books = AcceptedInputs()
    for _ in 0..<200 * effort {
      let rows = random.text(from: pieces + ["</row><row>", "</row><row r='5'>", "</row><row r='0'>"], upTo: 4)
      let entries = [
        "xl/workbook.xml": "<sheet id='1'/>", "xl/_rels/workbook.xml.rels": "<Relationship Id='1' Target='1.xml'/>",
        "xl/styles.xml": "<cellXfs><xf/><xf numFmtId='14'/></cellXfs>", "xl/1.xml": "<a><row>\(rows)</row></a>",
      ]
      let sheets = try books.read {
        try Workbook(entries: entries.mapValues { Array($0.utf8) }, name: "", room: ImportRoom())?.sheets.nonEmpty
      }
      for sheet in sheets ?? [] { #expect(Set(sheet.records.map(\.fields.count)).count == 1, "\(rows)") }
    }
    books.expect(atLeast: 20)
  }
}
