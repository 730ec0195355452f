import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct MovieDecodingTests {
  let now = Date(timeIntervalSince1970: 1_000)
  let movie: Movie
  let extras: MovieExtras

  init() throws {
    let page = try TMDBFixture.decode("movie-whole", as: TMDBMoviePage.self)
    let decoded = page.movie(fetchedAt: now, language: "hu")
    movie = try #require(decoded)
    extras = page.extras
  }

  @Test func `a film's page adds its IMDb id, runtime, tagline and series`() {
    #expect(movie.film == Film(id: .tmdb(101), title: "The Salt Orchard", year: 1994, imdbID: "tt9000101"))
    #expect(movie.runtime == 104)
    #expect(movie.details?.tagline == "Nothing grows here.")
    #expect(movie.details?.series == Named(id: 301, name: "The Orchard Films"))
  }

  @Test func `the details remember the language that they were asked for in`() {
    #expect(movie.details?.textLanguage == "hu")
  }

  @Test func `a known genre keeps its English name, and a new one takes TMDB's`() {
    #expect(movie.genres == ["Drama", "Pastoral"])
  }

  @Test func `directors and actors are named once each`() {
    #expect(movie.directors == ["Ines Varga", "Oda Brun"])
    #expect(movie.details?.cast == ["Tom Okafor", "Mira Lind"])
  }

  @Test func `its countries, studios and crew are kept, without the rows that can't be read`() {
    let expected = Production(
      countries: ["HU", "FR"], studios: ["Salt Works"], writers: ["Ines Varga"], cinematographers: ["Pal Reti"],
      directorGenders: [])
    #expect(movie.details?.making == expected)
  }

  @Test func `the full credits keep every role, and a blank one is unknown`() {
    #expect(extras.cast.map(\.person) == [202, 202, 203])
    #expect(extras.cast.map(\.role) == ["The Surveyor", "His Twin", nil])
    #expect(extras.crew.map(\.role) == ["Director", "Writer", "Director of Photography", "Director", "Director"])
  }

  @Test func `keywords and other titles lose their bad and repeated rows`() {
    #expect(movie.details?.keywords == ["inheritance", "sisters"])
    #expect(movie.details?.otherTitles == ["Salt Garden", "Der Salzgarten"])
  }

  @Test func `a region's certificate is the first that any of its releases has`() {
    #expect(movie.details?.certificates == ["GB": "15", "US": "R"])
  }

  @Test func `a film streams only where it need not be rented or bought`() {
    #expect(movie.details?.streaming == ["GB": ["Lantern", "Freeview Plus"]])
  }

  @Test func `offers go from streaming to buying, and a region with none is left out`() {
    let inBritain = [
      MovieExtras.Offer(kind: "stream", services: ["Lantern"]),
      MovieExtras.Offer(kind: "ads", services: ["Freeview Plus", "Lantern"]),
      MovieExtras.Offer(kind: "buy", services: ["Shopfront"]),
    ]
    #expect(extras.offers == ["GB": inBritain, "US": [MovieExtras.Offer(kind: "rent", services: ["Shopfront"])]])
  }

  @Test func `trailers come first, and a video with no known address drops out`() {
    let expected = [
      MovieExtras.Video(name: "First trailer", kind: "Trailer", address: "https://www.youtube.com/watch?v=salt%261"),
      MovieExtras.Video(name: "On the set", kind: "Featurette", address: "https://vimeo.com/7001"),
    ]
    #expect(extras.videos == expected)
  }

  @Test func `posters come before backdrops, and an image needs a path but no size`() {
    let expected = [
      MovieExtras.Image(kind: "poster", path: "/orchard.jpg", width: 1000, height: 1500),
      MovieExtras.Image(kind: "backdrop", path: "/field.jpg", width: nil, height: nil),
    ]
    #expect(extras.images == expected)
  }

  @Test func `a review becomes plain text, and needs only its author and its words`() {
    let expected = [
      MovieExtras.Review(
        author: "quince", date: CalendarDate("2021-06-09"), score: 8, text: "Slow but worth it.\nSalt & all.",
        address: "https://reviews.example/5f00aa"),
      MovieExtras.Review(author: "medlar", date: nil, score: nil, text: "Too long.", address: nil),
    ]
    #expect(extras.reviews == expected)
  }

  @Test func `the English overview stands in only for one that is not translated`() throws {
    let untranslated = try TMDBFixture.decode("movie-untranslated", as: TMDBMoviePage.self)
    #expect(untranslated.movie(fetchedAt: now, language: "de")?.overview == "Two sisters.\nOne orchard.")
    #expect(movie.overview == "Two sisters inherit a dead orchard.\nIt blooms.")
  }

  @Test(arguments: [("ko", "", "In English"), ("de", "", "Original"), ("ko", "Original", "Original")])
  func `the English title stands in only for one that is not translated`(
    filmLanguage: String, german: String, shown: String
  ) throws {
    let body = """
      {"id": 1, "title": "Original", "original_title": "Original", "original_language": "\(filmLanguage)",
       "translations": {"translations": [
         {"iso_639_1": "de", "data": {"title": "\(german)"}},
         {"iso_639_1": "en", "iso_3166_1": "GB", "data": {"title": "In Britain"}},
         {"iso_639_1": "en", "iso_3166_1": "US", "data": {"title": "In English"}}]}}
      """
    let movie = try TMDB.decode(TMDBMoviePage.self, from: Array(body.utf8)).movie(fetchedAt: now, language: "de-AT")
    #expect(movie?.title == shown)
    #expect(movie?.englishTitle == "In English")
  }

  @Test func `a bad region or service does not lose the other offers`() throws {
    let body = """
      {"id": 1, "title": "A", "watch/providers": {"results": {
        "DE": null, "FR": [], "US": {"link": "x", "flatrate": [{}, {"provider_name": "MUBI"}]}}}}
      """
    let movie = try TMDB.decode(TMDBMoviePage.self, from: Array(body.utf8)).movie(fetchedAt: now, language: "en")
    #expect(movie?.details?.streaming == ["US": ["MUBI"]])
  }

  @Test(arguments: ["movie-unknowns", "movie-nulls", "movie-mistyped", "movie-bare"])
  func `a page whose parts are empty, null, mistyped or missing still gives its film`(fixture: String) throws {
    let page = try TMDBFixture.decode(fixture, as: TMDBMoviePage.self)
    var expected = Movie(id: .tmdb(102), title: "Empty Fields")
    expected.details = MovieDetails()
    expected.details?.making = Production(directorGenders: [])
    expected.fetchedAt = now
    #expect(page.movie(fetchedAt: now, language: "en") == expected)
    var extras = MovieExtras()
    // Only this page says, in good form, that there are no offers.
    if fixture == "movie-unknowns" { extras.areOffersKnown = true }
    #expect(page.extras == extras)
  }

  @Test func `a page gives each region's releases that have a day`() throws {
    let releases = try TMDBFixture.decode("movie-whole", as: TMDBMoviePage.self).extras.releases
    let expected = [
      MovieExtras.Release(.premiere, on: try #require(CalendarDate("1994-02-11"))),
      MovieExtras.Release(.theatrical, on: try #require(CalendarDate("1994-03-18"))),
    ]
    #expect(releases == ["GB": expected, "FR": [], "US": []])
  }
}
