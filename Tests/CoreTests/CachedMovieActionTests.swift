import Foundation
import MovieSwiftCore
import Testing

@testable import TestSupport

struct CachedMovieActionTests {
  /// Alien as a listing gives it.
  let row: Movie
  /// Alien as its own page gives it, some time earlier.
  let page: Movie

  init() {
    var row = Movie(alien)
    row.score = 8.2
    row.votes = 200
    row.popularity = 50
    self.row = row

    var page = Movie(alien)
    page.score = 8
    page.votes = 100
    page.runtime = 117
    page.imdbID = "tt0078748"
    page.details = MovieDetails()
    self.page = page
  }

  @Test func `caching films adds nothing to the collection`() throws {
    let state = try MoviesState().after(.setMovies([row, Movie(aliens)]))
    #expect(state.movies == [alien.id: row, aliens.id: Movie(aliens)])
    #expect(state.records.isEmpty)
  }

  @Test func `a film's page replaces a listing's row`() throws {
    #expect(try MoviesState().after(.setMovies([row]), .setMovies([page])).movies[alien.id] == page)
  }

  @Test func `a listing's row renews only the figures of a film's page`() throws {
    var renewed = page
    renewed.score = 8.2
    renewed.votes = 200
    renewed.popularity = 50
    #expect(try MoviesState().after(.setMovies([page]), .setMovies([row])).movies[alien.id] == renewed)
  }

  @Test func `a record known only by its id gains its title, year and IMDb id`() throws {
    let bare = Film(id: alien.id, title: "tmdb:348")
    let state = try MoviesState().after(.setNote(bare, to: "Imported"), .setMovies([page]))
    #expect(state.records[alien.id]?.film == page.film)
  }

  @Test func `a record keeps the title, year and IMDb id that it has`() throws {
    let own = Film(id: alien.id, title: "Star Beast", year: 1978, imdbID: "tt0000001")
    let state = try MoviesState().after(.setNote(own, to: "Imported"), .setMovies([page]))
    #expect(state.records[alien.id]?.film == own)
  }

  @Test func `a film that TMDB has dropped keeps what was cached of it`() throws {
    var gone = page
    gone.isGone = true
    #expect(try MoviesState().after(.setMovies([page]), .markGone(row)).movies[alien.id] == gone)
  }

  @Test func `a dropped film that was never cached is cached as gone, and keeps its record`() throws {
    let before = try MoviesState().after(.rate(alien, Rating(stars: 5), on: someDay))
    let state = try before.after(.markGone(row))
    #expect(state.movies[alien.id]?.isGone == true)
    #expect(state.records == before.records)
  }

  @Test func `a dropped film whose page comes back is no longer gone`() throws {
    #expect(try MoviesState().after(.markGone(page), .setMovies([page])).movies[alien.id]?.isGone == false)
  }
}
