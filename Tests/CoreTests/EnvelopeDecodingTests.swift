import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct EnvelopeDecodingTests {
  @Test(arguments: [
    ("status-refusal", 34, "Nothing has that id."), ("status-refusal-old", 7, "That key is not known."),
  ])
  func `a refusal gives TMDB's own code and words`(fixture: String, code: Int, message: String) throws {
    let status = try TMDBFixture.decode(fixture, as: TMDBStatus.self)
    #expect(status.statusCode == code)
    #expect(status.statusMessage == message)
  }

  @Test func `the other shape of refusal has errors and no code`() throws {
    let status = try TMDBFixture.decode("status-errors", as: TMDBStatus.self)
    #expect(status.errors == ["That page is too far on."])
    #expect(status.statusCode == nil)
  }

  @Test func `a bare success is a status with no code`() throws {
    #expect(try TMDBFixture.decode("status-success", as: TMDBStatus.self).statusCode == nil)
  }

  @Test func `a refusal is never taken for an empty answer`() {
    let refusal = "status-refusal"
    #expect(throws: DecodingError.self) { try TMDBFixture.decode(refusal, as: TMDBPage<TMDBMovie>.self) }
    #expect(throws: DecodingError.self) { try TMDBFixture.decode(refusal, as: TMDBMoviePage.self) }
    #expect(throws: DecodingError.self) { try TMDBFixture.decode(refusal, as: TMDBPerson.self) }
    #expect(throws: DecodingError.self) { try TMDBFixture.decode(refusal, as: TMDBFound.self) }
    #expect(throws: DecodingError.self) { try TMDBFixture.decode(refusal, as: TMDBSeries.self) }
    #expect(throws: DecodingError.self) { try TMDBFixture.decode(refusal, as: TMDBGenres.self) }
  }

  @Test func `the configuration gives the secure address of images`() throws {
    let configuration = try TMDBFixture.decode("configuration", as: TMDBConfiguration.self)
    #expect(configuration.images.secureBaseUrl == "https://images.example/t/p/")
  }

  @Test func `the list of genres keeps translated and new names`() throws {
    let genres = try TMDBFixture.decode("genres", as: TMDBGenres.self).genres
    #expect(genres == [Named(id: 18, name: "Dráma"), Named(id: 424_242, name: "Pastoral")])
  }

  @Test func `a bad genre does not lose the rest`() throws {
    let body = #"{"genres": [{"id": 1, "name": null}, {"id": 18, "name": "Drama"}]}"#
    #expect(try TMDB.decode(TMDBGenres.self, from: Array(body.utf8)).genres.map(\.id) == [18])
  }

  @Test func `a bad row found by an IMDb id does not lose the rest`() throws {
    let body = #"{"movie_results": [{"id": 1}, null, {"id": 2, "title": "Kept"}]}"#
    #expect(try TMDB.decode(TMDBFound.self, from: Array(body.utf8)).movieResults.map(\.id) == [2])
  }

  @Test func `an IMDb id finds its film, even in an answer that lacks some arrays`() throws {
    let found = try TMDBFixture.decode("find-film", as: TMDBFound.self)
    #expect(found.movieResults.map(\.id) == [101])
    #expect(!found.isTelevision)
  }

  @Test(arguments: [("find-series", true), ("find-season", true), ("find-episode", true), ("find-person", false)])
  func `an IMDb id that is no film's tells whether it is television`(fixture: String, isTelevision: Bool) throws {
    let found = try TMDBFixture.decode(fixture, as: TMDBFound.self)
    #expect(found.movieResults.isEmpty)
    #expect(found.isTelevision == isTelevision)
  }
}
