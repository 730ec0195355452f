import Foundation
import MovieSwiftCore
import Synchronization

/// A film for the fake TMDB. Ids, titles and years are facts; all else is made up.
struct FakeFilm: Sendable {
  let id: Int
  var title: String
  var date: String
  var votes = 1000
  var director = "Some Director"
  var original: String?
  var genre = 18
  var runtime = 100
  var others: [String] = []
  /// Its title in German, where it has one.
  var german: String?
  var countries: [String] = []
  var studios: [String] = []
  /// Names by job, besides the director.
  var crew: [String: String] = [:]
  var overview: String?
  /// The services that stream it, by region. With none given, it has one service in the US.
  var offers: [String: [String]]?
  /// Its release days by region, and then by TMDB's type of release.
  var releases: [String: [Int: String]] = [:]

  var imdbID: String { "tt" + String(9_000_000 + id) }

  func row(_ query: [String: String]) -> [String: Any] {
    [
      "id": id, "title": query["language"] == nil ? title : german ?? original ?? title,
      "original_title": original ?? title, "original_language": original == nil ? "en" : "ja",
      "release_date": query["region"] == nil ? date : "2024-04-26", "genre_ids": [genre], "poster_path": "/p\(id).jpg",
      "overview": query["language"] == nil ? overview ?? "The story of \(title)." : "", "vote_count": votes,
      "vote_average": Double(50 + id % 40) / 10, "popularity": Double(votes) / 10,
    ]
  }

  func reviews(_ query: [String: String]) -> [[String: Any]] {
    guard query["language"] == nil else { return german == nil ? [] : [["author": "Leser", "content": "Gut."]] }
    return [["author": "reader", "content": "So **good** &amp; <em>tense</em>.\r\n\r\nSee _it_."]]
  }

  func page(_ query: [String: String]) -> [String: Any] {
    let showsImages = query["language"] == nil || query["include_image_language"]?.contains("null") == true
    let jobs = [("Director", director)] + crew.sorted(by: <).map { ($0.key, $0.value) }
    let credits: [[String: Any]] = jobs.map { job, name in ["id": FakeTMDB.id(of: name), "name": name, "job": job] }
    return row(query).merging([
      "production_countries": countries.map { ["iso_3166_1": $0] },
      "production_companies": studios.map { ["name": $0] },
      "imdb_id": imdbID, "runtime": runtime, "tagline": "A tagline.", "genres": [["id": genre, "name": "Translated"]],
      "belongs_to_collection": title.hasPrefix("Alien") ? ["id": 8091, "name": "Alien Collection"] : NSNull(),
      "credits": [
        "cast": [["id": 1, "name": "Ann Actor", "character": "The Lead"]],
        "crew": credits,
      ],
      "keywords": ["keywords": [["id": 7, "name": genre == 27 ? "monster" : "city life"]]],
      "alternative_titles": ["titles": others.map { ["title": $0] }],
      "release_dates": ["results": releaseRows],
      "videos": ["results": [["name": "Trailer", "key": "k\(id)", "site": "YouTube", "type": "Trailer"]]],
      "images": ["posters": showsImages ? [["file_path": "/p\(id).jpg", "width": 500, "height": 750]] : []],
      "reviews": ["results": reviews(query)],
      "translations": [
        "translations": [
          ["iso_639_1": "de", "data": ["title": german ?? ""]],
          ["iso_639_1": "en", "data": ["title": original == nil ? "" : title, "overview": "The story of \(title)."]],
        ]
      ],
      "watch/providers": ["results": offerRows],
    ]) { $1 }
  }

  private var releaseRows: [[String: Any]] {
    guard !releases.isEmpty else {
      return [["iso_3166_1": "US", "release_dates": [["certification": ""], ["certification": "R"]]]]
    }
    return releases.map { region, days -> [String: Any] in
      let rows = days.map { type, day -> [String: Any] in ["type": type, "release_date": day + "T00:00:00.000Z"] }
      return ["iso_3166_1": region, "release_dates": rows]
    }
  }

  private var offerRows: [String: [String: Any]] {
    (offers ?? ["US": [id % 2 == 0 ? "Netflix" : "MUBI"]]).mapValues { services -> [String: Any] in
      ["link": "x", "flatrate": services.map { ["provider_name": $0] }]
    }
  }

