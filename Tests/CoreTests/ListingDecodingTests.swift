import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct ListingDecodingTests {
  let now = Date(timeIntervalSince1970: 1_000)
  let listing: TMDBPage<TMDBMovie>

  init() throws { listing = try TMDBFixture.decode("movie-listing", as: TMDBPage<TMDBMovie>.self) }

  var movies: [Movie] { listing.items.compactMap { row in row.movie(fetchedAt: now) } }

  func movie(_ number: Int) throws -> Movie { try #require(movies.first { $0.id == .tmdb(number) }) }

  @Test func `a full row gives all that a listing knows of a film`() throws {
    var expected = Movie(id: .tmdb(101), title: "The Salt Orchard", releaseDate: CalendarDate("1994-03-18"))
    expected.originalTitle = "A sós kert"
    expected.overview = "Two sisters inherit a dead orchard.\nIt blooms."
    expected.genres = ["Drama", "Mystery"]
    expected.score = 7.4
    expected.votes = 812
    expected.popularity = 12.5
    expected.language = "hu"
    expected.posterPath = "/orchard.jpg"
    expected.fetchedAt = now
    #expect(try movie(101) == expected)
  }

  @Test func `a series, a null and rows with no id or title drop out, and the rest keep their order`() {
    #expect(movies.map(\.id.tmdbID) == [101, 102, 103, 104, 105, 107, 108, 109])
  }

  @Test(arguments: [(103, "Null Fields"), (104, "Absent Fields"), (105, "Mistyped Fields")])
  func `a field that is null, absent or of another type is unknown`(number: Int, title: String) throws {
    var expected = Movie(id: .tmdb(number), title: title)
    expected.fetchedAt = now
    #expect(try movie(number) == expected)
  }

  @Test func `empty text and a score of zero are unknown`() throws {
    var expected = Movie(id: .tmdb(102), title: "Empty Fields")
    expected.votes = 0
    expected.fetchedAt = now
    #expect(try movie(102) == expected)
  }

  @Test func `a film with a blank title goes by its original one`() throws {
    #expect(try movie(107).title == "종이 등대")
  }

  @Test func `an impossible date, score or count is not believed`() throws {
    let movie = try movie(108)
    #expect(movie.releaseDate == nil)
    #expect(movie.score == nil)
    #expect(movie.votes == 0)
  }

  @Test func `an average of no votes is no score`() throws {
    #expect(try movie(109).score == nil)
  }

  @Test func `the number of pages is as TMDB gives it, even past those that it serves`() {
    #expect(listing.totalPages == 58_000)
  }

  @Test func `a search that finds nothing has no rows and no pages`() throws {
    let empty = try TMDBFixture.decode("empty-listing", as: TMDBPage<TMDBMovie>.self)
    #expect(empty.items.isEmpty)
    #expect(empty.totalPages == 0)
  }

  @Test func `a keyword with no name drops out`() throws {
    let keywords = try TMDBFixture.decode("keyword-listing", as: TMDBPage<Named>.self)
    #expect(keywords.items == [Named(id: 401, name: "inheritance"), Named(id: 403, name: "sisters")])
  }

  @Test func `streaming services come with no paging, and one with no name drops out`() throws {
    let services = try TMDBFixture.decode("services", as: TMDBPage<TMDBService>.self)
    #expect(services.items.map(\.providerName) == ["Lantern", "Shopfront"])
    #expect(services.totalPages == nil)
  }

  @Test func `a series of films keeps a part with no date, and drops one with no title`() throws {
    let series = try TMDBFixture.decode("collection", as: TMDBSeries.self)
    let films = series.parts.compactMap { part in part.movie(fetchedAt: now)?.film }
    #expect(series.name == "The Orchard Films")
    #expect(films.map(\.label) == ["The Salt Orchard (1994)", "Untitled Orchard Sequel"])
  }
}
