import Platform
import Testing

@testable import MovieSwiftCore
@testable import MoviesShelf

struct VideoClassifierTests {
  func finds(_ paths: String...) -> VideoClassifier {
    let byFolder = Dictionary(grouping: paths.map { "/Films/" + $0 }, by: Files.folder(of:)).sorted(on: \.key)
    let folders = byFolder.map { folder, paths in
      DiskFolder(
        path: folder, names: folder.split(separator: "/").map(String.init),
        videos: paths.map { CopyFiles.Part(path: $0, size: $0.count, modified: 1) })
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
    #expect(found.copies.map(\.name) == ["10x10", "Alien", "Bao (2018)"] && found.extras == 3 && found.episodes == 2)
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
