import Foundation
import Testing

@testable import MovieSwiftCore
@testable import MoviesExport
@testable import TestSupport

struct ExportTextTests {
  let folder = TemporaryFolder()

  func watch(_ film: Film, id: Int, on day: String, note: String? = nil) -> MoviesAction {
    .logViewing(Viewing(id: id, date: CalendarDate(day), rating: Rating(stars: 4.5), note: note), of: film, on: someDay)
  }

  func rows(in bytes: [UInt8]) -> [String] {
    String(decoding: bytes, as: UTF8.self).split(separator: "\n").dropFirst().map(String.init)
  }

  func csvRows(after actions: [MoviesAction]) throws -> [String] {
    var bytes: [UInt8] = []
    _ = try CSVExport.write(folder.collection(after: actions)) { piece in bytes += piece }
    return rows(in: bytes)
  }

  @Test func `a CSV has a row for each viewing, in which no review is a formula`() throws {
    let rows = try csvRows(after: [watch(alien, id: 1, on: "2019"), watch(alien, id: 2, on: "2020-01-02", note: "=1")])
    let starts = rows.map { row in row.components(separatedBy: ",").prefix(11).joined(separator: ",") }
    #expect(
      starts == [
        "348,,Alien,1979,Ridley Scott,4.5,2019,false,,,true",
        "348,,Alien,1979,Ridley Scott,4.5,2020-01-02,false,,'=1,true",
      ])
  }

  @Test func `a film with no viewing has one row in a CSV, which is no diary entry`() throws {
    let rows = try csvRows(after: [stars(3)])
    let starts = rows.map { row in row.components(separatedBy: ",").prefix(16).joined(separator: ",") }
    #expect(starts == ["348,,Alien,1979,Ridley Scott,3,,,,,false,3,,true,false,false"])
  }

  @Test func `the diary for Letterboxd is in order of date, and a viewing with no day is a loss`() throws {
    let viewings = [
      watch(alien, id: 1, on: "2021-01-02"), watch(aliens, id: 2, on: "2020-01-02"), watch(alien, id: 3, on: "2019"),
    ]
    let export = try LetterboxdExport(folder.collection(after: viewings))
    let diary = try #require(export.files.first { $0.name == "diary.csv" })
    #expect(
      rows(in: diary.bytes) == [
        "679,,Aliens,1986,James Cameron,4.5,2020-01-02,false,,", "348,,Alien,1979,Ridley Scott,4.5,2021-01-02,false,,",
      ])
    #expect(export.losses == ["1 viewing with no full date and no review (the films are still marked watched)"])
  }

  @Test(arguments: [
    (#""Game over," he says ("twice")"#, "“Game over,” he says (“twice”)"), (#"ends in \"#, #"ends in \ "#),
    ("=1+1", " =1+1"), ("'Tis fine", "'Tis fine"),
  ])
  func `a cell for Letterboxd reads the same by either rule of quoting, and is no formula`(text: String, cell: String) {
    #expect(LetterboxdExport.cell(text) == cell)
  }
}
