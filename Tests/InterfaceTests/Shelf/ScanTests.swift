import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct ScanTests {
  let box = Sandbox()

  /// Each has a size of its own, as real videos do.
  func put(_ paths: String...) { for path in paths { box.write("Films/" + path, path) } }

  @discardableResult
  func scan(_ flags: String...) async -> [String: Any] {
    let output = await box.run(["scan", box.home + "/Films", "--names-only", "--json"] + flags)
    #expect(output.code == 0, "\(output.err)")
    return output.object
  }

  @Test func `films are named by their ids, names and folders, and a second scan asks nothing`() async throws {
    put("x.mkv", "Heat (1995)-cd1.avi", "Heat (1995)-cd2.avi", "y {tmdb-679}.iso", "Brick (2006)/VIDEO_TS/VIDEO_TS.IFO")
    put(
      "Our Wedding (2011).mp4", "Fargo.S01E03.mkv", "Brick (2006)/Extras/Gags.mkv", ".hidden/Amélie.mkv",
      "@eaDir/1917.mkv")
    put("The Shining - L'enfant lumière (1980).mkv")
    box.write("Films/x.nfo", "https://www.themoviedb.org/movie/348")
    #expect(await scan("--dry-run")["added"] as? Int == 6)
    #expect(try box.state() == MoviesState())

    let report = await scan()
    #expect(
      ["added", "unmatched", "unconfirmed", "extras", "television"].map { report[$0] as? Int } == [6, 1, 1, 1, 1])
    let copies = await box.ok("copies", "--json").objects
    #expect(await box.ok("copies").titles == ["Alien", "Aliens", "Brick", "Heat", "Our Wedding", "The Shining"])
    #expect(copies.contains { $0["files"] as? [String] == [box.home + "/Films/Brick (2006)"] })
    #expect(await box.ok("find", "is:unconfirmed").titles == ["The Shining"])

    let requests = box.tmdb.server.requests.count
    #expect(await scan()["changed"] as? Bool == false && box.tmdb.server.requests.count == requests)
    await box.ok("undo")
    #expect(try box.state() == MoviesState())
  }

  @Test func `an .nfo file's title is not passed over for a name with no year, and ids that disagree are a question`()
    async
  {
    put("a/Heat.mkv", "b/Alien (1979).mkv")
    box.write("Films/a/movie.nfo", "<movie><title>Our Own Cut</title></movie>")
    box.write("Films/b/movie.nfo", #"<movie><tmdbid>348</tmdbid><uniqueid type="tmdb">679</uniqueid></movie>"#)
    #expect(await scan().warnings.contains("name different films"))
    #expect(await box.ok("copies").ids.map { $0.hasPrefix("local:") } == [true, true])
  }

  @Test(arguments: [
    "mv Films Elsewhere", "mv Films Elsewhere; mkdir Films", "mv Films Elsewhere; mkdir Films; touch Films/notes.txt",
    "mv Films/usb Elsewhere", "mv Films/usb Elsewhere; mkdir Films/usb; touch Films/usb/.DS_Store",
  ])
  func `an unplugged drive is away, and nothing is forgotten`(unplug: String) async throws {
    put("usb/Alien (1979).mkv", "usb/Heat (1995).mkv", "Brick (2006).mkv")
    await scan()
    let before = try box.state()
    await box.shell(unplug)
    #expect(await box.ok("scan", "--names-only", "--yes", "--json").object["away"] as? Int ?? 0 >= 2)
    #expect(try box.state() == before)
    #expect(await box.ok("copies", "alien", "--json").objects[0]["available"] as? Bool == false)
    #expect(await !box.run("find", "is:playable").titles.contains("Alien"))
    #expect(await box.run("play", "Alien").err.contains("is away"))
  }

  @Test func `a lone film's empty mount point, a dead link and another drive remove nothing`() async throws {
    put("usb/Alien (1979).mkv", "Brick (2006).mkv")
    box.write("nas/Heat (1995)/Heat (1995).mkv", "Heat")
    await box.shell("ln -s ../nas/Heat\\ \\(1995\\) Films/")
    await scan()
    await box.shell("mv nas off; mv Films/usb usb; mkdir Films/usb")
    #expect(await scan("--yes")["away"] as? Int == 2)
    await box.shell("mv Films Elsewhere")
    put("Aliens (1986).mkv")
    await scan("--yes")
    #expect(await box.ok("copies").titles == ["Alien", "Aliens", "Brick", "Heat"])
  }

  @Test(arguments: ["mv Films Moved", "ln -s Films Moved"])
  func `a drive under another path has the same copies`(move: String) async throws {
    put("Alien (1979).mkv", "Heat (1995)/Heat (1995).mkv")
    await scan()
    await box.shell(move)
    await box.ok("scan", box.home + "/Moved", "--names-only")
    #expect(await box.ok("copies", "is:playable").rows.map { $0[3] } == ["1", "2"])
    #expect(try box.state().copies.count == 2 && box.state().scanFolders.count == 1)
  }

  @Test func `another machine that sees a renamed file has the same copy`() async throws {
    let laptop = Sandbox()
    put("Alien (1979).mkv")
    await scan()
    await box.shell("mv Films/Alien* Films/Alien.1979.mkv")
    await scan()
    for machine in [box, laptop] { await machine.join() }
    try await settle(box, laptop)
    await laptop.ok("scan", box.home + "/Films", "--names-only")
    #expect(try laptop.state().copies.count == 1 && laptop.state().copyFiles.count == 1)
  }

  @Test func `a file that names its own film is not taken for its folder's, or its neighbour's`() async {
    put("Alien (1979)/Aliens.mkv", "Brick/Suspiria.mkv", "Best of 2001/Heat.mkv", "Best of 2001/Barry Lyndon.mkv")
    put("two/Amélie (2001).mkv", "two/The Shining (1980).mkv", "Paths of Glory (1957)/x.mkv", "Suspiria.avi")
    for name in ["two/movie.nfo", "Paths of Glory (1957)/group.nfo"] {
      box.write("Films/" + name, "https://www.themoviedb.org/movie/348")
    }
    await scan()
    let copies = await box.ok("copies")
    #expect(
      Set(copies.titles) == ["Aliens", "Amélie", "Barry Lyndon", "Heat", "Paths of Glory", "The Shining", "Suspiria"])
    #expect(Set(copies.ids.filter { $0.hasPrefix("local:") }).count == 2)
  }

  @Test func `an id in a new name corrects a match, and the only film can be replaced`() async throws {
    put("Heat (1995).mkv")
    await scan()
    await box.shell("mv Films/Heat* 'Films/Heat {tmdb-348}.mkv'")
    await scan()
    await box.shell("rm Films/Heat*")
    put("Alien (1979) 2160p.mkv")
    #expect(await scan()["replaced"] as? Int == 1)
    #expect(await box.ok("copies").rows.map { [$0[1], $0[3]] } == [["Alien", "1"]])
    #expect(await box.ok("pick", "is:playable", "is:unseen", "runtime:..120").titles == ["Alien"])
  }

  @Test func `a renamed or better file keeps its film and what the user said`() async throws {
    put("Alien (1979).avi", "Heat (1995).mkv")
    await scan()
    await box.ok("match", "tmdb:348", "--to", "tmdb:679")
    await box.ok("copies", "edit", "1", "--note", "Misnamed")
    await box.ok("copies", "edit", "2", "--note", "Grainy")
    let before = try box.state().copies
    await box.shell("mkdir Films/old; mv Films/Alien* Films/old/abc.avi; rm Films/Heat*")
    put("Heat.1995.2160p.mkv")
    let report = await scan()
    #expect(["added", "moved", "replaced", "removed"].map { report[$0] as? Int } == [0, 1, 1, 0])
    #expect(try box.state().copies == before && before[1]?.film == aliens.id)
  }

  @Test func `a deleted file goes, but many wait for a yes, and a removed copy is not added again`() async throws {
    for number in 1...14 { put("Holiday \(String(repeating: "o", count: number)).mkv") }
    await scan("--offline")
    await box.ok("copies", "remove", "14")
    await box.shell("rm 'Films/Holiday o.mkv'")
    #expect(await scan("--offline")["hidden"] as? Int == 1)
    #expect(try box.state().copies.count == 12)
    await box.shell("rm Films/Holiday\\ oo{,o,oo,ooo,oooo,ooooo,oooooo,ooooooo,oooooooo,ooooooooo,oooooooooo}.mkv")
    #expect(await scan("--offline")["held"] as? Int == 11)
    #expect(await scan("--offline", "--yes")["removed"] as? Int == 11)
    await box.ok("scan", box.home + "/Films", "--forget")
    #expect(try box.state().copies.isEmpty && box.state().scanFolders.isEmpty)
  }

  @Test func `loops, broken links and names that are not UTF-8 are reported and passed`() async {
    put("Heat (1995).mkv")
    await box.shell(
      "cd Films; ln -s . loop; ln -s nowhere gone.mkv; touch $'caf\\xe9.mkv'; mkfifo pipe.mkv 'Heat (1995).nfo'")
    let report = await scan()
    #expect(report["added"] as? Int == 1)
    for reason in ["scanned already", "broken link", "not UTF-8"] { #expect(report.warnings.contains(reason)) }
    #expect(await box.run("scan", box.home + "/Nowhere").code != 0)
  }

  @Test func `without mediainfo it says once what that would add`() async {
    put("Heat (1995).mkv")
    let line = "PATH=${PATH%%:*} movies scan Films"
    #expect(await box.shell(line).err.contains("mediainfo"))
    #expect(await box.shell(line).err == "Found 1 copy: none is new.\n")
  }

  @Test func `another player gets each part as an argument, and nothing is logged`() async throws {
    put("-x $(touch ran) {tmdb-949} cd1.avi", "-x $(touch ran) {tmdb-949} cd2.avi")
    await scan()
    let player = box.write("my player", "#!/bin/sh\nprintf '%s\\n' \"$@\" > \"$HOME/played\"\n")
    chmod(player, 0o700)
    await box.ok("config", "player", player)
    await box.ok("play", "Heat")
    #expect(
      try box.read("played") == (1...2).map { "\(box.home)/Films/-x $(touch ran) {tmdb-949} cd\($0).avi\n" }.joined())
    #expect(try box.state().seen.movies.isEmpty)
  }
}
