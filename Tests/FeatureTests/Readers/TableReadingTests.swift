import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import MoviesReaders
@testable import TestSupport

struct TableReadingTests {
  let folder = TemporaryFolder()

  func read(
    _ bytes: some Sequence<UInt8>, as name: String = "diary.csv", _ change: (inout ImportOptions) -> Void = { _ in }
  ) throws -> Reading {
    var options = ImportOptions()
    change(&options)
    let path = folder.path + "/" + name
    try Data(bytes).write(to: URL(filePath: path))
    return try Reading(path: path, options: options)
  }

  func facts(_ export: Reading) -> [String] {
    export.rows.map {
      "\($0.clue.title) \($0.clue.year ?? 0) "
        + $0.claims.map { "\($0.date?.description ?? "-") \($0.rating?.description ?? "-")" }.joined(separator: " ")
    }
  }

  static let clean =
    diaryHeader + "2026-07-21,\"WALL·E, again\",2008,,0.5,,,2026-07-20\n2026-07-21,Heat,1995,,4.5,,,2008-05-01\n"
  static let saved: [Data] =
    [
      clean.replacing("\n", with: "\r\n"), clean.replacing("\n", with: "\r"), "\u{feff}" + clean,
      "My diary\n\n" + clean.replacing("\n", with: "\n,,,,,,,\n\n"),
      clean.replacing(",", with: ";").replacing(".5", with: ",5").replacing("E;", with: "E,"),
      clean.replacing(",", with: "\t").replacing("E\t", with: "E,"),
      "sep=,\n" + clean.replacing("Watched Date", with: " WATCHED_DATE "), clean.replacing("1995", with: "1995.0"),
      clean.replacing(",\"", with: ", \""),
      clean.replacing("2026-07-20", with: "20/07/2026").replacing("2008-05-01", with: "01/05/2008"),
      clean.replacing("2026-07-20", with: "7/20/26").replacing("2008-05-01", with: "5/1/08"),
      clean.replacing("2026-07-20", with: "20 July 2026").replacing("2008-05-01", with: "\"May 1st, 2008\""),
      clean.replacing("2026-07-20", with: "2026-07-20T00:00:00Z").replacing("2008-05-01", with: "39569"),
      "watched date,rating,year,name,letterboxd uri\n2026-07-20,0.5,2008,\"WALL·E, again\",\n2008-05-01,4.5,1995,Heat,",
    ].map { Data($0.utf8) }
    + [String.Encoding.utf16BigEndian, .utf16LittleEndian].map { ("\u{feff}" + clean).data(using: $0)! }

  @Test(arguments: saved.indices)
  func `a file as people save it gives the clean file's result`(index: Int) throws {
    #expect(try facts(read(Self.saved[index])) == ["WALL·E, again 2008 2026-07-20 0.5", "Heat 1995 2008-05-01 4.5"])
  }

  @Test func `dates that could be either way round are a question`() throws {
    let text = (diaryHeader + ",Heat,1995,,,,,01/02/2020").utf8
    #expect(#expect(throws: Problem.self) { try read(text) }?.nextStep.contains("--date-order") == true)
    #expect(try facts(read(text) { $0.dateOrder = .dmy }) == ["Heat 1995 2020-02-01 -"])
  }

  @Test func `a row that can't be read is reported by line, and the rest are imported`() throws {
    let export = try read(
      (diaryHeader
        + ",Heat,1995,,4,\n,\"Open,1,,,,,\n,\"Two\nlines\",2000,,9,,,\n,A,2000,,,,,soon\n,\"Crocodile\" Dundee,1986,,,,,2020")
        .utf8)
    #expect(export.skipped.map(\.line) == [3])
    #expect(export.badCells.map(\.line) == [2, 4, 6])
    #expect(export.rows.map(\.clue.title) == ["Heat", "Two lines", "A", "\"Crocodile\" Dundee"])
  }

  @Test func `a column of ticks may date some of them`() throws {
    let export = try read("Title,Seen\nA,2020-01-02\nB,yes\nC,false".utf8, as: "mine.csv")
    #expect(facts(export) == ["A 0 2020-01-02 - - -", "B 0 - -"])
    #expect(export.skipped.map(\.line) == [4])
  }

  @Test(arguments: [
    "A, 1979\nB 2049 [2017]", "A 1979\nB 2049 2017", "A - 1979\nB 2049 (2017)", "A\t1979\nB 2049\t2017",
  ])
  func `a line's year may be set off in other ways`(text: String) throws {
    #expect(try facts(read(text.utf8, as: "seen.txt")) == ["A 1979 - -", "B 2049 2017 - -"])
    #expect(try facts(read("A (1979)\nB 2049".utf8, as: "seen.txt")) == ["A 1979 - -", "B 2049 0 - -"])
  }

  @Test(.needsReferenceData) func `every real export is read with all its rows accounted for`() throws {
    for line in try Reference.text("exports/INDEX.tsv").split(separator: "\n").dropFirst() {
      let fields = line.components(separatedBy: "\t")
      guard !fields[0].hasSuffix(".zip"), !fields[0].hasSuffix("lists.json") else { continue }
      var options = ImportOptions()
      options.list = "Any"
      if fields[0].hasPrefix("imdb-2018") { options.encoding = "windows-1252" }
      let export = try Reading(path: Reference.path("exports/" + fields[0]), options: options)
      #expect(export.rows.count + export.skipped.count == Int(fields[2]), "\(fields[0])")
      #expect(export.skipped.allSatisfy { $0.reason == "television" }, "\(fields[0])")
    }
  }
}
