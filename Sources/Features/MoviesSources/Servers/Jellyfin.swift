import MovieSwiftCore
import Platform

/// Jellyfin's REST interface. Its count and its date change whenever a film is started, so neither shows a viewing.
enum Jellyfin: MediaServer {
  struct Item: Decodable {
    struct UserData: Decodable {
      private enum CodingKeys: String, CodingKey {
        case isPlayed = "Played"
        case position = "PlaybackPositionTicks"
        case lastStarted = "LastPlayedDate"
        case isFavourite = "IsFavorite"
        case rating = "Rating"
      }

      let isPlayed: Bool?, isFavourite: Bool?
      let position: Double?
      let lastStarted: String?
      let rating: Scalar?
    }

    private enum CodingKeys: String, CodingKey {
      case id = "Id"
      case name = "Name"
      case type = "Type"
      case location = "LocationType"
      case year = "ProductionYear"
      case length = "RunTimeTicks"
      case providerIDs = "ProviderIds"
      case userData = "UserData"
    }

    let id: String
    let name: String?, type: String?, location: String?
    let year: Int?, length: Int?
    let providerIDs: [String: Scalar]?
    let userData: UserData?
  }

  private struct Listing: Decodable {
    private enum CodingKeys: String, CodingKey {
      case items = "Items"
      case start = "StartIndex"
      case total = "TotalRecordCount"
    }

    let items: [Item]
    let start: Int?, total: Int?
  }

  private struct User: Decodable {
    private enum CodingKeys: String, CodingKey {
      case id = "Id"
      case name = "Name"
    }

    let id: String
    let name: String?

    func isCalled(_ typed: String) -> Bool {
      name.map(Folding.caseless) == Folding.caseless(typed)
        || Jellyfin.id(in: typed).map { $0 == Jellyfin.id(in: id) } == true
    }
  }

  private struct Login: Decodable {
    private enum CodingKeys: String, CodingKey {
      case token = "AccessToken"
      case user = "User"
    }

    let token: String
    let user: User
  }

  static let secretName: String = "password or API key"
  static let exampleAddress: String = "http://localhost:8096"
  static let pageEndings: [[Substring]] = [["web"], ["web", "index.html"]]

  private static let pageSize: Int = 500
  private static let ticksPerSecond: Int = 10_000_000
  private static let usualSeconds: Int = 2 * 3_600

  static func headers(for access: ServerAccess, user: String?) -> [String] {
    let token = access.secret.isEmpty ? "" : "Token=\"\(access.secret)\", "
    let client = "Client=\"movies\", Device=\"movies\", DeviceId=\"\(access.device)\", Version=\"\(About.version)\""
    return ["Authorization: MediaBrowser " + token + client, "Accept: application/json"]
  }

  /// The secret may be a password or a key. Jellyfin locks a user out after a few wrong passwords, so what has the form
  /// of a key is first tried as one. A password is exchanged for a token, and is not kept.
  static func logIn(with secret: String, over connection: SourceConnection) async throws -> ServerAccess {
    let ways = id(in: secret) == nil ? [accessByPassword, accessByKey] : [accessByKey, accessByPassword]
    for way in ways {
      if let access = try await way(secret, connection) { return access }
    }
    throw connection.refusal
  }

  static func films(over connection: SourceConnection) async throws -> [ServerFilm] {
    var userID = connection.source.access?.userID ?? ""
    let items = try await connection.listing { start in
      var response = try await connection.response(to: request(forFilmsOf: userID, from: start))
      // A server that was rebuilt may still take the key, but has a new id for the user.
      if start == 0, [400, 404].contains(response.status), let access = connection.source.access,
        let current = try await accessByKey(access.secret, connection)?.userID, current != userID
      {
        userID = current
        response = try await connection.response(to: request(forFilmsOf: userID, from: start))
      }
      let listing: Listing = try connection.decode(response)
      return ListingPage(items: listing.items, ids: listing.items.map(\.id), start: listing.start, total: listing.total)
    }
    guard items.isEmpty || items.contains(where: { $0.userData != nil }) else {
      throw Problem(
        .unavailable, "\(connection.source.label) does not say what you have played.", "Add it again with your --user.")
    }
    return items.compactMap(film)
  }