  static let shelf = [
    FakeFilm(
      id: 348, title: "Alien", date: "1979-05-25", votes: 15000, director: "Ridley Scott", genre: 27, runtime: 117),
    FakeFilm(
      id: 679, title: "Aliens", date: "1986-07-18", votes: 9000, director: "James Cameron", genre: 28, runtime: 137),
    FakeFilm(id: 900_001, title: "Alien", date: "2017-01-01", votes: 3),
    FakeFilm(id: 900_002, title: "Alien Orchard", date: "", votes: 0, runtime: 0),
    FakeFilm(id: 11906, title: "Suspiria", date: "1977-02-01", votes: 2800, director: "Dario Argento", genre: 27),
    FakeFilm(id: 361_292, title: "Suspiria", date: "2018-10-26", votes: 2500, director: "Luca Guadagnino", genre: 27),
    FakeFilm(id: 10992, title: "Cats & Dogs", date: "2001-07-04", genre: 35, runtime: 87),
    FakeFilm(
      id: 129, title: "Spirited Away", date: "2001-07-20", director: "Hayao Miyazaki", original: "千と千尋の神隠し", genre: 16),
    FakeFilm(id: 194, title: "Amélie", date: "2001-04-25", genre: 35),
    FakeFilm(id: 530_915, title: "1917", date: "2019-12-25", genre: 10752),
    FakeFilm(
      id: 949, title: "Heat", date: "1995-12-15", votes: 7000, director: "Michael Mann", genre: 80, runtime: 170),
    FakeFilm(id: 694, title: "The Shining", date: "1980-05-23", director: "Stanley Kubrick", genre: 27, runtime: 144),
    FakeFilm(
      id: 975, title: "Paths of Glory", date: "1957-10-25", director: "Stanley Kubrick", genre: 10752, runtime: 88),
    FakeFilm(id: 3175, title: "Barry Lyndon", date: "1975-12-18", director: "Stanley Kubrick", runtime: 185),
    FakeFilm(id: 10681, title: "WALL·E", date: "2008-06-22", genre: 16),
    FakeFilm(id: 9270, title: "Brick", date: "2006-03-31"),
    FakeFilm(id: 264_660, title: "Ex Machina", date: "2015-01-21"),
    FakeFilm(id: 15849, title: "The Mummy", date: "1932-12-22", votes: 600),
    FakeFilm(id: 564, title: "The Mummy", date: "1999-04-16", votes: 9000),
    FakeFilm(id: 557, title: "Spider-Man", date: "2002-05-01"),
    FakeFilm(id: 161, title: "Ocean's Eleven", date: "2001-12-07"),
    FakeFilm(id: 422, title: "8½", date: "1963-02-14"),
    FakeFilm(id: 238, title: "The Godfather", date: "1972-03-14"),
    FakeFilm(id: 900_003, title: "C++ #1? Yes", date: "2020-01-01"),
  ]
}

/// As much of TMDB as the tests need, on loopback.
final class FakeTMDB: Sendable {
  typealias Request = LoopbackServer.Request
  typealias Reply = LoopbackServer.Reply

  static let token = "eyJ.fake.token"
  static let key = "0123456789abcdef0123456789abcdef"

  let server = LoopbackServer()
  let films = Mutex(FakeFilm.shelf)
  private let trouble = Mutex<@Sendable (Request) -> Reply?>({ _ in nil })

  var url: String { server.origin + "/3" }
  var apiRequests: [Request] { server.requests.filter { $0.path.hasPrefix("/3/") } }
  var pictureRequests: [Request] { server.requests.filter { $0.path.hasPrefix("/t/") } }

  init() {
    server.handle { [weak self] request in self?.trouble.withLock { $0 }(request) ?? self?.answer(request) ?? .hangUp }
  }

  deinit { server.stop() }

  /// Answers in TMDB's place, wherever `reply` gives something.
  func intercept(_ reply: @escaping @Sendable (Request) -> Reply?) { trouble.withLock { $0 = reply } }

  static func id(of name: String) -> Int { name.utf8.reduce(0) { ($0 * 31 + Int($1)) % 100_000 } }

  static func refusal(_ status: Int, _ code: Int) -> Reply {
    .json(["success": false, "status_code": code, "status_message": "Refused."], status: status)
  }

