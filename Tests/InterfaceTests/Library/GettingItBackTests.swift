import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct GettingItBackTests {
  let box = Sandbox(token: nil)

  func snapshots(_ occasion: Snapshots.Occasion? = nil) -> [Snapshots.Snapshot] {
    Snapshots(ofLibrary: box.libraryPath).all(occasion)
  }

  func damage() { box.write(".local/share/movies/library.sqlite", String(repeating: "spoilt", count: 999)) }

  @Test(arguments: [365.0, -365.0])
  func `recovery does not trust the clock`(days: Double) async throws {
    let skews = days > 0 ? [days, 0, 0, 0] : [0, 2, 4, days]
    let start = box.now
    for (film, skew) in zip(["Alien", "Aliens", "Heat", "Jaws"], skews) {
      box.now = start + .days(skew)
      await box.ok("watch", film, "--on", "2020")
    }
    damage()
    await box.ok("doctor", "--yes")
    #expect(await box.ok("diary").lines.count == 4)
  }

  @Test func `a library that was made anew has newer snapshots than the one before it`() async throws {
    for stars in 1...5 {
      await box.ok("rate", "Alien", String(stars))
      box.now += .days(1.1)
    }
    unlink(box.libraryPath)
    await box.ok("watch", "Heat")
    damage()
    await box.ok("doctor", "--yes")
    #expect(await box.ok("diary").titles == ["Heat"])
  }

  @Test func `large imports do not push out yesterday's snapshot`() async throws {
    await box.ok("rate", "Alien", "4")
    let yesterday = snapshots()[0].path
    box.now += .days(1.1)
    for round in 1...5 {
      await box.ok("import", box.write("seen-\(round).txt", (1...100).map { "Film \(round) \($0) (2000)\n" }.joined()))
    }
    #expect(Files.exists(yesterday))
    #expect(snapshots(.large).count == Snapshots.kept)
    #expect(try Snapshots.state(in: snapshots()[0].path).collectionSize == 501)
  }

  @Test func `a snapshot that fails is a warning, and stops no restore`() async throws {
    box.write(".local/share/movies/library.sqlite.snapshots", "A file in the folder's place")
    #expect(await box.ok("rate", "Alien", "4").err.contains("no snapshot could be taken"))
    await box.ok("backup", box.home + "/backup.json")
    await box.ok("forget", "Alien")
    #expect(await box.ok("restore", box.home + "/backup.json").err.contains("No copy of the library"))
    #expect(await box.ok("find").titles == ["Alien"])
  }

  @Test func `odd things among the snapshots do not stop recovery`() async throws {
    await box.ok("rate", "Alien", "4")
    let folder = box.libraryPath + ".snapshots/"
    mkfifo(folder + "2099-01-01T000000.000Z-daily.sqlite", 0o600)
    mkdir(folder + "2098-01-01T000000.000Z-daily.sqlite", 0o700)
    box.write(".local/share/movies/library.sqlite.snapshots/2097-01-01T000000.000Z-daily.sqlite", "")
    damage()
    await box.ok("doctor", "--yes")
    #expect(await box.ok("find").titles == ["Alien"])
  }

  @Test(arguments: [("config.json", "{"), ("config.json", #"{"region": "Mars"}"#), ("token", "two words")])
  func `no bad setting stops listing, exporting, backing up or restoring`(file: String, text: String) async {
    await box.ok("rate", "Alien", "4")
    box.write(".config/movies/" + file, text)
    let backup = box.home + "/backup.json"
    for command in [
      ["list"], ["list", "show", "seen"], ["export", "--json"], ["backup", backup], ["restore", backup],
    ] {
      let output = await box.run(command)
      #expect(output.code == 0, "\(command)")
      #expect(output.err.contains("Going on without it"), "\(command)")
    }
    #expect(await box.run("search", "alien").code == 2)
  }

  @Test func `the file alone is the whole library, though a store keeps it open`() async throws {
    let library = try Library(path: box.libraryPath)
    try await LibraryStore(library: library).dispatch(.setNote(alien, to: "From the browser"))
    await box.ok("rate", "Heat", "4")
    let copy = box.write("copy.sqlite", try Data(contentsOf: URL(filePath: box.libraryPath)))
    #expect(try Library(path: copy).loadState() == library.loadState())
  }

  @Test func `an export keeps its file's mode, and adds to an open log`() async throws {
    await box.ok("rate", "Alien", "4")
    let script = """
      touch own.csv; chmod 600 own.csv; movies export --format csv -o own.csv >/dev/null; stat -c %a own.csv
      echo First > log; movies export --format csv -o /dev/stdout >> log; movies export --format csv -o /dev/fd/3 3>> log >/dev/null
      (echo First; cat own.csv own.csv) | cmp - log && echo same
      """
    #expect(await box.shell(script).lines == ["600", "same"])
  }
}
