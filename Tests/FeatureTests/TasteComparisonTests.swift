import Testing

@testable import MovieSwiftCore
@testable import MoviesCompare

struct TasteComparisonTests {
  /// Each is the user's stars and the friend's, with 0 for none.
  func compare(_ stars: [(Double, Double)]) -> TasteComparison {
    TasteComparison(
      zip(1..., stars).map { number, stars in
        var film = FilmRow(Movie(id: .tmdb(number), title: "Film"))
        film.rating = Rating(stars: stars.0)
        return TasteComparison.Pair(film: film, theirs: Opinion(rating: Rating(stars: stars.1)))
      })
  }

  @Test func `each part has the most telling first`() {
    let comparison = compare([(0, 4), (0, 5), (0, 3.5), (4.5, 0), (3, 0), (4, 2.5), (1, 5), (4, 3), (5, 5)])
    let parts = TasteComparison.Section.allCases.map { comparison.sections[$0]?.map(\.film.id.number) }
    #expect(parts == [[], [2, 1], [4], [7, 6]])
  }

  @Test func `a harsher judge with the same order agrees, and too few films say nothing`() {
    let stars = [(1.5, 0.5), (2, 1), (3, 2), (4, 3), (5, 4)]
    #expect(compare(stars + [(0, 5)]).agreement == .init(films: 5, correlation: 1, averageGap: 1))
    #expect(compare([(1, 2), (2, 1), (3, 4), (4, 3), (5, 5)]).agreement.correlation == 0.8)
    #expect(compare(stars.map { ($0.0, 5.5 - $0.0) }).agreement.correlation == -1)
    #expect(compare(Array(stars.prefix(4))).agreement.correlation == nil)
    #expect(compare(stars.map { ($0.0, 3) }).agreement.correlation == nil)
    #expect(compare([]).agreement == .init(films: 0, correlation: nil, averageGap: nil))
  }
}
