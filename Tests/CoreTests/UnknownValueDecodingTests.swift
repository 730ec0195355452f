import Foundation
import Testing

@testable import MovieSwiftCore

struct UnknownValueDecodingTests {
  @Test func `empty, zero and null are unknown, and the rest of the page is kept`() throws {
    let body = """
      {"results": [{"id": 1, "title": "Bare", "release_date": "", "poster_path": null, "vote_count": 0, "vote_average": 0,
        "overview": "", "popularity": "high"}, {"title": "No id"}, null, {"id": 2, "title": "Next"}]}
      """
    let movies = try TMDB.decode(TMDBPage<TMDBMovie>.self, from: Array(body.utf8)).items.compactMap {
      $0.movie(fetchedAt: .now)
    }
    #expect(movies.map(\.title) == ["Bare", "Next"])
    #expect(movies[0].releaseDate == nil)
    #expect(movies[0].posterPath == nil)
    #expect(movies[0].score == nil)
    #expect(movies[0].overview == nil)
    for runtime in ["0", "null"] {
      let page = try TMDB.decode(
        TMDBMoviePage.self, from: Array(#"{"id": 1, "title": "A", "runtime": \#(runtime)}"#.utf8))
      #expect(try #require(page.movie(fetchedAt: .now, language: "en")).runtime == nil)
    }
  }
}
