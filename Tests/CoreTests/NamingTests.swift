import MovieSwiftCore
import Testing

@testable import TestSupport

struct NamingTests {
  @Test(arguments: [
    ("Alien", FilmName.title("Alien", year: nil)), ("Alien (1979)", .title("Alien", year: 1979)),
    ("1917", .title("1917", year: nil)),
    ("(500) Days of Summer", .title("(500) Days of Summer", year: nil)), ("(2012)", .title("(2012)", year: nil)),
    ("TMDB:348", .id(.tmdb(348))), ("local:7", .id(.local(7))), ("tt0078748", .imdb("tt0078748")),
    ("https://www.themoviedb.org/movie/348-alien?language=de", .id(.tmdb(348))),
    ("m.imdb.com/de/title/tt0078748/?ref=x", .imdb("tt0078748")),
  ])
  func `each way of naming a film is understood`(text: String, name: FilmName) throws {
    #expect(try FilmName(text) == name)
  }

  @Test(arguments: [
    "", "tmdb:", "tmdb:-1", "tmdb:99999999999999999999", "local:x", "https://www.themoviedb.org/tv/1396",
  ])
  func `what names no film is refused`(text: String) {
    #expect(throws: Problem.self) { try FilmName(text) }
  }

  @Test(arguments: [
    ("Amélie", "AMELIE"), ("WALL·E", "wall-e"), ("Cats & Dogs", "cats and dogs"), ("8½", "8 1/2"),
    ("Alien³", "Alien 3"),
    ("Ocean’s Eleven", "oceans eleven"), ("Straße", "STRASSE"), ("Kieślowski Łódź", "kieslowski lodz"),
    ("ＡＫＩＲＡ", "akira"),
  ])
  func `case, accents and punctuation don't matter`(one: String, other: String) {
    #expect(Folding.key(one) == Folding.key(other))
  }

  @Test(arguments: [("Alien", "Aliens"), ("$", "+"), ("かき", "かぎ"), ("दिल", "दाल")])
  func `different titles stay different`(one: String, other: String) {
    #expect(Folding.key(one) != Folding.key(other))
  }

  @Test func `any name that is read prints as itself, and any text folds to plain words`() throws {
    var random = Seeded(1)
    var names = AcceptedInputs()
    for _ in 0..<2000 * effort {
      let text = random.text(from: [
        "tmdb:", "local:", "tt", "0078748", "(1979)", "https://", "imdb.com/", "themoviedb.org/movie/", "Alien",
      ])
      if let name = try names.read({ try FilmName(text) }) {
        #expect(try FilmName(name.description) == name, "\(text.debugDescription)")
      }
      #expect(
        !Folding.spaced(text).unicodeScalars.contains {
          $0.isASCII && !("a"..."z").contains($0) && !("0"..."9").contains($0) && $0 != " "
        })
    }
    names.expect(atLeast: 660)
  }
}
