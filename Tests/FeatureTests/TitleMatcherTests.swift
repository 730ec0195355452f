import Testing

@testable import MovieSwiftCore
@testable import MoviesMatching

struct TitleMatcherTests {
  struct Row: CustomTestStringConvertible {
    let testDescription: String
    let clue: FilmClue
    let found: [Movie]
    /// TMDB's id, or nil where no film may be chosen.
    let winner: Int?

    init(_ shows: String, _ clue: FilmClue, found: [Movie], winner: Int?) {
      testDescription = shows
      self.clue = clue
      self.found = found
      self.winner = winner
    }
  }

  static let titles: [Row] = [
    Row("nothing found, nothing chosen", clue("Heat", 1995), found: [], winner: nil),
    Row("the same title and year", clue("Heat", 1995), found: [movie(1, "Heat", 1995)], winner: 1),
    Row(
      "fame does not make up for another title", clue("Heat", 1995), found: [movie(1, "Cold", 1995, votes: 9000)],
      winner: nil),
    Row(
      "case, accents and punctuation do not count", clue("amelie!", 2001), found: [movie(1, "Amélie", 2001)], winner: 1),
    Row(
      "the film's original title counts", clue("A sós kert", 1994),
      found: [movie(1, "The Salt Orchard", 1994, original: "A sós kert")], winner: 1),
    Row(
      "the row's original title counts", clue("Salzgarten", 1994, original: "A sós kert"),
      found: [movie(1, "A sós kert", 1994)], winner: 1),
    Row(
      "an alternative title counts", clue("Salt Garden", 1994),
      found: [movie(1, "The Salt Orchard", 1994, others: ["Salt Garden"])], winner: 1),
    Row(
      "a film's own title beats another's alternative one", clue("Heat", 1995),
      found: [movie(1, "Heat", 1995), movie(2, "Warmth", 1995, others: ["Heat"])], winner: 1),
    Row("a number may be spelt another way", clue("Rocky 2", 1979), found: [movie(1, "Rocky II", 1979)], winner: 1),
    Row(
      "the exact spelling beats a better-known loose one", clue("Thing", 1982),
      found: [movie(1, "Thing", 1982), movie(2, "The Thing", 1982, votes: 50)], winner: 1),
    Row(
      "a well-known film's subtitle may be left off", clue("Late Ferry", 1990),
      found: [movie(1, "Late Ferry: A Crossing", 1990, votes: 100)], winner: 1),
    Row(
      "a well-known film may go by its subtitle", clue("The Late Ferry", 1990),
      found: [movie(1, "Crossings: The Late Ferry", 1990, votes: 100)], winner: 1),
    Row(
      "a subtitle needs the very year", clue("The Late Ferry", 1991),
      found: [movie(1, "Crossings: The Late Ferry", 1990, votes: 100)], winner: nil),
    Row(
      "a word may be cut short", clue("Harbour Dr.", 2001),
      found: [movie(1, "Harbour Dr.", 1999, votes: 400), movie(2, "Harbour Drive", 2001, votes: 7000)], winner: 2),
    Row(
      "a word with no full stop is not cut short", clue("Harbour Dive", 2001),
      found: [movie(1, "Harbour Drive", 2001, votes: 7000)], winner: nil),
    Row(
      "an obscure film's subtitle may not", clue("Late Ferry", 1990),
      found: [movie(1, "Late Ferry: A Crossing", 1990, votes: 99)], winner: nil),
    Row(
      "a short title is not trusted without its subtitle", clue("Ferry", 1990),
      found: [movie(1, "Ferry: A Crossing", 1990, votes: 100)], winner: nil),
    Row(
      "the row's own subtitle is never left off", clue("Late Ferry: Outtakes", 1990),
      found: [movie(1, "Late Ferry", 1990, votes: 9000)], winner: nil),
  ]

