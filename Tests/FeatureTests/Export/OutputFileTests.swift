import Foundation
import Testing

@testable import MovieSwiftCore
@testable import MoviesExport
@testable import TestSupport

struct OutputFileTests {
  let folder = TemporaryFolder()
  var path: String { folder.path + "/out" }

  func write(_ bytes: some Sequence<UInt8>) throws { try Data(bytes).write(to: URL(filePath: path)) }

  func backUp(_ library: Library) throws {
    var bytes: [UInt8] = []
    try Backup.write(library) { piece in bytes += piece }
    try write(bytes)
  }

  @Test func `an empty file is replaced unasked, and the user's own is not`() throws {
    let library = try folder.library(after: [])
    try write([])
    #expect(try OutputFile.csv.objection(toReplacing: path, from: library) == nil)
    try write("Title,Year\nHeat,1995".utf8)
    let objection = try OutputFile.csv.objection(toReplacing: path, from: library)
    #expect(objection?.cause == "\(path) is there already, and is not a CSV export that movies wrote.")
  }

  @Test func `a CSV export is replaced only by another, though it starts as Letterboxd's does`() throws {
    let library = try folder.library(after: [])
    try write(Spreadsheet.line(CSVExport.header))
    #expect(try OutputFile.csv.objection(toReplacing: path, from: library) == nil)
    let objection = try OutputFile.letterboxd.objection(toReplacing: path, from: library)
    #expect(objection?.cause == "\(path) is a CSV export, and not an export for Letterboxd.")
  }

  @Test func `another library's backup is not replaced unasked`() throws {
    try backUp(folder.library(named: "theirs", after: [stars(4)]))
    let objection = try OutputFile.backup.objection(toReplacing: path, from: folder.library(after: [stars(4)]))
    #expect(objection?.cause.contains("a backup of another library, with 1 film") == true)
  }

  @Test(arguments: [(10, false), (11, true)])
  func `a backup is kept from a library that lost most of its films, if over ten`(lost: Int, objects: Bool) throws {
    let films = (1...lost).map { Film(id: .tmdb($0), title: "Film \($0)") }
    let library = try folder.library(after: [.group([stars(4)] + films.map { stars(3, $0) }, summary: "Rated")])
    try backUp(library)
    try library.makeStore().dispatch(.group(films.map { .forget($0.id) }, summary: "Forgot"))
    let objection = try OutputFile.backup.objection(toReplacing: path, from: library)
    #expect((objection != nil) == objects)
  }
}
