import Foundation
import MovieSwiftCore
import Testing

@testable import TestSupport

/// Answers as Jellyfin, Plex and Kodi do, from one list of films and two to a page.
final class FakeMediaServer: Sendable {
  struct Item: Sendable {
    let tmdbID: Int
    let title: String
    var count = 0
    /// The time of the last play in UTC, as in "2026-03-01 12:00:00".
    var time: String?
    var rating = 0
    var isFavourite = false
    /// The Plex account that played it.
    var account = 1

    static let alien = Item(tmdbID: 348, title: "Alien")
    static let aliens = Item(tmdbID: 679, title: "Aliens")
    static let heat = Item(tmdbID: 949, title: "Heat")

    /// It is at noon unless it says otherwise, so that the day is the same in nearly every time zone.
    func played(_ day: String, at hour: String = "12:00", count: Int = 1) -> Item {
      var item = self
      item.count = count
      item.time = "\(day) \(hour):00"
      return item
    }

    fileprivate var instant: String? { time.map { $0.replacing(" ", with: "T") + "Z" } }
    fileprivate var seconds: Int? { instant.map { Int(try! Date($0, strategy: .iso8601).timeIntervalSince1970) } }
  }

  enum Fault: CaseIterable, Sendable {
    case refusal, loginPage, redirect, cutOff, brokenText, shortPage, repeatedPage
  }

  struct State: Sendable {
    var items: [Item]
    var fault: Fault?
    /// A rebuilt server numbers its films from another start.
    var firstID = 1
  }

  static let secret = "hunter2"
  static let token = "hunter2token"

  let server = LoopbackServer()
  let state: Shared<State>

  var url: String { server.origin + "/media/" }

  var items: [Item] {
    get { state.value.items }
    set { state.change { $0.items = newValue } }
  }

  init(_ items: Item...) {
    state = Shared(State(items: items))
    server.handle { [state] request in Self.reply(to: request, state.value) }
  }

  deinit { server.stop() }

  private static func reply(to request: LoopbackServer.Request, _ state: State) -> LoopbackServer.Reply {
    switch state.fault {
    case .refusal: return .body(Data(secret.utf8), status: 401)
    case .loginPage: return .body(Data("<!DOCTYPE html><html>Sign in</html>".utf8))
    case .redirect: return .body(Data(), status: 302, headers: ["Location": "/elsewhere"])
    case .cutOff: return .half(Data(repeating: 32, count: 100))
    case .brokenText: return .body(Data(#"{"result":"#.utf8))
    default: break
    }
    let body = (try? JSONSerialization.jsonObject(with: request.body)) as? [String: Any] ?? [:]
    let path = request.path.replacing("/media", with: "")
    if path == "/Users/AuthenticateByName" {
      guard body["Pw"] as? String == secret else { return .body(Data(), status: 401) }
      return .json(["AccessToken": token, "User": ["Id": "u1", "Name": "ada"]] as [String: Any])
    }
    let login = request.headers["authorization"] ?? ""
    let isLetIn =
      login.contains("Token=\"\(token)\"") || request.headers["x-plex-token"] == secret
      || login == "Basic " + Data("kodi:\(secret)".utf8).base64EncodedString()
    guard isLetIn else { return .body(Data(), status: 401) }
    switch path {
    case "/jsonrpc": return .json(kodi(body, state))
    case "/Items": return .json(jellyfin(request, state))
    default: return .json(["MediaContainer": plex(path, request, state)])
    }
  }

  private static func page(of rows: [[String: Any]], from start: Int, _ state: State) -> [[String: Any]] {
    if state.fault == .shortPage, start > 0 { return [] }
    return Array(rows.dropFirst(state.fault == .repeatedPage ? 0 : start).prefix(2))
  }

  private static func kodi(_ body: [String: Any], _ state: State) -> [String: Any] {
    let limits = (body["params"] as? [String: Any])?["limits"] as? [String: Any]
    guard let start = limits?["start"] as? Int else { return ["result": "pong"] }
    let rows = zip(state.firstID..., state.items).map { id, item -> [String: Any] in
      [
        "movieid": id, "title": item.title, "uniqueid": ["tmdb": String(item.tmdbID)], "playcount": item.count,
        "lastplayed": item.time ?? "", "userrating": item.rating,
      ]
    }
    let result: [String: Any] = [
      "limits": ["start": start, "total": rows.count], "movies": page(of: rows, from: start, state),
    ]
    return ["result": result]
  }

  private static func jellyfin(_ request: LoopbackServer.Request, _ state: State) -> [String: Any] {
    let start = Int(request.query["startIndex"] ?? "") ?? 0
    let rows = zip(state.firstID..., state.items).map { id, item -> [String: Any] in
      var data: [String: Any] = ["Played": item.count > 0, "IsFavorite": item.isFavourite]
      if let instant = item.instant { data["LastPlayedDate"] = instant }
      return ["Id": String(id), "Name": item.title, "ProviderIds": ["Tmdb": String(item.tmdbID)], "UserData": data]
    }
    return ["Items": page(of: rows, from: start, state), "TotalRecordCount": rows.count, "StartIndex": start]
  }

  private static func plex(_ path: String, _ request: LoopbackServer.Request, _ state: State) -> [String: Any] {
    guard path.hasSuffix("/all") else { return ["Directory": [["key": "1", "type": "movie"]]] }
    let isHistory = path.contains("history")
    let rows = zip(state.firstID..., state.items).compactMap { id, item -> [String: Any]? in
      var row: [String: Any] = ["ratingKey": String(id), "type": "movie", "title": item.title]
      if !isHistory { row["Guid"] = [["id": "tmdb://\(item.tmdbID)"]] }
      guard item.count > 0, let seconds = item.seconds else { return isHistory ? nil : row }
      if isHistory {
        row["historyKey"] = "/history/\(id)"
        row["viewedAt"] = seconds
        row["accountID"] = item.account
      } else if item.account == 1 {
        row["viewCount"] = item.count
        row["lastViewedAt"] = seconds
      }
      return row
    }
    let start = Int(request.headers["x-plex-container-start"] ?? "") ?? 0
    return ["Metadata": page(of: rows, from: start, state), "totalSize": rows.count, "offset": start]
  }
}

extension Sandbox {
  func follow(_ kind: String, at media: FakeMediaServer, _ flags: String...) async {
    let user = kind == "jellyfin" ? ["--user", "ada"] : []
    let words = ["source", "add", kind, media.url, "--secret-stdin"] + user + flags
    let output = await run(words, input: FakeMediaServer.secret + "\n")
    #expect(output.code == 0, "\(output.err)")
  }

  /// Each viewing's title and day, sorted.
  func loggedPlays() throws -> [String] {
    let plays = try state().records.values.flatMap { record in
      record.viewings.map { "\(record.film.title) \($0.date?.description ?? "undated")" }
    }
    return plays.sorted()
  }
}
