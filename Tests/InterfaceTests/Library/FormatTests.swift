import Foundation
import Platform
import Testing

@testable import AccountSync
@testable import MovieSwiftCore
@testable import TestSupport

/// What users stored with any release must open whole. `formats/N` holds what format N wrote, and is never rewritten.
struct FormatTests {
  let box = Sandbox()

  /// Makes one of every kind of data that a user can store.
  static let history = """
    list,create,Space horror,--description,Cold
    list,add,Space horror,Aliens,Alien
    list,add,Space horror,Home Movie (2011),--local
    list,cover,Space horror,Alien
    list,add,wishlist,Heat
    note,Aliens,Louder,--list,Space horror
    note,Alien,Lend it
    watch,Alien,--on,2019-05,--rating,4.5,--note,Tense,--tag,cinema,--like,--rewatch
    follow,kubrick
    list,create,Unseen,--query,list:"Space horror" is:unseen
    list,add,Later,Brique (2005),--local
    match,local:2,--to,tmdb:9270
    import,~/watchlist.csv
    sync,link
    sync,lists,add,Space horror
    sync
    discover,--genre,horror,--year,1970..1989,--region,GB,--save,Vintage
    own,Alien,--format,4k,--edition,Theatrical,--place,Attic,--barcode,5039036,--note,Signed
    lend,Alien,--to,Sam,--due,2026-04-01
    scan,~/Films,--names-only
    """

  static let export = watchedHeader + "2020-01-01,Amélie,2001,https://boxd.it/a"

  @Test(arguments: 1...Formats.library)
  func `a library of each format opens whole`(version: Int) async throws {
    let folder = fixtures.appending(path: "formats/\(version)")
    if isRecording, version == Formats.library, !Files.exists(folder.path) { try await record(into: folder) }
    box.write(".local/share/movies/library.sqlite", try Data(contentsOf: folder.appending(path: "library.sqlite")))
    #expect(try Database(path: box.libraryPath).integer("PRAGMA user_version") == version)

    try await expectWhole(asOf: folder.path)
    #expect(try version < 2 || box.state().syncState.base?.members.count == 3)
    for _ in try Library(path: box.libraryPath).history.entries() { await box.ok("undo") }
    #expect(try box.state() == MoviesState())
    #expect(try Self.tables(in: box.libraryPath) == Self.tables(in: Library(path: box.home + "/new.sqlite").path))
  }

  @Test(
    arguments: Files.names(in: fixtures.path + "/formats").map { "\(fixtures.path)/formats/\($0)/backup.json" }.filter(
      Files.exists))
  func `a backup of each format restores whole`(path: String) async throws {
    await box.ok("restore", path)
    try await expectWhole(asOf: Files.folder(of: path))
    #expect(try box.state().syncedLists.map(\.name) == ["Space horror"])
  }

  @Test(
    arguments: Files.names(in: fixtures.path + "/formats").map { "\(fixtures.path)/formats/\($0)/folder" }.filter(
      Files.exists))
  func `a shared folder of each format is joined whole`(path: String) async throws {
    try FileManager.default.copyItem(atPath: path, toPath: box.folder)
    await box.join()
    #expect(box.batches == Files.names(in: path + "/changes"))
    try await expectWhole(asOf: Files.folder(of: path))
  }

  @Test func `an older library with no room for a snapshot is read, and left as it is`() async throws {
    let bytes = try Data(contentsOf: fixtures.appending(path: "formats/1/library.sqlite"))
    box.write(".local/share/movies/library.sqlite", bytes)
    box.write(".local/share/movies/library.sqlite.snapshots", "A file in the folder's place")
    #expect(await box.ok("list", "show", "Unseen").titles == ["Aliens", "Home Movie"])
    #expect(await box.run("rate", "Alien", "1", "--offline").code == 1)
    #expect(try Data(contentsOf: URL(filePath: box.libraryPath)) == bytes)
  }

  func expectWhole(asOf folder: String = "\(Formats.library)") async throws {
    let state = try box.state()
    let list = try #require(state.customList(named: "Space horror"))
    #expect(list.description == "Cold" && list.contents.cover == alien.id)
    #expect(list.contents.movies == [aliens.id, alien.id, .local(1)])
    #expect(state.records[.local(1)]?.film == Film(id: .local(1), title: "Home Movie", year: 2011))
    #expect(list.contents.entries[0].note == "Louder" && state.records[alien.id]?.note == "Lend it")
    let viewing = Viewing(
      id: 1, date: CalendarDate("2019-05"), rating: Rating(stars: 4.5), isRewatch: true, note: "Tense", tags: ["cinema"]
    )
    #expect(state.records[alien.id]?.viewings == [viewing] && state.records[alien.id]?.rating == viewing.rating)
    #expect(state.seen.contains(alien.id) && state.liked.movies == [alien.id])
    #expect(
      state.fanClub.values.map(\.name) == ["Stanley Kubrick"]
        && state.filters["vintage"]?.summary == "Horror, 1970..1989, GB")
    #expect(await box.ok("list", "show", "wishlist", "--offline").titles == ["Heat", "Amélie"])
    #expect(await box.ok("list", "show", "Unseen").titles == ["Aliens", "Home Movie"])
    #expect(await box.ok("show", "local:2", "--offline").ids == ["tmdb:9270"])
    #expect(await box.importing(["watchlist.csv": Self.export])["changed"] as? Bool == false)

    guard Int(Files.name(of: folder))! >= 4 else { return }
    #expect(
      await box.ok("copies").rows.map { Array($0[4...10]) } == [
        ["4k", "Theatrical", "Attic", "5039036", "Signed", "Sam", "2026-04-01"], ["file", "", "Films", "", "", "", ""],
      ])
  }

  static func tables(in path: String) throws -> [String?] {
    try Database(path: path).rows("SELECT sql FROM sqlite_schema ORDER BY name") { $0.text(0) }
  }

  func record(into folder: URL) async throws {
    let writer = Sandbox(tmdb: FakeAccount().tmdb)
    writer.write("watchlist.csv", Self.export)
    writer.write("Films/Heat (1995).mkv", "")
    await writer.join()
    for line in Self.history.split(separator: "\n") {
      let output = await writer.run(line.replacing("~", with: writer.home).components(separatedBy: ","))
      try #require(output.code == 0, "\(line): \(output.err)")
    }
    try Files.makeFolder(folder.path, mode: 0o755)
    await writer.ok("sync", "folder", "--leave")
    try FileManager.default.copyItem(atPath: writer.folder, toPath: folder.path + "/folder")
    await writer.ok("backup", folder.path + "/backup.json")
    try Database(path: writer.libraryPath).script(
      "PRAGMA journal_mode = DELETE; PRAGMA page_size = 1024; VACUUM; PRAGMA journal_mode = WAL")
    try FileManager.default.copyItem(atPath: writer.libraryPath, toPath: folder.path + "/library.sqlite")
  }
}
