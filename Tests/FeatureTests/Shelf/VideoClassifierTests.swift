import Platform
import Testing

@testable import MovieSwiftCore
@testable import MoviesShelf

struct VideoClassifierTests {
  /// A path may end in a size in megabytes, after a bar.
  func finds(_ paths: String...) -> VideoClassifier { finds(paths) }

  func finds(_ paths: [String]) -> VideoClassifier {
    let parts = paths.map { path in
      let fields = ("/Films/" + path).split(separator: "|")
      return CopyFiles.Part(
        path: String(fields[0]), size: fields[safe: 1]?.digits.map { $0 << 20 } ?? fields[0].count, modified: 1)
    }
    let folders = Dictionary(grouping: parts) { Files.folder(of: $0.path) }.sorted(on: \.key).map { folder, parts in
      DiskFolder(path: folder, names: folder.split(separator: "/").map(String.init), videos: parts)
    }
    return VideoClassifier(in: folders, root: "/Films")
  }

  @Test func `parts are one copy, in order`() {
    let copies = finds("Heat (1995)-cd2.avi", "Heat (1995)-cd1.avi", "Ran (1985)/CD1/a.avi", "Ran (1985)/CD2/b.avi")
      .copies
    #expect(
      copies.map { $0.files.parts.map { Files.name(of: $0.path) } } == [
        ["Heat (1995)-cd1.avi", "Heat (1995)-cd2.avi"], ["a.avi", "b.avi"],
      ])
  }

  @Test(arguments: ["Ran (1985) cd#", "Ran CD # of 2", "Ran (1985) - Part #", "Ran.part#", "Ran/Disc #/Ran"])
  func `a part's number has many spellings`(name: String) {
    #expect(finds(name.replacing("#", with: "1") + ".avi", name.replacing("#", with: "2") + ".avi").copies.count == 1)
    #expect(finds("Ran cda.avi", "Ran cdb.avi").copies.count == 1)
  }

  @Test(arguments: [
    ("The-Big-Short.mkv", 1), ("Open Season 2/Open Season 2.mkv", 1), ("Horror/Other/The Thing (1982).mkv", 1),
    ("Fargo (1996) - trailer2.mkv", 0), ("Fargo (1996)-interview.mkv", 0), ("Fargo (1996) - Making of.mkv", 0),
    ("Horror/It-deleted.mkv", 0), ("Lost - Season 1/Pilot.mkv", 0), ("Season 01 (2014)/01.mkv", 0),
    ("Chernobyl.E01.mkv", 0),
  ])
  func `a film is told from an extra and an episode`(path: String, count: Int) {
    #expect(finds(path, "Horror/It.mkv").copies.count == count + 1)
  }

  @Test func `films that are called parts stay apart, and so do two cuts`() {
    #expect(finds("Deathly Hallows Part 1 (2010).mkv", "Deathly Hallows Part 2 (2011).mkv").copies.count == 2)
    #expect(finds("Dune Part 1.mkv", "Dune Part 2.mkv").copies.count == 2)
    #expect(finds("Box/Disc 1/Predator.mkv", "Box/Disc 2/Commando.mkv").copies.count == 2)
    let cuts = finds("Alien (1979)/Alien (1979) - Theatrical.mkv", "Alien (1979)/Alien (1979) - Long.mkv").copies
    #expect(cuts.map { $0.readings(latestYear: 2027).edition } == ["Theatrical", "Long"])
  }

  @Test func `extras and television are counted, and left out`() {
    let found = finds(
      "Alien (1979)/Alien.mkv", "Alien (1979)/sample.mkv", "Alien (1979)/Alien-trailer.mkv",
      "Alien (1979)/Shorts/Egg.mkv", "Fargo.S01E03.mkv", "Lost/Season 2/Adrift.mkv", "Shorts/Bao (2018).mkv",
      "10x10.mkv")
    #expect(found.copies.map(\.name) == ["10x10", "Alien", "Bao (2018)"])
    #expect(found.leftOut.count { $0.reason == .extra } == 3)
    #expect(found.leftOut.count { $0.reason == .episode } == 2)
  }

  @Test(arguments: [
    "backdrops/a.mkv", "extra/a.mkv", "Bonus Disc 2/a.mkv", "Plex Versions/TV/Ran (1985).mp4",
    "Behind.The.Scenes/a.mkv",
    "Ran-featurette2.mkv", "Ran (1985)-interview 2.mkv", "theme.mp4", "Deleted Scenes.mkv", "Ran Bonus Disc.iso",
    "Ran_t01.mkv|900", "A Visit to the Set.mkv|1500", "Ran (1985) - Making the Film.mkv|900", "Ran (1985).mp4|20",
    "Odds and Ends/Storyboards.mkv|300",
  ])
  func `an extra in a film's folder is left out`(path: String) {
    let found = finds("Ran (1985)/Ran (1985).mkv|20000", "Ran (1985)/" + path)
    #expect(found.leftOut.map(\.reason) == [.extra])
    #expect(found.copies.map(\.name) == ["Ran (1985)"])
  }

  @Test(arguments: [
    ["Ran (1985)/Ran (1985).mkv|40000", "Ran (1985)/Ran.1985.DVDRip.avi|700"],
    ["Ran (1985)/Ran (1985).mkv|40000", "Ran (1985)/Ran (1985) - Phone.mp4|900"],
    ["Ran (1985)/Ran (1985).mkv|40000", "Ran (1985)/Bao (2018).mp4|90"],
    ["Alien/Alien.mkv|40000", "Alien/Prometheus.avi|700"], ["Heat (1995).mkv|40000", "Bao.avi|90"],
    ["Best of 2001/Amélie.mkv|40000", "Best of 2001/Shrek.avi|400"], ["Proof/Proof (2005).mkv", "Extra/Extra.mkv"],
    ["Saw 1.avi", "Saw 2.avi", "Saw 3.avi"], ["Ocean's 11.mkv", "Ocean's 12.mkv"],
    ["01 - Alien.mkv", "02 - Aliens.mkv"],
    ["Bond - 01 - Dr. No (1962).mkv", "Bond - 02 - From Russia with Love (1963).mkv"],
    ["Star Wars Episode 1.mkv", "Star Wars Episode 2.mkv"], ["Party 2011-04-20.mp4", "Party 2011-05-21.mp4"],
    ["Heat.1995.720.BluRay.mkv", "Ran.1985.x264-S07.mkv"],
    ["Mummy Trilogy/Disc 1/title00.mkv", "Mummy Trilogy/Disc 2/title00.mkv"],
  ])
  func `a small or numbered film is still a film`(paths: [String]) { #expect(finds(paths).copies.count == paths.count) }

  @Test(arguments: [
    ["[Sub] Monster - 07 [480p].mkv"], ["Monster (2004) - 01.mkv"], ["legion.2017.203.hdtv-x.mkv"],
    ["Monster ep12.mkv"],
    ["Monster - 01 - Doctor.mkv", "Monster - 02 - Downfall.mkv"], ["Legion Episode 1.mkv", "Legion Episode 2.mkv"],
    ["Legion 101.avi", "Legion 102.avi"], ["Legion (2017)/01.mkv", "Legion (2017)/02.mkv", "Legion (2017)/03.mkv"],
    ["Legion.S01.1080p/a.mkv"], ["LEGION_S1_D2.iso"], ["Legion Season 1 Disc 2/title00.mkv"],
  ])
  func `an episode needs no SxxExx`(paths: [String]) {
    #expect(finds(paths).leftOut.map(\.reason) == paths.map { _ in .episode })
  }

  @Test(arguments: [
    "Ran (1985)-disc#.iso", "RAN_D#.img", "Ran (1985) CD#/x#.avi", "Ran/Disc #/title0#.mkv", "Ran/VTS_01_#.VOB",
  ])
  func `images and folders are parts too`(path: String) {
    #expect(finds(["1", "2"].map { path.replacing("#", with: $0) }).copies.map(\.files.parts.count) == [2])
  }

  @Test(arguments: ["title00.mkv", "movie.avi", "B1_t00.mkv", "00001.m2ts"])
  func `a stock name leaves the naming to the folder`(name: String) {
    #expect(finds("Brick/" + name).copies[0].readings(latestYear: 2027).clues == [FilmClue(title: "Brick")])
  }

  @Test func `a sequel is not taken for the film that its folder is named after`() {
    #expect(finds("Saw/Saw 2.avi").copies[0].readings(latestYear: 2027).clues == [FilmClue(title: "Saw 2")])
  }

  @Test func `the nearest folder that names a film speaks for a file that does not`() {
    let first = { (found: VideoClassifier) in found.copies[0].readings(latestYear: 2027).clues }
    #expect(first(finds("Alien (1979)/abc123.mkv"))[0] == FilmClue(title: "Alien", year: 1979))
    #expect(first(finds("Anime/Studio/abc.mkv")).map(\.title) == ["abc", "Studio"])
  }

  @Test func `only a size and a time that one copy alone has show a renaming`() {
    let stored = Dictionary(uniqueKeysWithValues: zip(1..., finds("a.mkv", "bb.mkv", "cc.mkv").copies.map(\.files)))
    let comparison = DiskChanges(finds("x.mkv", "yy.mkv").copies, with: stored, under: ["/Films"]) { _ in false }
    #expect(comparison.moved == [1] && comparison.missing == [2, 3] && comparison.new.map(\.name) == ["yy"])
  }
}
