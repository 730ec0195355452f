import Testing

@testable import MovieSwiftCore
@testable import MoviesCollection

struct TasteReasonTests {
  static func film(_ genres: [String], year: Int? = nil, keywords: [String] = []) -> FilmTraits {
    var movie = Movie(id: .tmdb(1), title: "A", releaseDate: year.flatMap { CalendarDate(year: $0) })
    movie.genres = genres
    return FilmTraits(FilmRow(movie), actors: [], keywords: keywords, language: nil)
  }

  static func rated(_ count: Int, _ film: FilmTraits, _ stars: Double) -> [(film: FilmTraits, stars: Double)] {
    Array(repeating: (film, stars), count: count)
  }

  let reasons = TasteReasons(
    [
      rated(100, film(["Romance"]), 3.5), rated(100, film(["Action"]), 3), rated(30, film(["Comedy"]), 3.5),
      rated(4, film(["Romance"], keywords: ["letters"]), 4.5), rated(6, film(["Romance", "War"]), 4.5),
      rated(20, film(["War"]), 2), rated(6, film(["Romance"], year: 1954), 5),
    ].flatMap { $0 })

  func reason(_ film: FilmTraits) -> String? { reasons.reason(for: film) { _ in true } }

  @Test func `a narrow trait is named before a broad genre`() {
    #expect(reason(Self.film(["Romance"], keywords: ["letters"])) == "you gave 4 films about “letters” 4.5 on average")
  }

  @Test func `a genre is narrowed by a second genre or a decade`() {
    #expect(reason(Self.film(["War", "Romance"])) == "you gave 6 films that mix Romance and War 4.5 on average")
    #expect(reason(Self.film(["Romance"], year: 1959)) == "you gave 6 Romance films of the 1950s 5.0 on average")
  }

  @Test func `a genre is named where the film has nothing narrower`() {
    #expect(reason(Self.film(["Romance"])) == "you gave 116 Romance films 3.7 on average")
  }

  @Test func `what is hardly above the user's average is no reason`() {
    let rated = Self.rated(9, Self.film(["Drama"]), 4) + Self.rated(1, Self.film(["War"]), 3)
    #expect(TasteReasons(rated).reason(for: Self.film(["Drama"])) { _ in true } == nil)
  }

  @Test func `what did not count in the ranking is no reason`() {
    #expect(reasons.reason(for: Self.film(["Romance"])) { _ in false } == nil)
  }
}
