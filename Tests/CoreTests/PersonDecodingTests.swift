import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct PersonDecodingTests {
  let now = Date(timeIntervalSince1970: 1_000)

  func people() throws -> [Person] {
    try TMDBFixture.decode("person-listing", as: TMDBPage<TMDBPerson>.self).items.map(\.person)
  }

  @Test func `a person's page gives who they are and the facts of their life`() throws {
    let biography = try TMDBFixture.decode("person", as: TMDBPerson.self).page(fetchedAt: now).biography
    let expected = Person(id: 201, name: "Ines Varga", department: "Directing", portraitPath: "/varga.jpg", fame: 2.5)
    #expect(biography.person == expected)
    #expect(biography.text == "Began as an editor.\n\nRetired twice.")
    #expect(biography.born == CalendarDate("1941-11-02"))
    #expect(biography.died == CalendarDate("2019-01-30"))
    #expect(biography.birthplace == "Pécs, Hungary")
  }

  @Test func `a film that TMDB repeats for each job stands once, with all the roles`() throws {
    let page = try TMDBFixture.decode("person", as: TMDBPerson.self).page(fetchedAt: now)
    let expected = [
      Biography.Credit(
        film: .tmdb(101), roles: ["Director", "Writer", "Woman on Bus"], jobs: ["Director", "Writer"],
        characters: ["Woman on Bus"]),
      Biography.Credit(film: .tmdb(110), roles: [], jobs: [], characters: [""]),
    ]
    #expect(page.biography.credits == expected)
    #expect(page.movies.map(\.title) == ["The Salt Orchard", "Late Ferry"])
  }

  @Test func `what is empty, null or missing of a person is unknown`() throws {
    let biography = try TMDBFixture.decode("person-unknowns", as: TMDBPerson.self).page(fetchedAt: now).biography
    #expect(biography == Biography(person: Person(id: 203, name: "Mira Lind"), credits: [], lacksCredits: true))
  }

  @Test func `a person with no name drops out of a listing`() throws {
    #expect(try people().map(\.name) == ["Tom Okafor", "Mira Lind"])
  }

  @Test func `a person is known for their films and not their series`() throws {
    #expect(try people().first?.knownFor == ["The Salt Orchard", "Late Ferry"])
  }

  @Test func `fame grows with the votes for a person's films, and is unknown with no popularity`() throws {
    #expect(try people().map(\.fame) == [20, nil])
  }
}
