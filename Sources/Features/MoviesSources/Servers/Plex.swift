import MovieSwiftCore
import Platform

/// Plex's interface. Its history dates each play, but has everyone's, and lacks the films that were only marked as
/// watched. Its libraries have those, with the counts and ratings of the token's own account.
enum Plex: MediaServer {
  typealias Element = PlexContainer.Element

  static let secretName: String = "token"
  static let exampleAddress: String = "http://localhost:32400"
  static let pageEndings: [[Substring]] = [["web"], ["web", "index.html"]]

  private static let pageSize: Int = 500
  private static let historyPath: String = "/status/sessions/history/all?sort=viewedAt:desc"
  /// The server's number for its owner's account.
  private static let owner: String = "1"

  static func headers(for access: ServerAccess, user: String?) -> [String] {
    [
      "X-Plex-Token: " + access.secret, "X-Plex-Client-Identifier: " + access.device, "X-Plex-Product: movies",
      "Accept: application/json",
    ]
  }

  /// Only the owner's token may list the accounts or the history. Any other gets no `userID`.
  static func logIn(with secret: String, over connection: SourceConnection) async throws -> ServerAccess {
    var access = ServerAccess(secret: secret.trimmed)
    guard access.secret.isToken else {
      throw Problem(
        .badInput, "That is no Plex token: a token is one word.", "Copy the X-Plex-Token from an address of Plex's.")
    }
    _ = try container(in: await connection.send(SourceRequest(path: "/library/sections"), as: access), connection)
    let response = try await connection.send(SourceRequest(path: "/accounts"), as: access)
    if [401, 403].contains(response.status) { return access }
    if response.status != 200 || connection.source.user != nil {
      let probe = request(for: historyPath, from: 0, size: 0)
      if [401, 403].contains(try await connection.send(probe, as: access).status) { return access }
    }
    guard let name = connection.source.user else {
      access.userID = owner
      return access
    }
    let account = try container(in: response, connection).elements.first { account in
      account[.name].map { Folding.caseless($0.text) } == Folding.caseless(name) || account[.id]?.text == name
    }
    guard let id = account?[.id]?.count else {
      throw Problem(
        .badInput, "\(connection.source.label) has no account “\(name)”.",
        "Give your name there with --user, or leave it out if you own the server.")
    }
    access.userID = String(id)
    return access
  }

  static func films(over connection: SourceConnection) async throws -> [ServerFilm] {
    let userID = connection.source.access?.userID
    // With the owner's token and another's name, the libraries would give the owner's marks.
    let hasOwnMarks = userID.agrees(with: owner)
    let sections = try container(
      in: await connection.response(to: SourceRequest(path: "/library/sections")), connection)
    var items: [Element] = []
    var watched: Set<String> = []
    for section in sections.elements where section[.type]?.text == "movie" {
      guard let key = section[.key]?.text else { throw connection.unreadable([]) }
      let path = "/library/sections/\(key.percentEncoded())/all?type=1&includeGuids=1"
      let listed = try await listing(path, by: .ratingKey, connection)
      items += listed
      guard hasOwnMarks, listed.contains(where: mayBeMarked) else { continue }
      watched.formUnion(
        try await listing(path + "&unwatched=0", by: .ratingKey, connection).compactMap { $0[.ratingKey]?.text })
    }
    var history: [Element] = []
    if let userID {
      let path = historyPath + "&accountID=" + userID.percentEncoded()
      history = try await listing(path, by: .historyKey, connection).filter { $0[.accountID]?.text == userID }
    }
    return films(items, watched: hasOwnMarks ? watched : nil, history: history)
  }