  static func page(_ rows: [[String: Any]], _ query: [String: String], key: String = "results") -> Reply {
    let start = (Int(query["page"] ?? "1")! - 1) * 20
    return .json([
      key: Array(rows.dropFirst(start).prefix(20)), "total_pages": (rows.count + 19) / 20, "total_results": rows.count,
    ])
  }

  func answer(_ request: Request) -> Reply {
    let (query, films) = (request.query, films.withLock { $0 })
    if request.path.hasPrefix("/t/") { return .body(samplePoster) }
    guard query["api_key"] == Self.key || request.headers["authorization"] == "Bearer " + Self.token else {
      return Self.refusal(401, 7)
    }
    let path = request.path.split(separator: "/").dropFirst().map(String.init)
    let rows = { (films: [FakeFilm]) in films.map { $0.row(query) } }
    let people = films.map(\.director).uniqued().map {
      ["id": Self.id(of: $0), "name": $0, "known_for_department": "Directing"] as [String: Any]
    }
    let wanted = Folding.words(query["query"] ?? "")
    let matches = { (text: String) in wanted.allSatisfy { word in Folding.words(text).contains { $0.hasPrefix(word) } }
    }
    switch (path[0], path.last!) {
    case ("authentication", "authentication"): return .json(["success": true])
    case ("configuration", _): return .json(["images": ["secure_base_url": server.origin + "/t/p/"]])
    case ("genre", _): return .json(["genres": Genres.all.map { ["id": $0.id, "name": $0.name] }])
    case ("watch", _): return .json(["results": [["provider_name": "Netflix"], ["provider_name": "MUBI"]]])
    case ("search", "person"): return Self.page(people.filter { matches($0["name"] as! String) }, query)
    case ("search", "keyword"): return Self.page(matches("monster") ? [["id": 7, "name": "monster"]] : [], query)
    case ("search", _):
      let found = films.filter { film in
        let year = Int(film.date.prefix(4)) ?? 0
        return ([film.title, film.original ?? "", film.german ?? ""] + film.others).contains(where: matches)
          && query["primary_release_year"].map { Int($0) == year } != false
          && query["year"].map { abs(Int($0)! - year) < 2 } != false
      }
      return Self.page(rows(found), query)
    case ("discover", _):
      let genre = query["with_keywords"] == nil ? query["with_genres"] : "27"
      let dates = (query["primary_release_date.gte"] ?? "")...(query["primary_release_date.lte"] ?? "9")
      let fitting = films.filter { film in
        (genre == nil || genre == String(film.genre)) && dates.contains(film.date)
          && film.votes >= Int(query["vote_count.gte"] ?? "0")!
      }
      // The newest films stand for this season's buzz.
      let isByVotes = query["sort_by"] == "vote_count.desc"
      return Self.page(rows(fitting.sorted { isByVotes ? $0.votes > $1.votes : $0.date > $1.date }), query)
    case ("find", let id):
      return .json([
        "movie_results": rows(films.filter { $0.imdbID == id }), "tv_results": id == "tt0903747" ? [["id": 1]] : [],
      ])
    case ("collection", _):
      return .json(["name": "Alien Collection", "parts": rows(films.filter { [679, 348].contains($0.id) }.reversed())])
    case ("person", "popular"): return Self.page(people, query)
    case ("person", let id):
      guard let person = people.first(where: { $0["id"] as? Int == Int(id) }) else { return Self.refusal(404, 34) }
      let crew = rows(films.filter { $0.director == person["name"] as? String }).flatMap { row in
        ["Director", "Writer"].map { row.merging(["job": $0]) { $1 } }
      }
      return .json(person.merging(["biography": "A life.", "movie_credits": ["crew": crew]]) { $1 })
    case ("movie", let id) where id.last!.isNumber:
      return films.first { String($0.id) == id || $0.imdbID == id }.map { .json($0.page(query)) }
        ?? Self.refusal(404, 34)
    case ("movie", "reviews"): return Self.page(films.first { String($0.id) == path[1] }?.reviews(query) ?? [], query)
    case ("movie", _), ("trending", _): return Self.page(rows(films.filter { String($0.id) != path[1] }), query)
    default: return Self.refusal(404, 34)
    }
  }
}
