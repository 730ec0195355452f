import MovieSwiftCore
import Platform

/// Kodi's JSON-RPC interface. It counts the plays that were finished, and dates the last one that was stopped at all.
enum Kodi: MediaServer {
  struct Item: Decodable {
    struct Resume: Decodable { let position: Double?, total: Double? }

    let movieid: Int
    let playcount: Int
    let title: String?, label: String?, originaltitle: String?
    let year: Int?
    let uniqueid: [String: Scalar]?
    let imdbnumber: Scalar?
    let lastplayed: String?
    let userrating: Scalar?
    let resume: Resume?
  }

  private struct Listing: Decodable {
    struct Limits: Decodable { let start: Int?, total: Int }

    let limits: Limits
    let movies: [Item]?
  }

  private struct Answer<Value: Decodable>: Decodable {
    struct Failure: Decodable { let code: Int }

    let result: Value?
    let error: Failure?
  }

  static let secretName: String = "password"
  static let exampleAddress: String = "http://localhost:8080"
  static let pageEndings: [[Substring]] = [["jsonrpc"]]

  private static let pageSize: Int = 1_000
  /// One property that a release of Kodi lacks fails the whole call, so only long-standing ones are asked for.
  private static let properties: [String] = [
    "title", "originaltitle", "year", "uniqueid", "imdbnumber", "playcount", "lastplayed", "userrating", "resume",
  ]

  static func headers(for access: ServerAccess, user: String?) -> [String] {
    guard user != nil || !access.secret.isEmpty else { return [] }
    return ["Authorization: Basic " + Data("\(user ?? "kodi"):\(access.secret)".utf8).base64EncodedString()]
  }

  static func logIn(with secret: String, over connection: SourceConnection) async throws -> ServerAccess {
    let access = ServerAccess(secret: secret)
    let response = try await connection.send(request("JSONRPC.Ping", .object([:])), as: access)
    // Even an error of JSON-RPC shows that the address and the password are right.
    let answer: Answer<Scalar> = try connection.decode(response)
    guard answer.result != nil || answer.error != nil else { throw connection.unreadable(response.body) }
    return access
  }

  static func films(over connection: SourceConnection) async throws -> [ServerFilm] {
    let items = try await connection.listing { start in
      let limits = JSON.object(["start": start, "end": start + pageSize])
      let response = try await connection.response(
        to: request("VideoLibrary.GetMovies", .object(["properties": properties, "limits": limits])))
      let answer: Answer<Listing> = try connection.decode(response)
      if let error = answer.error {
        throw Problem(
          .unavailable, "\(connection.source.label) would not list its films, and gave error \(error.code).",
          "Check that it is Kodi 17 or later, and try again.")
      }
      guard let listing = answer.result else { throw connection.unreadable(response.body) }
      let items = listing.movies ?? []
      return ListingPage(
        items: items, ids: items.map { String($0.movieid) }, start: listing.limits.start,
        total: listing.limits.total)
    }
    return items.compactMap(film)
  }

  static func film(_ item: Item) -> ServerFilm? {
    let ids = item.uniqueid ?? [:]
    // An id of no named source is trusted only if it has IMDb's form, since a bare number could be anyone's.
    let imdb = [ids["imdb"], ids["unknown"], item.imdbnumber].compactMap { $0.flatMap { FilmName.imdbID($0.text) } }
    let title = item.title?.nonBlank ?? item.label
    guard var clue = FilmClue(title: title, year: item.year, tmdb: ids["tmdb"]?.text, imdb: imdb.first) else {
      return nil
    }
    clue.originalTitle = item.originaltitle?.nonBlank.flatMap { $0 == clue.title ? nil : $0 }

    let count = item.playcount.clamped(to: 0...1_000_000)
    let position = item.resume?.position ?? 0
    let wasStopped = position > 0 && position < (item.resume?.total ?? 0) * ServerFilm.finishedShare
    let last = item.lastplayed.flatMap(Play.init(onWallClock:))
    return ServerFilm(
      clue: clue, isSeen: count > 0, counter: ServerFilm.Counter(count: count, last: last, wasLastStopped: wasStopped),
      rating: item.userrating?.rating)
  }

  private static func request(_ method: String, _ parameters: JSON) -> SourceRequest {
    SourceRequest(
      path: "/jsonrpc", body: JSON.object(["jsonrpc": "2.0", "id": 1, "method": method, "params": parameters]).text)
  }
}