  static func film(_ item: Item) -> ServerFilm? {
    let id = { (provider: String) in item.providerIDs?.first { $0.key.lowercased() == provider }?.value.text }
    guard item.type.agrees(with: "Movie"),
      let clue = FilmClue(title: item.name, year: item.year, tmdb: id("tmdb"), imdb: id("imdb"))
    else { return nil }
    var film = ServerFilm(clue: clue, isOnServer: item.location != "Virtual")
    guard let data = item.userData else { return film }
    film.isSeen = data.isPlayed == true
    film.rating = data.rating?.rating
    film.isFavourite = data.isFavourite == true
    // A position shows that the last start was of a rewatch that is not over.
    if film.isSeen, data.position ?? 0 == 0 {
      let seconds = item.length.map { $0 / ticksPerSecond } ?? usualSeconds
      film.plays = [Play(at: data.lastStarted.flatMap(Play.time), remaining: seconds)].compactMap { $0 }
    }
    return film
  }

  private static func request(forFilmsOf userID: String, from start: Int) -> SourceRequest {
    SourceRequest(
      path: "/Items?userId=\(userID.percentEncoded())&recursive=true&includeItemTypes=Movie&fields=ProviderIds"
        + "&collapseBoxSetItems=false&enableImages=false&startIndex=\(start)&limit=\(pageSize)")
  }

  /// Returns nil if the server refuses the password.
  private static func accessByPassword(_ password: String, _ connection: SourceConnection) async throws -> ServerAccess?
  {
    guard let user = connection.source.user else { return nil }
    var access = ServerAccess(secret: "")
    let body = JSON.object(["Username": user, "Pw": password]).text
    let response = try await connection.send(SourceRequest(path: "/Users/AuthenticateByName", body: body), as: access)
    if [401, 403].contains(response.status) { return nil }
    let login: Login = try connection.decode(response)
    guard login.token.isToken else { throw connection.unreadable([]) }
    access.secret = login.token
    access.userID = login.user.id
    return access
  }

  /// Takes an API key, which has no user, or a user's own token. Returns nil if the server refuses it.
  private static func accessByKey(_ key: String, _ connection: SourceConnection) async throws -> ServerAccess? {
    guard key.trimmed.isToken else { return nil }
    var access = ServerAccess(secret: key.trimmed)
    let name = connection.source.user
    let own = try await connection.send(SourceRequest(path: "/Users/Me"), as: access)
    if [401, 403].contains(own.status) { return nil }
    if own.status != 400 {
      let user: User = try connection.decode(own)
      access.userID = name.map(user.isCalled) == false ? nil : user.id
    }
    guard access.userID == nil else { return access }

    let response = try await connection.send(SourceRequest(path: "/Users"), as: access)
    if response.status != 200, let id = name.flatMap(id) {
      access.userID = id
      return access
    }
    let users = (try connection.decode(response) as [User]).filter { user in name.map(user.isCalled) ?? true }
    guard users.count == 1 else {
      let cause = name.map { "has no user “\($0)”" } ?? "has several users, and an API key does not say which you are"
      throw Problem(.badInput, "\(connection.source.label) \(cause).", "Give your name there with --user.")
    }
    access.userID = users[0].id
    return access
  }

  /// Returns the text as Jellyfin writes its ids and keys, or nil if it has another form.
  private static func id(in text: String) -> String? {
    let digits = text.trimmed.lowercased().filter { $0 != "-" }
    return digits.utf8.count == 32 && digits.utf8.allSatisfy(\.isLowercaseHexDigit) ? digits : nil
  }
}
