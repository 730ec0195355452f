import Testing

@testable import MovieSwiftCore
@testable import MoviesCollection
@testable import TestSupport

struct StatsCounterTests {
  func counter(of films: KeyValuePairs<String, Double?>) -> TallyCounter {
    var counter = TallyCounter()
    for (name, stars) in films {
      let rating = stars.flatMap { Rating(stars: $0) }
      Array(name.utf8).withUnsafeBufferPointer { bytes in counter.add(bytes, rating: rating) }
    }
    return counter
  }

  @Test func `an unrated film counts, and does not lower the average`() {
    let tallies = counter(of: ["Kieślowski": 5, "Mann": nil, "Kieślowski": nil, "Kieślowski": 3.5]).top(9)
    #expect(
      tallies == [.init(name: "Kieślowski", count: 3, average: 4.25), .init(name: "Mann", count: 1, average: nil)])
  }

  @Test func `the commonest come first, then the best rated, then by name`() {
    let counter = counter(of: ["Scott": 3, "Mann": 3, "Varda": 5, "Wood": 1, "Wood": 1])
    #expect(counter.top(9).map(\.name) == ["Wood", "Varda", "Mann", "Scott"])
    #expect(counter.top(2).map(\.name) == ["Wood", "Varda"])
  }

  @Test func `a tag's spellings count as the first, by viewing and by film`() {
    var counter = LabelCounter()
    func add(_ film: Film, stars: Double, tags: [String]) {
      let viewing = CountedViewing(
        id: 1, film: film.id, date: nil, rating: Rating(stars: stars), isRewatch: false, tags: tags, company: [])
      counter.add(viewing, under: tags)
    }
    add(alien, stars: 5, tags: ["70mm", "Cinéma"])
    add(alien, stars: 4, tags: ["cinema", "CINEMA"])
    add(aliens, stars: 3, tags: ["cinema"])
    #expect(
      counter.all.map(\.tally) == [
        .init(name: "Cinéma", count: 3, average: 4), .init(name: "70mm", count: 1, average: 5),
      ])
    #expect(counter.all.map(\.films) == [2, 1])
  }

  @Test(arguments: [
    ("2025-03-01", Novelty.newFilm), ("2025", .newFilm), ("2026-02-01", .newFilm), ("2024-10-01", .newFilm),
    ("2024-09-30", .discovery), ("2024", .discovery), ("2023-12-31", .discovery),
  ])
  func `a film is new from October of the year before its first watch`(released: String, novelty: Novelty) {
    #expect(Novelty(released: CalendarDate(released), watched: CalendarDate("2025-06-01")) == novelty)
  }

  @Test func `a film with an unknown date is neither new nor a discovery`() {
    #expect(Novelty(released: nil, watched: CalendarDate("2025")) == nil)
    #expect(Novelty(released: CalendarDate("2025"), watched: nil) == nil)
  }
}
