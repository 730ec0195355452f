import Foundation
import MovieSwiftCore
import Testing

@testable import TestSupport

struct PublicAPITests {
  let server = FakeTMDB()
  let folder = TemporaryFolder()
  var tmdb: TMDB {
    // The tests run side by side, and a busy machine must not look like a silent server.
    TMDB(baseURL: server.url, credential: try! Credential(FakeTMDB.token), host: .patient)
  }

  @Test func `a film is found, completed and kept`() async throws {
    let found = try #require(try await tmdb.search("Alien", year: 1979).first)
    #expect(found.id == alien.id)
    let movie = try await tmdb.details(of: found.id)
    #expect(movie.directors == ["Ridley Scott"])

    let library = try Library(path: folder.path + "/library.sqlite")
    try library.makeStore().dispatch(.group([.setMovies([movie]), .setNote(movie.film, to: "Cold")], summary: "Noted"))
    #expect(try library.loadState().movies[alien.id]?.directors == movie.directors)
  }

  @Test func `a poster is fetched once`() async throws {
    let movie = try await tmdb.details(of: alien.id)
    let posters = PosterCache(folder: folder.path + "/posters", host: .patient)
    let file = try #require(try await posters.poster(of: movie, from: tmdb))
    #expect(try Data(contentsOf: URL(filePath: file)) == samplePoster)
    var offline = tmdb
    offline.isOffline = true
    #expect(try await PosterCache(folder: folder.path + "/posters").poster(of: movie, from: offline) == file)
    #expect(try await posters.poster(of: Movie(id: .local(1), title: "Ours"), from: tmdb) == nil)
  }

  @Test func `what TMDB can't answer is a problem`() async {
    #expect(throws: Problem.self) { try TMDB(token: "two words", baseURL: server.url) }
    await #expect(throws: Problem.self) { try await tmdb.search(" ") }
    await #expect(throws: Problem.self) { try await tmdb.details(of: .local(1)) }
    await #expect(throws: Problem.self) { try await tmdb.details(of: .tmdb(404_404)) }
  }
}

extension MovieSwiftCore.HTTPHost {
  fileprivate static var patient: MovieSwiftCore.HTTPHost {
    var timing = Timing()
    (timing.firstTimeout, timing.budget) = (.seconds(300), .seconds(600))
    return MovieSwiftCore.HTTPHost(http: CurlSession.shared.send, perSecond: 0, timing: timing)
  }
}
