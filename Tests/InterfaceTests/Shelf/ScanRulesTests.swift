import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

/// What a scan leaves out, what it makes of other programs' files, and what it does to the copies of an earlier scan.
struct ScanRulesTests {
  let box = Sandbox()

  func put(_ paths: String...) { for path in paths { box.write("Films/" + path, path) } }

  @discardableResult
  func scan(_ folder: String = "Films") async -> [String: Any] {
    await box.ok("scan", box.home + "/" + folder, "--names-only", "--json").object
  }

  func owned() async -> [String] { await box.ok("copies").titles }

  @Test func `what is ignored, hidden or unplayable is counted`() async {
    put(
      "Heat (1995).wtv", "Alien (1979).strm", "@Recycle/Brick (2006).mkv", "old/Aliens.mkv", "x/Amélie.avi",
      "y/1917.mkv")
    box.write("Films/.ignore", "*.part\n*.avi\n")
    box.write("Films/.plexignore", "# Not these\r\nold/*\r\n")
    box.write("Films/y/.ignore", "\n")
    let message = await scan()["message"] as? String
    #expect(
      message
        == "Found 1 copy: 1 added. 1 film: 1 matched. Left out 1 unplayable file, 2 ignored files and 2 hidden folders."
    )
    #expect(await scan("Films/old")["added"] as? Int == 0)
    #expect(await scan("Films/y").warnings.contains("is hidden by"))
  }

  @Test func `discs in folders are one copy, named by the .nfo file above them`() async throws {
    put("rip/Disc 1/VIDEO_TS/VIDEO_TS.IFO", "rip/Disc 2/VIDEO_TS/VIDEO_TS.IFO")
    box.write("Films/rip/movie.nfo", "<movie><tmdbid>949</tmdbid></movie>")
    await scan()
    #expect(await owned() == ["Heat"])
    #expect(try box.state().copyFiles[1]?.parts.map { Files.name(of: $0.path) } == ["Disc 1", "Disc 2"])
  }

  @Test(arguments: [
    ("Alien/Aliens (1986).mkv", "Alien/movie.nfo", "<movie><tmdbid>348</tmdbid></movie>"),
    ("a.mkv", "a.nfo", "<movie><title>Aliens</title><year>1986</year><id>949</id></movie>"),
    ("Aliens (1986).mkv", "Aliens (1986).nfo", #"<movie><id moviedb="ofdb">949</id></movie>"#),
  ])
  func `an id that is another film's does not name the video`(video: String, nfo: String, text: String) async {
    put(video)
    box.write("Films/" + nfo, text)
    await scan()
    #expect(await owned() == ["Aliens"])
  }

  @Test func `an .nfo file that names no film leaves it to the next`() async {
    put("rip/x.mkv", "rip/x.nfo")
    box.write("Films/rip/movie.nfo", "<movie><title>Cats & Dogs</title><year>2001</year></movie>")
    await scan()
    #expect(await owned() == ["Cats & Dogs"])
  }

  @Test func `only an .nfo file about a film makes a film of what is numbered like an episode`() async {
    put("Brick (2006) - 01.mkv", "Brick (2006) - 01.nfo", "Brick (2006) - 02.mkv")
    box.write("Films/Brick (2006) - 02.nfo", "<movie><tmdbid>949</tmdbid></movie>")
    #expect(await scan()["television"] as? Int == 1)
    #expect(await owned() == ["Heat"])
  }

  @Test func `a later .nfo file names the film, unless the user chose it`() async {
    put("a.mkv", "Brick (2006).mkv", "ccc.mkv")
    await scan()
    await box.ok("match", "tmdb:9270", "--to", "tmdb:679")
    for name in ["a", "Brick (2006)"] { box.write("Films/\(name).nfo", "<movie><tmdbid>949</tmdbid></movie>") }
    box.write("Films/ccc.nfo", "<movie><title>Our Wedding</title></movie>")
    #expect(await scan()["rematched"] as? Int == 2)
    #expect(await owned() == ["Aliens", "Heat", "Our Wedding"])
    #expect(await scan()["changed"] as? Bool == false)
  }

  @Test(arguments: [
    ("2.The.Shining.1980", "The Shining", 0), ("Brick Brick (2006)", "Brick", 0), ("Alien 1", "Alien", 1),
    ("Saw 2", "Saw II", 1), ("Saw 3", "Saw 3: The Game", 1), ("Alien Part 2 - Aliens", "Aliens", 1),
    ("Lost 2 - Brick", "Lost 2 - Brick", 0), ("Alien Episode 1", "Alien Episode 1", 0),
  ])
  func `a name that comes near a title is matched, and marked if that is a guess`(
    name: String, title: String, marked: Int
  ) async {
    box.tmdb.films.withLock { films in
      films.append(FakeFilm(id: 900_101, title: "Saw II", date: "2005-10-28"))
      films.append(FakeFilm(id: 900_102, title: "Saw 3: The Game", date: "2006-10-27"))
    }
    put(name + ".mkv")
    #expect(await scan()["unconfirmed"] as? Int == marked)
    #expect(await owned() == [title])
  }

  @Test func `a stock name is no title, and takes its folder's once that can speak`() async {
    put("Brick/movie.mkv", "Brick/b.mkv", "Brick/cc.mkv", "Brick/ddd.mkv", "Brick/eeee.mkv")
    #expect(await scan()["unmatched"] as? Int == 5)
    await box.shell("rm Films/Brick/[b-e]*")
    await scan()
    #expect(await owned() == ["Brick"])
  }

  @Test func `a stored copy that is now left out goes, unless the user wrote on it`() async throws {
    put("Alien (1979).mkv", "Brick (2006).avi", "Heat (1995).avi")
    await scan()
    await box.ok("copies", "edit", "3", "--note", "From Sam")
    box.write("Films/.plexignore", "*.avi")
    #expect(await scan().warnings.contains("copies remove 3"))
    #expect(await owned() == ["Alien", "Heat"])
    #expect(try box.state().copies[3]?.details.note == "From Sam")
  }

  /// Stores the two discs of a film as two copies, by scanning each while the other is not there.
  func storeDiscsApart() async {
    put("Brick (2006).mkv", "Heat (1995)/Disc 1/VIDEO_TS/VIDEO_TS.IFO")
    box.write("Films/Heat (1995)/Disc 2/VIDEO_TS/VIDEO_TS.IFO", "The second")
    box.write("Films/Heat (1995)/Disc 2/.nomedia", "")
    await scan()
    await box.shell("mv Films/Heat*/*2/.nomedia Films/Heat*/*1/")
    await scan()
    await box.shell("rm Films/Heat*/*1/.nomedia")
  }

  @Test func `stored copies that are parts become one, with all that the user wrote`() async throws {
    await storeDiscsApart()
    await box.ok("copies", "edit", "2", "--note", "Scratched", "--edition", "Long")
    await box.ok("copies", "edit", "3", "--note", "Skips", "--edition", "Short", "--place", "Attic")
    let before = try box.state()
    #expect(await scan()["joined"] as? Int == 1)
    let details = try box.state().copies[2]?.details
    #expect(details?.note == "Scratched\n\nSkips\n\nAnother part's edition: Short")
    #expect(details?.place == "Attic")
    #expect(try box.state().copyFiles.mapValues(\.parts.count) == [1: 1, 2: 2])
    await box.ok("undo")
    #expect(try box.state() == before)
  }

  @Test func `a part that the user removed does not take the other off the shelf`() async throws {
    await storeDiscsApart()
    await box.ok("copies", "remove", "2")
    await scan()
    #expect(try box.state().copyFiles.mapValues(\.parts.count) == [1: 1, 3: 2])
  }

  @Test func `mediainfo runs in a UTF-8 locale, and its failure is not kept`() async throws {
    put("Amélie (2001).mkv")
    let answer = #"{"media":{"@ref":"x","track":[{"@type":"Video","Height":"1080"}]}}"#
    let script =
      "#!/bin/sh\n[ $LC_ALL = C.UTF-8 -a -e \"$HOME/works\" ] && echo '\(answer)' || echo '{\"media\":null}'\n"
    chmod(box.write("tools/mediainfo", script), 0o700)
    let line = "PATH=$HOME/tools:$PATH movies scan Films"
    #expect(await box.shell(line).err.contains("could not read 1 file"))
    await box.shell("touch works; " + line)
    #expect(try box.state().copyFiles[1]?.streams?.resolution == 1_080)
  }
}
