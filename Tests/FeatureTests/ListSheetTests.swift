import MovieSwiftCore
import MoviesCollection
import Platform
import Testing

@testable import TestSupport

struct ListSheetTests {
  let sheet = ListSheet([alien, aliens])

  @Test func `a line is an id with any words after it, or a title`() throws {
    let rows = try sheet.rows(in: "\u{feff}tmdb:679 my favourite\r\n\n# A comment\n #Alive\nHeat (1995)\ntt0078748\tx")
    #expect(rows.map(\.number) == [1, 4, 5, 6])
    #expect(
      rows.map(\.name) == [.id(aliens.id), .title("#Alive", year: nil), .title("Heat", year: 1995), .imdb("tt0078748")])
  }

  @Test(arguments: [
    ("tmdb:x Alien (1979)", "is no id"), ("tmdb:34  Alien (1979)", "is tmdb:348 on this list"),
    ("tmdb:348  Alien (1979) tmdb:679  Aliens (1986)", "both tmdb:348 and tmdb:679"),
  ])
  func `an accident is refused, with its line`(line: String, cause: String) throws {
    let problem = try #require(throws: Problem.self) { try sheet.rows(in: "\n" + line) }
    #expect(problem.cause.contains("Line 2"))
    #expect(problem.cause.contains(cause))
  }

  @Test func `any list reads back in whatever order its lines are put`() throws {
    var random = Seeded(16)
    for _ in 0..<300 * effort {
      let films = (1...random.number(1...6)).map { number in
        Film(id: random.chance(2) ? .tmdb(number) : .local(number), title: random.text(from: ["tmdb:1 ", "# ", "A"]))
      }
      let sheet = ListSheet(films)
      let lines = Array(zip(films, sheet.text.split(separator: "\n"))).shuffled(using: &random)
      let rows = try sheet.rows(in: lines.map(\.1).joined(separator: "\n"))
      #expect(rows.map(\.name) == lines.map { .id($0.0.id) }, "\(films)")
    }
  }

  @Test func `any text is refused, or gives each row a line of its own`() throws {
    var random = Seeded(16)
    var edits = AcceptedInputs()
    for _ in 0..<300 * effort {
      let text = random.text(from: ["tmdb:1", " ", "\n", "local:"])
      guard let rows = try edits.read({ try sheet.rows(in: text).nonEmpty }) else { continue }
      let numbers = rows.map(\.number)
      #expect(numbers == Set(numbers).sorted(), "\(text.debugDescription)")
    }
    edits.expect(atLeast: 50)
  }
}
