import MovieSwiftCore
import Platform

/// One user's films at TMDB. Nothing of it is ever read from the cache.
struct Account: Sendable {
  struct Identity: Decodable { let id: Int, username: String }

  struct Row: Decodable {
    let id: Int
    let name: String?
    let rating: Double?
    /// Nil for a series, whose id is from another space.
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

    private enum CodingKeys: CodingKey { case results, items, totalPages, totalResults, itemCount }

    init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      rows = try fields.decode([Lenient<Row>].self, forKey: fields.contains(.items) ? .items : .results).compactMap(
        \.wrappedValue)
      pages = (try? fields.decode(Int.self, forKey: .totalPages)) ?? 1
      total =
        (try? fields.decode(Int.self, forKey: .totalResults)) ?? (try? fields.decode(Int.self, forKey: .itemCount))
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
      // A rating that can't be read must not be taken for none.
      let isUnrated = try fields.decodeNil(forKey: .rated) || (try? fields.decode(Bool.self, forKey: .rated)) == false
      let value = try isUnrated ? 0 : fields.decode(Rated.self, forKey: .rated).value
      rating = value > 0 ? value : nil
    }
  }

  private struct ItemStatus: Decodable { let itemPresent: Bool }

  private struct Outcome: Decodable {
    /// Required, so that some other JSON is not taken for a success.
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

  /// Oldest first. A list that a partial read hid would be made a second time, so that is a failure.
  func lists() async throws -> [Row] {
    let (rows, isWhole) = try await rows(of: "lists")
    guard isWhole else {
      throw Problem(.unavailable, "TMDB's account of your lists did not add up, so nothing was changed.", "Try again.")
    }
    return rows.sorted(on: \.id)
  }

  func rows(ofList list: Int) async throws -> (rows: [Row], isWhole: Bool) { try await rows(at: "/list/\(list)") }

  /// Nil for a film that TMDB does not have.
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
      // It may be the film that is not found, or the list, whose end is no removal of its films.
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

  /// TMDB's CDN keeps an answer for minutes, so each read has a new address. TMDB ignores unknown parameters.
  private func read<Body: Decodable>(_ route: Route) async throws -> Body {
    let nonce = String(UInt64.random(in: 0...UInt64.max), radix: 36)
    return try await tmdb.send("GET", route.with("nonce", nonce), session: session)
  }

  /// Pages shift when the account changes during the read, so it is whole only if the rows add up to every page's total.
  private func rows(at path: String) async throws -> (rows: [Row], isWhole: Bool) {
    let page: @Sendable (Int) async throws -> Page = {
      try await read(Route(path, ["page": String($0), "sort_by": "created_at.asc"]))
    }
    let first = try await page(1)
    let pages =
      try await [first]
      + Array((1...first.pages.clamped(to: 1...TMDB.lastPage)).dropFirst()).concurrently(page).map { try $0.get() }
    let rows = pages.flatMap(\.rows).uniqued { [$0.id, $0.isSeries ? 1 : 0] }
    return (rows, pages.allSatisfy { $0.total == rows.count })
  }

  /// Sent only once, since a second would make a second list. After a failure, look for the list by its name.
  func createList(named name: String, description: String?) async throws -> Int {
    let body = JSON.object(["name": name, "description": description ?? "", "language": "en"])
    let outcome: Outcome = try await tmdb.send("POST", Route("/list"), body: body, session: session, retrying: false)
    guard let id = outcome.listId else { throw outcome.refusal }
    return id
  }

  /// Safe to send again. Throws a `notFound` problem for a film that TMDB does not have.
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
      // It is as wanted already.
    }
  }
}
