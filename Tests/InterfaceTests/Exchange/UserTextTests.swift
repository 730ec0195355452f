import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import MoviesReaders
@testable import TestSupport

/// The user's text is theirs.
struct UserTextTests {
  let box = Sandbox()

  func export(review: String?, newer: Bool = false) -> KeyValuePairs<String, String> {
    let header = "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date\n"
    let others = ",Heat,1995,,,,Hot,,2020-01-01\n" + (newer ? ",Brick,2005,,,,Hard,,2024-01-01\n" : "")
    return ["reviews.csv": header + others + (review.map { ",Alien,1979,,,,\($0),,\n" } ?? "")]
  }

  func record(_ id: MovieID = alien.id) throws -> FilmRecord? { try box.state().records[id] }

  @Test(arguments: ["Took the book back", "ok, I suppose", "ok\n\nand more"])
  func `a note that was rewritten is untouched when its review leaves the export`(note: String) async throws {
    await box.importing(export(review: "ok"))
    await box.ok("note", "Alien", note)
    await box.importing(export(review: nil, newer: true), "--yes")
    #expect(try record()?.note == note)
  }

  @Test func `a review joins a note that has its letters, and leaves it as it was`() async throws {
    await box.ok("note", "Alien", "Took the book back")
    await box.importing(export(review: "ok"))
    #expect(try record()?.note == "Took the book back\n\nok")
    await box.importing(export(review: nil, newer: true), "--yes")
    #expect(try record()?.note == "Took the book back")
  }

  @Test(arguments: [(false, "At length"), (true, "Draft")])
  func `only a newer export replaces a review`(isNewer: Bool, note: String) async throws {
    await box.importing(export(review: "At length"))
    await box.importing(export(review: "Draft", newer: isNewer))
    #expect(try record()?.note == note)
  }

  @Test func `our own files for Letterboxd double no review`() async throws {
    await box.ok("watch", "Alien", "--on", "2020-01-01", "--note", #"Say "hi""#)
    await box.ok("export", "--format", "letterboxd", "--output", box.home + "/out")
    await box.ok("import", box.home + "/out")
    #expect(try record()?.viewings.map(\.note) == [#"Say "hi""#])
  }

  @Test func `a joined review moves though the user has rewritten their own paragraph`() async throws {
    await box.ok("watch", "Alien", "--on", "2020-01-01", "--note", "Mine")
    await box.importing(["table.csv": "Title,Year,WatchedDate,Review\nAlien,1979,2020-01-01,Theirs"])
    await box.ok("diary", "edit", "1", "--note", "Rewritten\n\nTheirs")
    await box.ok("match", "Alien", "--to", "tmdb:679")
    #expect(try record()?.viewings.map(\.note) == ["Rewritten"])
  }

  @Test(arguments: ["json", "csv"])
  func `a viewing moves with its match, though our own export has repeated it`(format: String) async throws {
    await box.importing(["table.csv": "Title,Year,WatchedDate,Rating\nAlien,1979,2020-01-01,4"])
    await box.importing(["own.\(format)": box.ok("export", "--format", format).out])
    await box.ok("match", "Alien", "--to", "tmdb:679")
    #expect(await box.ok("diary").ids == ["tmdb:679"])
    #expect(await box.ok("find", "rating:4").ids == ["tmdb:679"])
  }

  @Test(arguments: [nil, "Mine"])
  func `a review that was joined to the user's viewing moves with its match`(own: String?) async throws {
    await box.ok("watch", "Alien", "--on", "2020-01-01", "--note", own ?? "")
    await box.importing(["table.csv": "Title,Year,WatchedDate,Rating,Review,Tags\nAlien,1979,2020-01-01,4,Theirs,loud"])
    await box.ok("match", "Alien", "--to", "tmdb:679")
    #expect(try record()?.viewings == [Viewing(id: 1, date: CalendarDate("2020-01-01"), note: own)])
    #expect(try record(aliens.id)?.viewings.map(\.note) == ["Theirs"])
  }

  @Test(arguments: [(nil, "Mine"), ("Earlier", "Earlier\n\nMine")])
  func `a note lands on the film that was linked while it was being written`(earlier: String?, note: String)
    async throws
  {
    await box.ok("list", "add", "Ours", "Alein", "--local")
    await box.ok("note", "local:1", "Draft")
    if let earlier { await box.ok("note", "Alien", earlier) }
    box.write("editor", "movies match local:1 --to tmdb:348 && echo Mine > \"$1\"")
    #expect(await box.shell("EDITOR='sh editor' movies note local:1 --edit").code == 0)
    #expect(try record()?.note == note)
    #expect(try record(.local(1)) == nil)
  }

  @Test func `any action about a local film follows it once it is linked`() async throws {
    await box.ok("list", "add", "Ours", "Alein", "--local")
    let store = try Library(path: box.libraryPath).makeStore()
    let film = try #require(store.state.records[.local(1)]?.film)
    await box.ok("match", "local:1", "--to", "tmdb:348")
    try store.dispatch(.logViewing(Viewing(id: 9, date: someDay), of: film, on: someDay))
    #expect(try box.state().records.mapValues(\.viewings.count) == [alien.id: 1])
  }

  @Test func `an interrupt is the editor's, and the note is still saved`() async throws {
    box.write("editor", "trap 'echo Caught > \"$1\"' INT; kill -INT 0")
    // In a process group of its own, as a shell's foreground job is.
    #expect(await box.shell("EDITOR='sh editor' setsid -w movies note tmdb:348 --edit").code == 0)
    #expect(try record()?.note == "Caught")
  }

  @Test(arguments: [
    "echo Precious > \"$1\"; exit 1", "(echo Precious; head -c 1100000 /dev/zero | tr '\\0' x) > \"$1\"",
    "printf 'Precious \\351' > \"$1\"", "echo Precious > \"$1\"; movies diary remove 1",
  ])
  func `text that can't be saved is kept, and its file is named`(editor: String) async throws {
    await box.ok("watch", "Alien")
    box.write("editor", editor)
    let output = await box.shell("TMPDIR=$HOME EDITOR='sh editor' movies diary edit 1 --edit")
    #expect(output.code != 0)
    let path = try #require(output.err.firstMatch(of: /kept in (\S+)/)?.1)
    #expect(Files.file(String(path), startsWith: "Precious"))
  }

  @Test(arguments: ["exit 1", "echo Saved > \"$1\""])
  func `a draft that is saved, or was never written in, leaves no file`(editor: String) async {
    box.write("editor", editor)
    await box.shell("TMPDIR=$HOME EDITOR='sh editor' movies note tmdb:348 --edit")
    #expect(!Files.names(in: box.home).contains { $0.hasPrefix("movies-note") })
  }

  @Test(arguments: [#"He said "go", twice"#, #"a path\"#, #"\", and more"#, "\""])
  func `the files for Letterboxd read the same by its rule and by doubled quotes`(review: String) async throws {
    await box.ok("watch", "Alien", "--on", "2020-01-01", "--note", review + ",\n" + review)
    await box.ok("watch", "Heat", "--on", "2020-01-02")
    let output = await box.ok("export", "--format", "letterboxd", "--output", box.home + "/out")
    #expect(output.err.contains("watchlist's own importer"))
    let bytes = Array(try box.read("out/diary.csv").utf8)
    var doubled = CSVReader(bytes, separator: 0x2c)
    var slashed = CSVReader(bytes, separator: 0x2c, usesBackslashes: true)
    let records = try doubled.records(upTo: 9)
    #expect(records.count == 3)
    #expect(try slashed.records(upTo: 9) == records)
  }
}
