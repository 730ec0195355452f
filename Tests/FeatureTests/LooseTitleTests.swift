import MovieSwiftCore
import Testing

@testable import MoviesCatalog
@testable import TestSupport

struct LooseTitleTests {
  @Test(
    arguments: [
      ("rocky 4", "Rocky IV", .same), ("kill bill two", "Kill Bill: Vol. 2", .same), ("shining", "The Shining", .same),
      ("john wick 3", "John Wick: Chapter 3 - Parabellum", .mainTitle), ("parasyte", "Parasite", .misspelt),
      ("seven", "Se7en", .misspelt), ("portrait of a lady", "Portrait of a Lady on Fire", .start),
      ("spotless mind", "Eternal Sunshine of the Spotless Mind", .words),
      ("shawshenk", "The Shawshank Redemption", .misspeltWords), ("rocky 2", "Rocky III", nil),
      ("rocky 2", "Rocky", nil), ("blade runner 2", "Blade Runner 2049", nil), ("up", "Us", nil), ("?", "Heat", nil),
    ] as [(String, String, LooseTitle.Fit?)])
  func `a title fits what was typed, more or less`(typed: String, title: String, fit: LooseTitle.Fit?) {
    #expect(LooseTitle(typed).fit(of: title) == fit)
  }

  @Test func `a last word may be a year or a sequel's number, but never the whole name`() {
    #expect(TypedTitle("Heat 1995").dated?.title == "Heat")
    #expect(TypedTitle("Dune Part II").sequel?.series == "Dune")
    #expect(TypedTitle("Dune Part II").sequel?.number == 2)
    #expect(TypedTitle("1917").dated == nil)
    #expect(TypedTitle("Seven").sequel == nil)
    #expect(TypedTitle("Apollo 13").sequel == nil)
  }

  @Test func `any words fit themselves, and one slip in a long title is never ruled out`() {
    var random = Seeded(15)
    for _ in 0..<1500 * effort {
      let text = random.text(from: ["the ", "part ", "ii ", "2 ", ": ", " - ", "dune ", "1995"])
      #expect(LooseTitle(text).fit(of: text) == (Folding.words(text).isEmpty ? nil : .same), "\(text.debugDescription)")
      #expect(!TypedTitle(text).widerSearches.contains(""), "\(text.debugDescription)")

      let title = (0..<random.number(6...20)).map { _ in random.pick("bcdfghjk") }
      var typed = title
      typed[random.number(0...title.count - 1)] = "z"
      #expect(LooseTitle(String(typed)).mayFit(folded: String(title)))
      #expect(LooseTitle(String(typed)).fit(of: String(title)) == .misspelt)
    }
  }

  @Test func `a numbered title is clear only if no other film has a claim to that number`() {
    func guess(_ id: Int, _ ground: FilmGuess.Ground, votes: Int) -> FilmGuess {
      var movie = Movie(id: .tmdb(id), title: "Film")
      movie.votes = votes
      return FilmGuess(movie, ground, year: nil, isCollected: false)
    }
    let numbered = guess(1, .title(.same), votes: 5_000)
    #expect([numbered, guess(2, .searchHit, votes: 90_000)].ranked.clearSequel?.id == .tmdb(1))
    #expect([numbered, guess(1, .placeInSeries, votes: 5_000)].ranked.clearSequel?.id == .tmdb(1))
    #expect([numbered, guess(2, .placeInSeries, votes: 5_000)].ranked.clearSequel == nil)
    #expect([guess(2, .placeInSeries, votes: 5_000)].clearSequel == nil)
  }
}
