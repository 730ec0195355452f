import Testing

@testable import MovieSwiftCore
@testable import MoviesMatching

struct DuplicateMatchesTests {
  struct Row: CustomTestStringConvertible {
    let testDescription: String
    let claims: [DuplicateMatches.Match]
    let losers: Set<Int>

    init(_ shows: String, _ claims: [DuplicateMatches.Match], losers: Set<Int>) {
      testDescription = shows
      self.claims = claims
      self.losers = losers
    }
  }

  static let rows: [Row] = [
    Row("a lone claim stands, however poor", [claim("Heat!", 1996, at: "a")], losers: []),
    Row("two rows with one address are one film", [claim(at: "a"), claim("Heat", 1996, at: "a")], losers: []),
    Row("rows that nothing tells apart are one film", [claim(), claim("Heat", 1996)], losers: []),
    Row("rows of different sources are no rivals", [claim(at: "a"), claim(at: "b", source: "trakt")], losers: []),
    Row("claims on different films are no rivals", [claim(at: "a"), claim(at: "b", film: 2)], losers: []),
    Row("equal rivals both give way", [claim(at: "a"), claim(at: "b")], losers: [0, 1]),
    Row("the right year keeps the film", [claim("Heat", 1996, at: "a"), claim(at: "b")], losers: [0]),
    Row("the exact title keeps the film", [claim(at: "a"), claim("Heat!", 1995, at: "b")], losers: [1]),
    Row(
      "the right year beats the exact title", [claim("Heat", 1996, at: "a"), claim("Heat!", 1995, at: "b")], losers: [0]
    ),
    Row(
      "a firm claim beats a perfect fit", [claim(at: "a"), claim("Warmth", 1970, at: "b", isFirm: true)], losers: [0]),
    Row("firm claims never give way", [claim(at: "a", isFirm: true), claim(at: "b", isFirm: true)], losers: []),
    Row("a row that agrees with a firm claim stands", [claim(at: "a", isFirm: true), claim(at: "a")], losers: []),
    Row(
      "a rival that gives way to a firm claim still costs its equal the film",
      [claim(at: "a", isFirm: true), claim(at: "a"), claim(at: "b")], losers: [1, 2]),
    Row(
      "a tie at the top leaves the film to nobody", [claim(at: "a"), claim(at: "b"), claim("Heat", 1996, at: "c")],
      losers: [0, 1, 2]),
    Row(
      "different directors make rivals", [claim(by: "Ines Varga"), claim("Heat", 1996, by: "Oda Brun")], losers: [1]),
    Row("two spellings of a director do not", [claim(by: "Ines Varga"), claim(by: "I. Varga")], losers: []),
    Row(
      "two forms of address say nothing of each other",
      [claim(at: "boxd.it/a"), claim(at: "letterboxd.com/film/heat")], losers: []),
  ]

  @Test(arguments: rows)
  func `rows that their source holds apart do not become one film`(row: Row) {
    #expect(DuplicateMatches.losers(among: row.claims) == row.losers)
  }
}

/// A row's claim on a film that is called Heat and is from 1995.
private func claim(
  _ title: String = "Heat", _ year: Int = 1995, at address: String? = nil, by director: String? = nil,
  source: String = "letterboxd", film: Int = 1, isFirm: Bool = false
) -> DuplicateMatches.Match {
  var clue = FilmClue(title: title, year: year)
  clue.address = address
  clue.directors = director.map { [$0] }
  return DuplicateMatches.Match(
    source: source, clue: clue, film: Film(id: .tmdb(film), title: "Heat", year: 1995), isFirm: isFirm)
}