  static let years: [Row] = [
    Row("a year apart will do", clue("Heat", 1995), found: [movie(1, "Heat", 1996)], winner: 1),
    Row(
      "the right year beats a better-known film a year apart", clue("Heat", 1995),
      found: [movie(1, "Heat", 1995, votes: 10), movie(2, "Heat", 1994, votes: 200)], winner: 1),
    Row(
      "a far better-known film a year apart beats the right year", clue("Heat", 1995),
      found: [movie(1, "Heat", 1995), movie(2, "Heat", 1994, votes: 9000)], winner: 2),
    Row(
      "two years apart will do for a well-known, distinctive title", clue("Late Ferry", 1990),
      found: [movie(1, "Late Ferry", 1992, votes: 100)], winner: 1),
    Row(
      "two years apart is too far for an obscure film", clue("Late Ferry", 1990),
      found: [movie(1, "Late Ferry", 1992, votes: 99)], winner: nil),
    Row(
      "two years apart is too far for a short title", clue("Heat", 1995), found: [movie(1, "Heat", 1997, votes: 9000)],
      winner: nil),
    Row(
      "three years apart is always too far", clue("Late Ferry", 1990),
      found: [movie(1, "Late Ferry", 1993, votes: 9000)], winner: nil),
    Row(
      "a film with no date does not fit a row with one", clue("Heat", 1995), found: [movie(1, "Heat", nil)], winner: nil
    ),
    Row("a row with no year fits any", clue("Heat", nil), found: [movie(1, "Heat", 1972)], winner: 1),
    Row(
      "an alternative title may be a year apart", clue("Heat", 1995),
      found: [movie(1, "Warmth", 1996, others: ["Heat"])], winner: 1),
    Row(
      "a loose spelling needs a year", clue("Rocky 2", nil), found: [movie(1, "Rocky II", 1979, votes: 9000)],
      winner: nil),
    Row(
      "a loose spelling a year apart will do for a well-known film", clue("Rocky 2", 1980),
      found: [movie(1, "Rocky II", 1979, votes: 100)], winner: 1),
    Row(
      "a loose spelling a year apart will not for an obscure one", clue("Rocky 2", 1980),
      found: [movie(1, "Rocky II", 1979, votes: 99)], winner: nil),
  ]

  /// A film weighs one more than its votes, so 29 votes are three times 9.
  static let namesakes: [Row] = [
    Row(
      "three times the weight stands clear", clue("Heat", 1995),
      found: [movie(1, "Heat", 1995, votes: 29), movie(2, "Heat", 1995, votes: 9)], winner: 1),
    Row(
      "less than three times does not", clue("Heat", 1995),
      found: [movie(1, "Heat", 1995, votes: 28), movie(2, "Heat", 1995, votes: 9)], winner: nil),
    Row(
      "with no year, ten times stands clear", clue("Heat", nil),
      found: [movie(1, "Heat", 1995, votes: 99), movie(2, "Heat", 1972, votes: 9)], winner: 1),
    Row(
      "with no year, less than ten times does not", clue("Heat", nil),
      found: [movie(1, "Heat", 1995, votes: 98), movie(2, "Heat", 1972, votes: 9)], winner: nil),
    Row(
      "a film found twice is not its own rival", clue("Heat", 1995),
      found: [movie(1, "Heat", 1995), movie(1, "Heat", 1995)], winner: 1),
  ]

  static let details: [Row] = [
    Row(
      "another IMDb id rules a film out", clue("Heat", 1995, imdbID: "tt0000001"),
      found: [movie(1, "Heat", 1995, imdbID: "tt0000002")], winner: nil),
    Row(
      "an IMDb id not yet fetched does not", clue("Heat", 1995, imdbID: "tt0000001"), found: [movie(1, "Heat", 1995)],
      winner: 1),
    Row(
      "another director rules a film out", clue("Heat", 1995, by: "Ines Varga"),
      found: [movie(1, "Heat", 1995, by: "Oda Brun")], winner: nil),
    Row(
      "a shared first name is not the same director", clue("Heat", 1995, by: "Ines Varga"),
      found: [movie(1, "Heat", 1995, by: "Ines Brun")], winner: nil),
    Row(
      "the same director outweighs fame", clue("Heat", 1995, by: "Ines Varga"),
      found: [movie(1, "Heat", 1995, by: "Ines Varga"), movie(2, "Heat", 1995, votes: 200)], winner: 1),
    Row(
      "a director's names may come in any order", clue("Heat", 1995, by: "Varga Ines"),
      found: [movie(1, "Heat", 1995, by: "Ines Varga")], winner: 1),
    Row(
      "two names in common will do without the last", clue("Heat", 1995, by: "Ines Varga Jr"),
      found: [movie(1, "Heat", 1995, by: "Ines Varga")], winner: 1),
    Row(
      "a surname may be spelt a little differently", clue("Heat", 1995, by: "I. Vargovsky"),
      found: [movie(1, "Heat", 1995, by: "Ines Vargovski")], winner: 1),
    Row(
      "a name in another script says nothing", clue("Heat", 1995, by: "Инес Варга"),
      found: [movie(1, "Heat", 1995, by: "Oda Brun")], winner: 1),
  ]

  @Test(arguments: titles + years + namesakes + details)
  func `a film is chosen only where it stands clear, in whatever order it was found`(row: Row) {
    let matcher = TitleMatcher(row.clue)
    #expect(matcher.winner(among: row.found)?.id.tmdbID == row.winner)
    #expect(matcher.winner(among: row.found.reversed())?.id.tmdbID == row.winner)
  }

