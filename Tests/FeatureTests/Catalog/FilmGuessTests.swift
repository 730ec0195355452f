import Testing

@testable import MovieSwiftCore
@testable import MoviesCatalog

struct FilmGuessTests {
  /// The film came out in 2000. `year` is the one that the user gave.
  func guess(
    _ id: Int, _ ground: FilmGuess.Ground = .title(.same), votes: Int?, year: Int? = nil, isCollected: Bool = false
  ) -> FilmGuess {
    var movie = Movie(id: .tmdb(id), title: "Film \(id)", releaseDate: CalendarDate("2000"))
    movie.votes = votes
    return FilmGuess(movie, ground, year: year, isCollected: isCollected)
  }

  func namesakes(votes: Int?..., year: Int? = nil) -> Namesakes {
    Namesakes(
      title: "Dune", year: year, candidates: zip(101..., votes).map { id, votes in guess(id, votes: votes).movie })
  }

  @Test func `a film of the user's outranks a better known one, and each is ranked once`() {
    let guesses = [guess(1, votes: 500), guess(2, votes: 100, isCollected: true), guess(1, .searchHit, votes: 500)]
    #expect(guesses.ranked.map(\.movie.id) == [.tmdb(2), .tmdb(1)])
  }

  @Test func `being one year off costs less than being two`() {
    let guesses = [guess(1, votes: 900, year: 2002), guess(2, votes: 90, year: 2001), guess(3, votes: 20, year: 2000)]
    #expect(guesses.ranked.map(\.movie.id) == [.tmdb(3), .tmdb(2), .tmdb(1)])
  }

  @Test func `at most five films are offered, and none that is a hundred times less likely`() {
    #expect((1...6).map { guess($0, votes: 10) }.shortlist.count == 5)
    let guesses = [guess(1, votes: 999), guess(2, votes: 9), guess(3, votes: 8)]
    #expect(guesses.shortlist.map(\.id) == [.tmdb(1), .tmdb(2)])
  }

  @Test func `a sequel is clear when it is ten times likelier than any rival`() {
    #expect([guess(1, votes: 999), guess(2, votes: 99)].clearSequel?.id == .tmdb(1))
    #expect([guess(1, votes: 999), guess(2, votes: 100)].clearSequel == nil)
    #expect([guess(1, .title(.misspelt), votes: 999)].clearSequel == nil)
  }

  @Test func `namesakes are obscure if each has under fifty votes and none is the user's`() {
    #expect(!namesakes(votes: 3, 50).areObscure)
    #expect(!namesakes(votes: 3, nil).areObscure)
    var films = namesakes(votes: 3, 49)
    #expect(films.areObscure)
    films.collected = [.tmdb(101)]
    #expect(!films.areObscure)
  }

  @Test func `obscure namesakes are outshone by a famous film with a near title and the right year`() {
    let famous = guess(1, .title(.start), votes: 1_000)
    #expect(namesakes(votes: 3).areOutshone(by: famous))
    #expect(!namesakes(votes: 3, year: 1984).areOutshone(by: famous))
    #expect(!namesakes(votes: 3).areOutshone(by: guess(1, .title(.start), votes: 999)))
    #expect(!namesakes(votes: 3).areOutshone(by: guess(1, .title(.words), votes: 1_000)))
  }

  @Test func `a doubt offers the likelier film, then the namesakes by their votes`() {
    let films = namesakes(votes: 3, 40)
    let likelier = guess(1, votes: 1_000)
    let offered = [likelier.movie, films.candidates[1], films.candidates[0]]
    #expect(films.doubt(for: likelier).detail == .guesses(offered, hasDefault: true))
    let longer = guess(1, .title(.start), votes: 1_000)
    #expect(films.doubt(for: longer).detail == .guesses(offered, hasDefault: false))
  }

  @Test func `a guess is strong by its title and year, however famous it is`() {
    #expect(guess(1, .title(.start), votes: 1).isStrong)
    #expect(guess(1, .title(.same), votes: 1, year: 2001).isStrong)
    #expect(!guess(1, .title(.same), votes: 99_999, year: 2002).isStrong)
    #expect(!guess(1, .title(.start), votes: 99_999, year: 2001).isStrong)
    #expect(!guess(1, .title(.words), votes: 99_999).isStrong)
    #expect(!guess(1, .searchHit, votes: 99_999).isStrong)
  }

  @Test func `the first guess is the default only if it is well ahead`() {
    let (best, close, far) = (guess(1, votes: 999), guess(2, votes: 100), guess(2, votes: 99))
    #expect([best, far].offer == .guesses([best.movie, far.movie], hasDefault: true))
    #expect([best, close].offer == .guesses([best.movie, close.movie], hasDefault: false))
  }
}
