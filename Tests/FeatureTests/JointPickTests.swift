import Testing

@testable import MovieSwiftCore
@testable import MoviesCollection
@testable import MoviesCompare

struct JointPickTests {
  let today = CalendarDate("2026-03-15")!
  let wish = Opinion(isWished: true)

  func pair(_ id: Int, mine: Opinion, theirs: Opinion, released: String = "1999") -> TasteComparison.Pair {
    var film = FilmRow(Movie(id: .tmdb(id), title: "Film \(id)", releaseDate: CalendarDate(released)))
    film.rating = mine.rating
    film.isWished = mine.isWished
    return TasteComparison.Pair(film: film, theirs: theirs)
  }

  func picks(_ pairs: [TasteComparison.Pair], by pick: JointPick = JointPick(friend: "Sam")) -> Picks {
    pick.picks(among: pairs, count: 10, today: today, random: { 0 })
  }

  @Test func `the best reasons come first`() {
    var pick = JointPick(friend: "Sam")
    pick.theirFits = [.tmdb(3): TasteFit(isGood: true, reason: nil), .tmdb(5): TasteFit(isGood: false, reason: nil)]
    let pairs = [
      pair(1, mine: Opinion(), theirs: wish), pair(2, mine: wish, theirs: Opinion(isLiked: true)),
      pair(3, mine: wish, theirs: Opinion()), pair(4, mine: wish, theirs: wish), pair(5, mine: wish, theirs: Opinion()),
    ]
    let reasons = [
      "you both want to see it", "you want to see it; Sam has not seen it, and it fits their taste",
      "you want to see it, and Sam liked it", "Sam wants to see it, and you have not seen it",
    ]
    #expect(picks(pairs, by: pick).films.compactMap(\.reason) == reasons)
  }

  @Test func `a film that either disliked is never picked, though both want it`() {
    let dislike = Opinion(rating: Rating(stars: 2.5), isWished: true)
    #expect(picks([pair(1, mine: dislike, theirs: wish), pair(2, mine: wish, theirs: dislike)]).films.isEmpty)
  }

  @Test func `a film is not picked if an unmatched one that was seen may be it`() {
    var pick = JointPick(friend: "Sam")
    pick.seen = [.init(id: nil, title: "film 1", year: 2000), .init(id: nil, title: "Film 2", year: 1950)]
    let pairs = [1, 2].map { pair($0, mine: wish, theirs: Opinion()) }
    #expect(picks(pairs, by: pick).films.map(\.title) == ["Film 2"])
  }

  @Test(arguments: ["2026-03-16", "2027", "2026", ""])
  func `a film that may not be out is counted, and not picked`(released: String) {
    #expect(picks([pair(1, mine: wish, theirs: wish, released: released)]) == Picks(films: [], among: 0, notOutYet: 1))
  }
}