  /// Joins the user's rows of the history to the libraries' films. `watched` has the keys of the films that the server
  /// lists as watched, and is nil if the films' marks are someone else's.
  static func films(_ items: [Element], watched: Set<String>?, history: [Element]) -> [ServerFilm] {
    var films: [ServerFilm] = []
    var byKey: [String: Int] = [:]
    var byRelease: [[String?]: Int] = [:]
    let release = { (item: Element) in [item[.title]?.text, item[.originallyAvailableAt]?.text] }
    for item in items where (item[.type]?.text).agrees(with: "movie") {
      guard let clue = clue(of: item) else { continue }
      if let key = item[.ratingKey]?.text { byKey[key] = films.count }
      if item[.originallyAvailableAt] != nil { byRelease[release(item)] = films.count }
      films.append(watched.map { film(item, named: clue, watched: $0) } ?? ServerFilm(clue: clue))
    }
    for row in history where row[.type]?.text == "movie" {
      let named = clue(of: row)
      let plays = [Play(at: row[.viewedAt]?.count)].compactMap { $0 }
      // A deleted film's rows lose their key, and a rebuilt library may give an old key to another film.
      let keyed = row[.ratingKey].flatMap { byKey[$0.text] }.flatMap { index in
        named.map { $0.isAnotherFilm(than: films[index].clue) } == true ? nil : index
      }
      if let index = keyed ?? byRelease[release(row)] {
        films[index].isSeen = true
        films[index].plays += plays
      } else if let named {
        films.append(ServerFilm(clue: named, isSeen: true, plays: plays, isOnServer: false))
      }
    }
    return films
  }

  private static func film(_ item: Element, named clue: FilmClue, watched: Set<String>) -> ServerFilm {
    let isMarked = mayBeMarked(item) && watched.contains(item[.ratingKey]?.text ?? "")
    let count = isMarked ? 1 : min(item[.viewCount]?.count ?? 0, 1_000_000)
    let position = item[.viewOffset]?.number ?? 0
    let wasStopped = position > 0 && position < (item[.duration]?.number ?? .infinity) * ServerFilm.finishedShare
    let counter = ServerFilm.Counter(
      count: count, last: Play(at: item[.lastViewedAt]?.count), wasLastStopped: wasStopped)
    return ServerFilm(clue: clue, isSeen: count > 0, counter: counter, rating: item[.userRating]?.rating)
  }

  /// A film with a date but no count was marked as watched, or was stopped at once. Only the server can tell which.
  private static func mayBeMarked(_ item: Element) -> Bool {
    item[.lastViewedAt] != nil && item[.viewCount]?.count ?? 0 == 0 && item[.viewOffset]?.count ?? 0 == 0
  }

  private static func clue(of item: Element) -> FilmClue? {
    // The old agents put the one id that they have in `guid`, as in "com.plexapp.agents.imdb://tt0078748?lang=en".
    let guids = item.guids + [item[.guid]?.text.removingPrefix("com.plexapp.agents.")].compactMap { $0 }
    func id(at services: String...) -> String? {
      let found = guids.flatMap { guid in services.compactMap { guid.removingPrefix($0 + "://") } }
      return found.first.map { id in String(id.prefix { $0 != "?" }) }
    }
    let year = item[.year]?.count ?? item[.originallyAvailableAt]?.text.prefix(4).digits
    var clue = FilmClue(title: item[.title]?.text, year: year, tmdb: id(at: "tmdb", "themoviedb"), imdb: id(at: "imdb"))
    clue?.originalTitle = item[.originalTitle]?.text.nonBlank
    return clue
  }

  private static func listing(_ path: String, by key: Element.Field, _ connection: SourceConnection) async throws
    -> [Element]
  {
    try await connection.listing { start in
      let request = request(for: path, from: start, size: pageSize)
      let page = try container(in: await connection.response(to: request), connection)
      let ids = page.elements.enumerated().map { index, element in
        element[key]?.text ?? "\(index) \(element[.viewedAt]?.text ?? "") \(element[.title]?.text ?? "")"
      }
      return ListingPage(items: page.elements, ids: ids, start: page.offset, size: page.size, total: page.totalSize)
    }
  }

  private static func request(for path: String, from start: Int, size: Int) -> SourceRequest {
    SourceRequest(
      path: path + "&X-Plex-Container-Start=\(start)&X-Plex-Container-Size=\(size)",
      headers: ["X-Plex-Container-Start: \(start)", "X-Plex-Container-Size: \(size)"])
  }

  private static func container(in response: HTTPResponse, _ connection: SourceConnection) throws -> PlexContainer {
    let bytes = try connection.body(of: response)
    guard let container = PlexContainer(bytes) else { throw connection.unreadable(bytes) }
    return container
  }
}

extension FilmClue {
  /// Whether the two differ in both title and year. A film may be renamed, or have its year put right by one.
  fileprivate func isAnotherFilm(than other: FilmClue) -> Bool {
    guard let year, let theirs = other.year else { return false }
    return abs(year - theirs) > 1 && Folding.key(title) != Folding.key(other.title)
  }
}