  @Test func `the ranking leaves out other films, and puts equals in the order of their ids`() {
    let found = [
      movie(4, "Heat", 1996), movie(3, "Heat", 1995), movie(5, "Cold", 1995), movie(2, "Heat", 1995),
      movie(9, "Heat", 1995, votes: 5),
    ]
    #expect(TitleMatcher(clue("Heat", 1995)).ranked(found).map(\.movie.id.tmdbID) == [9, 2, 3, 4])
  }

  @Test(arguments: [
    ("articles go", "The Cook and a Thief", "cookthief"),
    ("a part's number is a digit", "Orchard: Part II", "orchard2"),
    ("a number in words is digits", "Twelve Ferries", "12ferries"),
    ("abbreviations are short", "Doctor Salt versus Mister Pepper", "drsaltvsmrpepper"),
    ("a closing “the movie” goes", "Harbour Nights: The Movie", "harbournights"),
    ("“the movie” alone stays", "The Movie", "movie"),
    ("a title of nothing but articles is kept", "The The", "thethe"),
  ])
  func `a loose key drops what services disagree on`(shows: String, title: String, key: String) {
    #expect(TitleMatcher.looseKey(title) == key, "\(shows)")
  }

  @Test(arguments: [
    ("a digit", "Ferry 451", true), ("a hyphen", "Night-Ferry", true), ("a number in words", "Seven Ferries", true),
    ("an abbreviation", "Dr Salt", true), ("plain words", "Late Ferry", false),
  ])
  func `some titles are likely to have other spellings`(shows: String, title: String, expected: Bool) {
    #expect(TitleMatcher(clue(title, nil)).hasOtherSpellings == expected, "\(shows)")
  }

  @Test(arguments: [
    ("seven letters", "Orchard", true), ("six", "Meadow", false), ("six and an article", "The Meadow", false),
  ])
  func `only a long title is distinctive`(shows: String, title: String, expected: Bool) {
    #expect(TitleMatcher(clue(title, nil)).isDistinctive == expected, "\(shows)")
  }

  struct Weighing: CustomTestStringConvertible {
    let testDescription: String
    let clue: FilmClue
    /// The winner first.
    let found: [Movie]
    let hits: Int?
    let doubt: MatchDoubt?

    init(_ shows: String, _ clue: FilmClue, _ found: Movie..., hits: Int? = 1, doubt: MatchDoubt?) {
      testDescription = shows
      self.clue = clue
      self.found = found
      self.hits = hits
      self.doubt = doubt
    }
  }

  static let weighings: [Weighing] = [
    Weighing("a known film", clue("Heat", 1995), movie(1, "Heat", 1995, votes: 100), hits: 20, doubt: nil),
    Weighing("an obscure film, a rare title", clue("Heat", 1995), movie(1, "Heat", 1995), doubt: nil),
    Weighing("a common title", clue("Heat", 1995), movie(1, "Heat", 1995, votes: 99), hits: 5, doubt: .obscure),
    Weighing("a less common one", clue("Heat", 1995), movie(1, "Heat", 1995, votes: 10), hits: 4, doubt: nil),
    Weighing("hardly a vote", clue("Heat", 1995), movie(1, "Heat", 1995, votes: 9), hits: 2, doubt: .obscure),
    Weighing("no count of hits", clue("Heat", 1995), movie(1, "Heat", 1995, votes: 50), hits: nil, doubt: .obscure),
    Weighing("a year off, alone and known", clue("Heat", 1995), movie(1, "Heat", 1996, votes: 100), doubt: nil),
    Weighing("a year off, obscure", clue("Heat", 1995), movie(1, "Heat", 1996, votes: 99), doubt: .otherYear),
    Weighing(
      "a year off, not alone", clue("Heat", 1995), movie(1, "Heat", 1996, votes: 900), hits: 2, doubt: .otherYear),
    Weighing("two years off", clue("Late Ferry", 1990), movie(1, "Late Ferry", 1992, votes: 900), doubt: .otherYear),
    Weighing(
      "an alternative title", clue("Heat", 1995), movie(1, "Warmth", 1995, votes: 900, others: ["Heat"]),
      doubt: .otherTitle),
    Weighing("a known film spelt loosely", clue("Rocky 2", 1979), movie(1, "Rocky II", 1979, votes: 900), doubt: nil),
    Weighing("an obscure one", clue("The Park", 2016), movie(1, "Park", 2016), doubt: .otherTitle),
    Weighing(
      "a close namesake", clue("Heat", 1995), movie(1, "Heat", 1995, votes: 900), movie(2, "Heat", 1995, votes: 200),
      doubt: .namesake),
    Weighing(
      "no year, overwhelming", clue("Heat", nil), movie(1, "Heat", 1995, votes: 499), movie(2, "Heat", 1972, votes: 9),
      doubt: nil),
    Weighing(
      "no year, only clear", clue("Heat", nil), movie(1, "Heat", 1995, votes: 498), movie(2, "Heat", 1972, votes: 9),
      doubt: .noYear),
    Weighing("no year, obscure", clue("Heat", nil), movie(1, "Heat", 1995, votes: 99), doubt: .noYear),
    Weighing(
      "the same director", clue("Heat", 1995, by: "Ines Varga"), movie(1, "Heat", 1996, by: "Ines Varga"), doubt: nil),
  ]

