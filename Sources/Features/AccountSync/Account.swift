import MovieSwiftCore
import Platform

/// A user's account at TMDB. Its data is never read from the cache.
struct Account: Sendable {
  struct Identity: Decodable { let id: Int, username: String }

  struct Row: Decodable {
    let id: Int
    let name: String?
    let rating: Double?
    /// The film, or nil for a TV series, whose ids are separate from those of films.
    let movie: TMDBMovie?
    let isSeries: Bool

    private enum CodingKeys: CodingKey { case id, name, rating, mediaType }

    init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      id = try (try? fields.decode(String.self, forKey: .id))?.digits ?? fields.decode(Int.self, forKey: .id)
      name = try? fields.decode(String.self, forKey: .name)
      rating = try? fields.decode(Double.self, forKey: .rating)
      isSeries = (try? fields.decode(String.self, forKey: .mediaType)) == "tv"
      movie = isSeries ? nil : try? TMDBMovie(from: decoder)
    }

    func isNamed(_ other: String) -> Bool { name.map(Folding.caseless) == Folding.caseless(other) }
  }

  struct Page: Decodable {
    let rows: [Row]
    let pages: Int
    let total: Int?
    /// Only a list has a description.
    let description: String?

    private enum CodingKeys: String, CodingKey {
      case results, items, totalPages, totalResults, itemCount
      case about = "description"
    }

    init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      let rowsKey: CodingKeys = fields.contains(.items) ? .items : .results
      rows = try fields.decode([Lenient<Row>].self, forKey: rowsKey).compactMap(\.wrappedValue)
      pages = (try? fields.decode(Int.self, forKey: .totalPages)) ?? 1
      total =
        (try? fields.decode(Int.self, forKey: .totalResults)) ?? (try? fields.decode(Int.self, forKey: .itemCount))
      description = try? fields.decode(String.self, forKey: .about)
    }

    /// Reads the first page, and then all the others that it tells of.
    static func all(_ page: @escaping @Sendable (_ number: Int) async throws -> Page) async throws -> [Page] {
      let first = try await page(1)
      let laterNumbers = Array((1...first.pages.clamped(to: 1...TMDB.lastPage)).dropFirst())
      return try await [first] + laterNumbers.concurrently(page).map { try $0.get() }
    }

    /// Pages shift if the rows change meanwhile, so a read is whole only if its rows add up to every page's total.
    static func rows(of pages: [Page]) -> (rows: [Row], isWhole: Bool) {
      let rows = pages.flatMap(\.rows).uniqued { [$0.id, $0.isSeries ? 1 : 0] }
      return (rows, pages.allSatisfy { $0.total == rows.count })
    }
  }

  /// What the account says of one film.
  struct Marks: Decodable {
    let isOnWatchlist: Bool
    let isFavourite: Bool
    let rating: Double?

    private struct Rated: Decodable { let value: Double }
    private enum CodingKeys: CodingKey { case watchlist, favorite, rated }

    init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      isOnWatchlist = try fields.decode(Bool.self, forKey: .watchlist)
      isFavourite = try fields.decode(Bool.self, forKey: .favorite)
      // An unreadable rating throws, so that it is not mistaken for no rating.
      let isUnrated = try fields.decodeNil(forKey: .rated) || (try? fields.decode(Bool.self, forKey: .rated)) == false
      let value = try isUnrated ? 0 : fields.decode(Rated.self, forKey: .rated).value
      rating = value > 0 ? value : nil
    }
  }

  private struct ItemStatus: Decodable { let itemPresent: Bool }

  private struct Outcome: Decodable {
    /// This field is required, so that unrelated JSON is not mistaken for a success.
    let statusCode: Int
    let success: Bool?
    let listId: Int?

    var refusal: Problem {
      Problem(
        .unavailable, "TMDB did not take a change (its code \(statusCode)).", "Try again later.",
        detail: .refused(code: statusCode))
    }
  }

  private let tmdb: TMDB
  private let session: String
  let id: Int
  let username: String

  init(_ tmdb: TMDB, session: String) async throws {
    let identity: Identity = try await tmdb.send("GET", Route("/account"), session: session)
    self.tmdb = tmdb
    self.session = session
    id = identity.id
    username = identity.username
  }

  func rows(of kind: String) async throws -> (rows: [Row], isWhole: Bool) {
    try await rows(at: "/account/\(id)/\(kind)")
  }

  /// Returns the account's lists, oldest first. A partial read throws, since a list that it hid would be made again.
  func lists() async throws -> [Row] {
    let (rows, isWhole) = try await rows(of: "lists")
    guard isWhole else {
      throw Problem(.unavailable, "TMDB's account of your lists did not add up, so nothing was changed.", "Try again.")
    }
    return rows.sorted(on: \.id)
  }

  func rows(ofList list: Int) async throws -> (rows: [Row], isWhole: Bool) { try await rows(at: "/list/\(list)") }

  /// Returns the account's marks on a film, or nil if TMDB does not have the film.
  func marks(of film: Int) async throws -> Marks? {
    do {
      return try await read(Route("/movie/\(film)/account_states")) as Marks
    } catch let problem as Problem where problem.kind == .notFound {
      return nil
    }
  }

  func isFilm(_ film: Int, onList list: Int) async throws -> Bool {
    let route = Route("/list/\(list)/item_status", ["movie_id": String(film)])
    do {
      return (try await read(route) as ItemStatus).itemPresent
    } catch let problem as Problem where problem.kind == .notFound {
      // Either the film or the list was not found. A deleted list must not count as a removal of its films.
      guard try await hasList(list) else { throw problem }
      return false
    }
  }

  func hasList(_ list: Int) async throws -> Bool {
    do {
      let _: Page = try await read(Route("/list/\(list)"))
      return true
    } catch let problem as Problem where problem.kind == .notFound {
      return false
    }
  }

  private func read<Body: Decodable>(_ route: Route) async throws -> Body {
    try await tmdb.send("GET", route.bypassingCDN, session: session)
  }

  private func rows(at path: String) async throws -> (rows: [Row], isWhole: Bool) {
    let pages = try await Page.all { number in
      try await read(Route(path, ["page": String(number), "sort_by": "created_at.asc"]))
    }
    return Page.rows(of: pages)
  }

  /// Creates a list without retrying, since a retry could make a second one. After a failure, look for it by name.
  func createList(named name: String, description: String?) async throws -> Int {
    let body = JSON.object(["name": name, "description": description ?? "", "language": "en"])
    let outcome: Outcome = try await tmdb.send("POST", Route("/list"), body: body, session: session, retrying: false)
    guard let id = outcome.listId else { throw outcome.refusal }
    return id
  }

  /// Sends one edit, which is safe to repeat. It throws a `notFound` problem for a film that TMDB does not have.
  func send(_ edit: SyncMerge.Edit, lists: [String: Int]) async throws {
    let (method, path, body): (String, String, JSON?)
    switch edit {
    case .rate(let film, let value):
      method = value == nil ? "DELETE" : "POST"
      path = "/movie/\(film)/rating"
      body = value.map { .object(["value": $0]) }
    case .add(let film, .list(let list)), .remove(let film, .list(let list)):
      method = "POST"
      path = "/list/\(lists[list.uuidString] ?? 0)/\(edit.isRemoval ? "remove" : "add")_item"
      body = .object(["media_id": film])
    case .add(let film, let set), .remove(let film, let set):
      let mark = set == .watchlist ? "watchlist" : "favorite"
      method = "POST"
      path = "/account/\(id)/\(mark)"
      body = .fields([("media_type", "movie".json), ("media_id", film.json), (mark, (!edit.isRemoval).json)])
    }
    do {
      let outcome: Outcome = try await tmdb.send(method, Route(path), body: body, session: session)
      guard outcome.success != false || edit.isRemoval else { throw outcome.refusal }
    } catch let problem as Problem
      where problem.detail == .refused(code: 8) || edit.isRemoval && problem.kind == .notFound
    {
      // The account is already as wanted: code 8 is a duplicate entry, and a removal found nothing to remove.
    }
  }
}

extension Route {
  /// The route with a random parameter, which TMDB ignores. Its CDN would otherwise serve an answer that is minutes old.
  var bypassingCDN: Route { with("nonce", String(UInt64.random(in: 0...UInt64.max), radix: 36)) }
}
