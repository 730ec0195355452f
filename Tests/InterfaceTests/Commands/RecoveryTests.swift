import CommandKit
import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct RecoveryTests {
  let box = Sandbox(token: nil)

  var snapshots: [Snapshots.Snapshot] { Snapshots(ofLibrary: box.libraryPath).all() }

  @Test func `snapshots are daily, and only a few are kept`() async throws {
    for (day, film) in ["Alien", "Aliens", "Heat", "Jaws", "Up"].enumerated() {
      await box.ok("list", "add", "Mine", film)
      await box.ok("rate", film, "4")
      #expect(snapshots.count == min(day + 1, Snapshots.kept))
      box.now += .days(1.1)
    }
    #expect(try snapshots.map { try Snapshots.state(in: $0.path).decoded.records.count } == [5, 4, 3])
  }

  @Test(arguments: ["header", "middle", "emptied"])
  func `doctor leads back to the newest good snapshot, and keeps the damaged file`(damage: String) async throws {
    for film in ["Alien", "Aliens", "Heat"] {
      await box.ok("list", "add", "Mine", film)
      box.now += .days(1.1)
    }
    try Data("spoilt".utf8).write(to: URL(filePath: snapshots[0].path))
    var bytes = try Data(contentsOf: URL(filePath: box.libraryPath))
    if damage == "emptied" {
      bytes = Data()
    } else {
      bytes.replaceSubrange(damage == "header" ? 0..<4096 : 4096..<8192, with: Data(repeating: 7, count: 4096))
    }
    try bytes.write(to: URL(filePath: box.libraryPath))

    #expect(await box.run("show", "Alien").err.contains("movies doctor"))
    let checked = await box.run("doctor")
    #expect(checked.code == 1 && checked.out.contains("with 2 films"))
    #expect(await box.run(["doctor"], columns: 80, answers: ["y"]).code == 0)
    #expect(await box.ok("list", "show", "Mine").titles == ["Alien", "Aliens"])
    let kept = try #require(Files.names(in: Files.folder(of: box.libraryPath)).first { $0.contains("damaged") })
    #expect(try Data(contentsOf: URL(filePath: Files.folder(of: box.libraryPath) + "/" + kept)) == bytes)
  }

  @Test func `a backup can be restored over a damaged library`() async throws {
    await box.ok("list", "add", "Mine", "Alien")
    await box.ok("backup", box.home + "/b.json")
    box.write(".local/share/movies/library.sqlite", String(repeating: "spoilt", count: 999))
    let copy = await box.ok("restore", box.home + "/b.json", "--json").object["copy"] as? String
    #expect(try String(contentsOfFile: copy ?? "", encoding: .utf8).hasPrefix("spoilt"))
    #expect(await box.ids(on: "Mine") == ["tmdb:348"])
  }

  @Test func `no file that is written takes the place of a library or a snapshot`() async throws {
    await box.ok("list", "add", "Mine", "Alien")
    await box.ok("list", "add", "Theirs", "Heat", "--library", box.home + "/other")
    for path in [box.libraryPath, snapshots[0].path, box.home + "/other"] {
      for command in [["backup"], ["export", "--format", "csv", "--output"], ["stats", "--html"]] {
        #expect(await box.run(command + [path]).code == 2)
      }
      #expect(try Snapshots.state(in: path).decoded.records.count == 1)
    }
  }

  @Test(arguments: ["DELETE FROM film_text", "UPDATE film SET title = 'x'", "DELETE FROM film_text_data WHERE id > 10"])
  func `doctor finds an index that is out of step, and rebuilds it`(sql: String) async throws {
    await box.ok("list", "add", "Mine", "Alien")
    await box.ok("doctor")
    try Database(path: box.libraryPath).script(sql)
    #expect(await box.run("doctor").code == 1)
    await box.ok("doctor", "--yes")
    #expect(await box.ok("find", "scott").titles == ["Alien"])
  }

  static let sly = "=1+1\u{1b}]0;x\u{7}\u{9b}2J\u{202e}\t'\"; DROP TABLE film; ../<b>$(x)\r\n"

  @Test func `text stays text in every output`() async throws {
    let box = Sandbox()
    box.tmdb.films.withLock {
      $0.append(FakeFilm(id: 5, title: "Sly " + Self.sly, date: "2000-01-01", director: Self.sly))
    }
    await box.ok("list", "add", Self.sly, "tmdb:5")
    await box.ok("watch", "tmdb:5", "--note", Self.sly, "--tag", Self.sly, "--rating", "5")
    await box.ok("list", "edit", Self.sly, "--description", Self.sly)
    let commands = [
      ["search", "sly"], ["show", "tmdb:5"], ["show", "tmdb:5", "--cast"], ["list"], ["list", "show", Self.sly],
      ["diary"], ["history"], ["stats"], ["find", "sly"],
      ["search", "--recent"], ["export", "--format", "csv"], ["export", "--format", "json"], ["backup", "-"],
      ["list", "show", Self.sly + "x"], ["find", "yeer:" + Self.sly],
      ["undo", "--dry-run"], ["--" + Self.sly], [Shell.command, "zsh", "movies show "],
      [Shell.command, "bash", "movies list show ", ""],
    ]
    for command in commands {
      for output in await [box.run(command), box.run(command, columns: 80), box.run(command + ["--json"])] {
        #expect(
          !(output.out + output.err).unicodeScalars.contains { $0.isInstruction && $0 != "\n" && $0 != "\t" },
          "\(command)")
      }
    }
    #expect(await box.ok("diary").rows.map(\.count) == [12])
    #expect(await box.ok("diary", "--json").objects[0]["note"] as? String == Self.sly)
    await box.ok("export", "--format", "letterboxd", "--output", box.home + "/out")
    #expect(Files.names(in: box.home + "/out").contains("list-1-1-0-x-2j-drop-table-film-b-x.csv"))
  }

  @Test func `completion offers commands, flags, lists and titles, quoted for bash`() async {
    await box.ok("list", "add", "Space horror", "Alien", "Alien: Covenant")
    func complete(_ line: String, _ word: String) async -> [String] {
      await box.run(Shell.command, "bash", line, word).lines
    }
    #expect(await complete("movies --json list re", "re") == ["remove", "rename"])
    #expect(await complete("movies list show spa", "spa") == [#"Space\ horror"#])
    #expect(await complete("movies list show x --sort re", "re") == ["release"])
    #expect(await complete(#"movies show Alien:\ C"#, #"\ C"#) == [#"\ Covenant"#])
    #expect(await box.run(Shell.command, "fish", "movies import ").code == Shell.wantsFiles)
  }

  @Test(arguments: ["film", "movie", "history_patch", "a table is gone"])
  func `damage that spares the user's own data loses none of it`(place: String) async throws {
    await box.ok("list", "add", "Mine", "Alien")
    await box.ok("watch", "Heat", "--note", "After the snapshot")
    let before = try box.state()
    if let page = try Database(path: box.libraryPath).integer(
      "SELECT rootpage FROM sqlite_schema WHERE name = ?", [place])
    {
      var bytes = try Data(contentsOf: URL(filePath: box.libraryPath))
      bytes.replaceSubrange((page - 1) * 4096..<page * 4096, with: Data(repeating: 7, count: 4096))
      try bytes.write(to: URL(filePath: box.libraryPath))
    } else {
      try Database(path: box.libraryPath).script("DROP TABLE viewing")
    }
    #expect(await box.run("doctor").code == 1)
    await box.ok("doctor", "--yes")
    #expect(try box.state() == before)
    #expect(await box.ok("diary", "snapshot").titles == ["Heat"])
    #expect(await box.ok("history").lines.count == (place == "history_patch" ? 0 : 2))
  }

  @Test func `a library that was replaced while open takes no more changes`() async throws {
    await box.ok("list", "add", "Mine", "Alien")
    let store = try Library(path: box.libraryPath).makeStore()
    _ = try LibraryCheck(ofLibrary: box.libraryPath).replaceLibrary(with: snapshots[0].path)
    #expect(#expect(throws: Problem.self) { try store.dispatch(.forget(alien.id)) }?.cause.contains("replaced") == true)
  }

  @Test func `doctor points from a deleted library to its snapshot`() async {
    await box.ok("list", "add", "Mine", "Alien")
    unlink(box.libraryPath)
    #expect(await box.ok("doctor").out.contains("movies restore \(snapshots[0].path)"))
  }
}