  @Test(arguments: weighings)
  func `a winner is in doubt only on weak evidence`(weighing: Weighing) throws {
    let matcher = TitleMatcher(weighing.clue)
    let winner = try #require(matcher.winner(among: weighing.found))
    #expect(matcher.doubt(about: winner, among: weighing.found, hits: weighing.hits) == weighing.doubt)
  }

  @Test(arguments: [
    ("9", "V/H/S/94", false), ("9", "District 9", false), ("9", "9 Bullets", false),
    ("Heat", "In the Heat of the Night", false),
    ("Confessions", "Confessions of a Hitman", true), ("Alien Orch", "Alien Orchard", true), ("Tiburón", "Jaws", true),
  ])
  func `only a film that is like the row is offered`(row: String, film: String, expected: Bool) {
    #expect(TitleMatcher(clue(row, 2021)).isWorthOffering(movie(1, film, 2021)) == expected)
  }

  @Test(arguments: [
    ("The Late Ferry", ["late ferry", "late"]), ("Spiderman", ["spi"]), ("Ghost Busters", ["ghos"]),
    ("Ferry to Harbour 2", ["harbour", "ferr"]), ("Heat", []), ("千と千尋の神隠し", []),
  ])
  func `a title that finds nothing is searched for in parts`(title: String, parts: [String]) {
    #expect(TitleSearch.parts(of: title) == parts)
  }

  @Test func `a better-known film of the row's year is asked about before a namesake of another year wins`() {
    let found = [movie(1, "Night Ferry", 1999, votes: 400), movie(2, "Crossing", 2001, votes: 7000)]
    #expect(TitleMatcher(clue("Night Ferry", 2001)).hiddenRival(among: found)?.id == .tmdb(2))
    #expect(TitleMatcher(clue("Night Ferry", 1999)).hiddenRival(among: found) == nil)
  }

  static let doubleTitles: [(String, [String]?)] = [
    ("The Orchard (A kert)", ["The Orchard", "A kert"]), ("The Orchard / A kert", ["The Orchard", "A kert"]),
    ("The Orchard [aka A kert]", ["The Orchard", "A kert"]), ("The Orchard - A kert", ["The Orchard", "A kert"]),
    ("The Orchard", nil), ("The Orchard (2)", nil), ("The Orchard (Behind the Scenes)", nil),
    ("The Orchard - Part Two", nil), ("(500) Days", nil),
  ]

  @Test(arguments: doubleTitles)
  func `a title may give two names`(title: String, names: [String]?) {
    #expect(DoubleTitle(title)?.names == names)
  }

  static let timings: [(String, Int?, Int?, Bool)] = [
    ("a year before", 1995, 1994, true), ("a year after", 1995, 1996, true), ("two years apart", 1995, 1997, false),
    ("a film with no date", 1995, nil, false), ("a row with no year", nil, 1950, true),
  ]

  @Test(arguments: timings)
  func `a film is in time by its year alone`(shows: String, rowYear: Int?, filmYear: Int?, expected: Bool) {
    #expect(TitleMatcher(clue("Heat", rowYear)).isInTime(movie(1, "Cold", filmYear)) == expected, "\(shows)")
  }
}

private func clue(
  _ title: String, _ year: Int?, original: String? = nil, imdbID: String? = nil, by director: String? = nil
) -> FilmClue {
  var clue = FilmClue(title: title, year: year)
  clue.originalTitle = original
  clue.imdbID = imdbID
  clue.directors = director.map { [$0] }
  return clue
}

private func movie(
  _ number: Int, _ title: String, _ year: Int?, votes: Int = 0, original: String? = nil, others: [String] = [],
  imdbID: String? = nil, by director: String? = nil
) -> Movie {
  var movie = Movie(Film(id: .tmdb(number), title: title, year: year, imdbID: imdbID))
  movie.votes = votes
  movie.originalTitle = original
  movie.directors = director.map { [$0] } ?? []
  if !others.isEmpty {
    movie.details = MovieDetails()
    movie.details?.otherTitles = others
  }
  return movie
}
