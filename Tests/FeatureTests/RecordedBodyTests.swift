import Foundation
import Testing

@testable import AccountSync
@testable import MovieSwiftCore
@testable import TestSupport

@Suite(.needsReferenceData)
struct RecordedBodyTests {
  @Test func `every recorded body of a route that we use decodes, with no row lost`() throws {
    var decoded = 0
    for line in try Reference.text("tmdb/recorded/INDEX.tsv").split(separator: "\n").dropFirst() {
      let fields = line.components(separatedBy: "\t")
      let bytes = [UInt8](try Data(contentsOf: URL(filePath: Reference.path("tmdb/recorded/" + fields[0]))))
      let raw = try JSONSerialization.jsonObject(with: Data(bytes)) as? [String: Any] ?? [:]
      let count = { (rows: Any?) in (rows as? [Any])?.count ?? 0 }
      func decode<Body: Decodable>(_ type: Body.Type) throws -> Body { try TMDB.decode(type, from: bytes) }
      let path = fields[1].prefix { $0 != "?" }.replacing("GET /3/", with: "").replacing(/(tt|nm)?\d+/, with: "N")
      let name = Comment(rawValue: fields[0])
      switch path {
      case _ where fields[0].contains("error_"):
        let status = try decode(TMDBStatus.self)
        #expect(status.statusMessage != nil || status.errors != nil, name)
      case "movie/N", "movie/latest":
        let page = try decode(TMDBMoviePage.self)
        #expect(page.movie(fetchedAt: .now, language: "en")?.title == raw["title"] as? String, name)
        #expect(page.extras.cast.count == count((raw["credits"] as? [String: Any])?["cast"]), name)
      case "search/movie", "discover/movie", "trending/movie/week", "movie/popular", "movie/top_rated",
        "movie/upcoming",
        "movie/now_playing", "movie/N/similar", "movie/N/recommendations":
        #expect(
          try decode(TMDBPage<TMDBMovie>.self).items.compactMap { $0.movie(fetchedAt: .now) }.count
            == count(raw["results"]), name)
      case "movie/N/credits", "movie/N/reviews", "movie/N/videos", "movie/N/images", "movie/N/watch/providers",
        "movie/N/keywords",
        "movie/N/release_dates", "movie/N/alternative_titles":
        // A part is recorded on its own, and is read as appended to a film.
        let film = try JSONSerialization.data(withJSONObject: ["id": 1, "title": "A", String(path.dropFirst(8)): raw])
        let page = try TMDB.decode(TMDBMoviePage.self, from: Array(film))
        let hasRows = raw.values.contains { count($0) > 0 || ($0 as? [String: Any])?.isEmpty == false }
        var bare = MovieDetails()
        bare.making = Production()
        let details = page.movie(fetchedAt: .now, language: "en")?.details
        // A part that is there but empty is marked as known, which is no row.
        var extras = page.extras
        extras.areOffersKnown = nil
        extras.releases = extras.releases?.nonEmpty
        #expect(hasRows == (extras != MovieExtras() || details != bare), name)
      case "search/person", "person/popular":
        #expect(try decode(TMDBPage<TMDBPerson>.self).items.count == count(raw["results"]), name)
      case "search/keyword": #expect(try decode(TMDBPage<Named>.self).items.count == count(raw["results"]), name)
      case "person/N":
        #expect(try decode(TMDBPerson.self).page(fetchedAt: .now).movies.isEmpty == (raw["movie_credits"] == nil), name)
      case "collection/N": #expect(try decode(TMDBSeries.self).parts.count == count(raw["parts"]), name)
      case "account": #expect(try decode(Account.Identity.self).id == raw["id"] as? Int, name)
      case "account/{account_id}/lists", "account/{account_id}/watchlist/movies",
        "account/{account_id}/favorite/movies", "account/{account_id}/rated/movies", "list/{list_id}":
        let page = try decode(Account.Page.self)
        #expect(page.rows.count == count(raw["results"] ?? raw["items"]) && page.total != nil, name)
      case "find/N": #expect(try decode(TMDBFound.self).movieResults.count == count(raw["movie_results"]), name)
      case "configuration": #expect(try decode(TMDBConfiguration.self).images.secureBaseUrl.hasPrefix("https://"), name)
      case "genre/movie/list":
        #expect(try Set(decode(TMDBGenres.self).genres.map(\.id)) == Set(Genres.names.keys), name)
      default: continue
      }
      decoded += 1
    }
    #expect(decoded > 150)
  }
}
