import Testing

@testable import MovieSwiftCore
@testable import MoviesShelf
@testable import TestSupport

struct NameReaderTests {
  func readings(_ name: String) -> [String] { NameReader(name, latestYear: 2027).readings.map(\.words) }

  @Test(arguments: [
    ("Heat (1995)", "Heat 1995"), ("Heat-1995-DVDRip", "Heat 1995"), ("Dr. No (1962)", "Dr. No 1962"),
    ("The.Thing.1982.1080p.BluRay.x264-GROUP", "The Thing 1982"), ("1917.2019.2160p", "1917 2019"),
    ("2001 A Space Odyssey", "2001 A Space Odyssey"), ("Blade Runner 2049", "Blade Runner 2049"),
    ("Wonder Woman 1984 (2020)", "Wonder Woman 1984 2020"), ("Charlotte's Web (2006)", "Charlotte's Web 2006"),
    ("Star Wars Episode II - Attack of the Clones", "Star Wars Episode II - Attack of the Clones"),
    ("LAT_DEN_RATTE_KOMMA_IN", "LAT DEN RATTE KOMMA IN"), ("Alien (1979) [8.2]", "Alien 1979"),
    ("[Group] Akira (1988) [1080p]", "Akira 1988"), ("Heat.1995.EXTENDED.FRENCH.720p", "Heat 1995"),
    ("[Ran 1985][Remux][Group]", "Ran 1985"), ("Johnny English (2003)", "Johnny English 2003"),
    ("Paths%20of%20Glory%20%281957%29", "Paths of Glory 1957"), ("Barry+Lyndon+1975", "Barry Lyndon 1975"),
    ("100% Wolf (2020)", "100% Wolf 2020"), ("Romeo+Juliet (1996)", "Romeo+Juliet 1996"),
    ("Shining, The (1980)", "The Shining 1980"),
  ])
  func `the likeliest reading comes first`(name: String, first: String) { #expect(readings(name).first == first) }

  @Test func `a number is tried as a year and as part of the title`() {
    let clues = NameReader("Class of 1999", latestYear: 2027).readings
    #expect(clues.contains(FilmClue(title: "Class of", year: 1999)) && clues.contains(FilmClue(title: "Class of 1999")))
  }

  @Test(arguments: [
    "Hitze AKA Heat (1995)", "Heat.a.k.a.Hitze.1995.720p", "Heat.1995.Heat.1995", "1995 - Heat", "(1995) Heat",
    "1995.Heat.1995", "Mann - 1995 - Heat", "[盗火线][Heat Wave 1080p Blu-ray][Heat 1995]",
  ])
  func `the title is found among other things`(name: String) { #expect(readings(name).contains("Heat 1995")) }

  @Test(arguments: [("x (tmdbid-289)", 289), ("x (tmdb=289)", 289), ("x (TMDB 8)", nil)] as [(String, Int?)])
  func `an id may be in round brackets, and a score is none`(name: String, id: Int?) {
    #expect(NameReader(name, latestYear: 2027).tmdbID == id)
  }

  @Test(
    arguments: [
      ("1080p", nil), ("[2160p HDR]", nil), ("WEB-DL 720p", nil), ("Blu-ray", nil), ("Criterion 1080p", "Criterion"),
      ("25th Anniversary", "25th Anniversary"),
    ] as [(String, String?)])
  func `a file's quality is no edition`(label: String, edition: String?) {
    #expect(ReleaseWords.edition(labelled: label) == edition)
  }

  @Test func `each script, and a title in brackets, is tried apart`() {
    #expect(readings("千と千尋の神隠し Spirited Away (2001)") == ["Spirited Away 2001", "千と千尋の神隠し 2001"])
    #expect(readings("Les Dents de la mer (The Shark Film) 1975").contains("The Shark Film 1975"))
    #expect(readings("Les Dents de la mer (1975) (The Shark Film)").contains("The Shark Film 1975"))
  }

  @Test func `ids and editions are read, and are no part of the title`() {
    let plex = NameReader("Alien (1979) {tmdb-348} {edition-Final Cut}", latestYear: 2027)
    #expect(plex.tmdbID == 348 && plex.edition == "Final Cut" && plex.readings.map(\.words) == ["Alien 1979"])
    #expect(NameReader("Alien [imdbid-tt0078748]", latestYear: 2027).imdbID == "tt0078748")
    #expect(NameReader("Alien.1979.Directors.Cut.1080p", latestYear: 2027).edition == "Director's Cut")
  }

  @Test(
    arguments: [
      ("Cars - Quatre roues", 2006, ["Cars", "Quatre roues"]), ("Alien, le huitième passager", 1979, ["Alien"]),
      ("Bienvenue à Gattaca", 1997, ["Gattaca", "Bienvenue"]), ("Salle 1408", 2007, ["1408"]),
      ("Le Retour d'Ulysse", 1954, ["Ulysse"]), ("The Return of Batman", 1992, []), ("Cars - Quatre roues", nil, []),
    ] as [(String, Int?, [String])])
  func `a title's pieces are its halves, or a name`(title: String, year: Int?, pieces: [String]) {
    #expect(TitleGuess.pieces(of: FilmClue(title: title, year: year)) == pieces)
  }

  @Test func `any name has readings that could be titles`() throws {
    var random = Seeded(1)
    var titled = AcceptedInputs()
    var numbered = AcceptedInputs()
    for _ in 0..<1000 * effort {
      let name = random.text(
        from: ["1999", "[", "]", "{tmdb-", "}", "cd1", "S01", "E02", " - ", "1080p", "_", "Heat"], upTo: 12)
      let clues = try titled.read { NameReader(name, latestYear: 2027).readings.nonEmpty } ?? []
      let guesses = clues.flatMap { TitleGuess.all(for: $0, besides: []) }
      #expect((clues + guesses.map(\.clue)).allSatisfy { !Folding.key($0.title).isEmpty }, "\(name)")
      guard let part = try numbered.read({ VideoName(name).part }) else { continue }
      #expect(part.rest.utf8.count < name.utf8.count, "\(name)")
    }
    titled.expect(atLeast: 390)
    numbered.expect(atLeast: 60)
  }
}

extension FilmClue {
  fileprivate var words: String { title + (year.map { " \($0)" } ?? "") }
}
