import MovieSwiftCore
import MoviesCatalog
import MoviesCollection
import MoviesMatching
import MoviesReaders
import Platform

/// A comparison of tastes, with the friend's films that it had to leave out.
package struct CompareReport: Sendable {
  package let comparison: TasteComparison
  /// How many of the friend's films were identified.
  package let films: Int
  /// The titles that neither TMDB nor the collection could identify, the most loved first.
  package let unnamed: [String]
  package fileprivate(set) var warnings: [String]
}

/// Sets a friend's films beside the collection. Only the cache is written to.
package struct CompareService: Sendable {
  /// How many of a friend's rated films one pick fetches again, if they have left the cache. The next fetches more.
  private static let ratingsToFetch: Int = 200

  private let tmdb: CachedTMDB
  private let library: Library
  private let finder: Finder
  private let details: DetailService
  private let random: @Sendable () -> Double

  package init(
    tmdb: CachedTMDB, library: Library, finder: Finder, details: DetailService,
    random: @escaping @Sendable () -> Double
  ) {
    self.tmdb = tmdb
    self.library = library
    self.finder = finder
    self.details = details
    self.random = random
  }

  /// Compares with an export that is not kept.
  package func compare(with reading: Reading, matching query: Query = .everything, progress: ProgressHandler)
    async throws -> CompareReport
  {
    _ = try finder.ids(of: [], matching: query)  // A bad query is refused before the slow work.
    let reader = FriendReader(library: library, matcher: ClueMatcher(tmdb: tmdb, library: library, details: details))
    let (opinions, warnings) = try await reader.opinions(in: reading, after: [], progress: progress)
    let friend = Friend(name: reading.name, renewed: tmdb.clock.today, opinions: opinions)
    var report = try await compare(with: friend, matching: query, progress: progress)
    report.warnings = warnings + report.warnings
    return report
  }

  /// TMDB is asked only if the query needs details that have left the cache.
  package func compare(with friend: Friend, matching query: Query = .everything, progress: ProgressHandler)
    async throws -> CompareReport
  {
    _ = try finder.ids(of: [], matching: query)
    let theirs = try library.opinions(of: friend)
    let lacking = query.needsDetails ? try await fetchDetails(of: theirs.keys.sorted(), progress: progress) : 0
    let unnamed = try library.unidentifiedOpinions(of: friend).sorted(on: { opinion in
      Opinion(opinion).isLoved ? -Opinion(opinion).warmth : 0
    })
    return CompareReport(
      comparison: TasteComparison(try narrowed(pairs(with: theirs), by: query)), films: theirs.count,
      unnamed: unnamed.map { FilmName.title($0.title, year: $0.year).description },
      warnings: lacking == 0 ? [] : [Self.warning(ofUndetailed: lacking)])
  }

  /// Picks up to `count` films that suit both people, each with its reason. Those that both want come first, and films
  /// that suit equally come in a random order. Unless the query names a list or copies, one of the two must want it.
  package func pick(with friend: Friend, matching query: Query = .everything, count: Int, progress: ProgressHandler)
    async throws -> Picks
  {
    _ = try finder.ids(of: [], matching: query)
    let theirs = try library.opinions(of: friend)
    let lacking = try await fetchDetails(of: theirs.filter(\.value.isWished).keys.sorted(), progress: progress)
    if lacking > 0, query.needsDetails { tmdb.notify(.warning(Self.warning(ofUndetailed: lacking))) }
    let rated = try finder.undetailed(among: theirs.filter { $0.value.rating != nil }.keys.sorted())
    _ = try await fetchDetails(of: Array(rated.prefix(Self.ratingsToFetch)), progress: progress)

    let all = try pairs(with: theirs)
    let wanted = all.filter { query.namesListOrShelf || $0.mine.isWished || $0.theirs.isWished }
    let candidates = try narrowed(wanted, by: query)
    let taste = TasteRanking(library: library)
    let films = candidates.map(\.film)
    let theirRatings = all.compactMap { pair in pair.theirs.rating.map { (film: pair.film, rating: $0) } }
    let match = JointPick(
      friend: friend.name, myFits: try taste.fits(of: films),
      theirFits: try taste.fits(of: films, forRatings: theirRatings, by: friend.name),
      seen: try seenTitles(among: all, of: friend))
    return match.picks(among: candidates, count: count, today: tmdb.clock.today, random: random)
  }

  /// Every film of either person, once. A film that has left the cache keeps the title and year of the friend's row.
  private func pairs(with theirs: [MovieID: Friend.Opinion]) throws -> [TasteComparison.Pair] {
    try library.read {
      var pairs = try library.collectedFilms().keyed(by: \.id).mapValues { TasteComparison.Pair(film: $0) }
      for (id, opinion) in theirs {
        let known = try pairs[id]?.film ?? library.row(id)
        pairs[id] = TasteComparison.Pair(
          film: known ?? FilmRow(Movie(Film(id: id, title: opinion.title, year: opinion.year))),
          theirs: Opinion(opinion), isUnconfirmed: opinion.doubt != nil)
      }
      return pairs.values.sorted(on: \.film.id)
    }
  }

  private func seenTitles(among pairs: [TasteComparison.Pair], of friend: Friend) throws -> [JointPick.SeenTitle] {
    let known = pairs.filter { $0.mine.hasSeen || $0.theirs.hasSeen }.map(\.film)
    let unknown = try library.unidentifiedOpinions(of: friend).filter(\.hasSeen)
    return known.map { JointPick.SeenTitle(id: $0.id, title: $0.title, year: $0.year) }
      + unknown.map { JointPick.SeenTitle(id: nil, title: $0.title, year: $0.year) }
  }

  private func narrowed(_ pairs: [TasteComparison.Pair], by query: Query) throws -> [TasteComparison.Pair] {
    let fitting = try finder.ids(of: pairs.map(\.film), matching: query)
    return pairs.filter { fitting.contains($0.film.id) }
  }

  /// Fetches the details that are not in the cache, and returns how many films are still without them.
  private func fetchDetails(of films: [MovieID], progress: ProgressHandler) async throws -> Int {
    let lacking = try finder.undetailed(among: films)
    guard !lacking.isEmpty, tmdb.api.unavailableReason == nil else { return lacking.count }
    let results = try await tmdb.fetchAll(lacking, task: "Details", progress: progress) {
      _ = try await details.fetch($0)
    }
    let problems = results.compactMap(\.problem)
    for problem in problems where problem.kind != .notFound {
      guard problem.kind != .failed, tmdb.policy.source != .tmdbOnly else { throw problem }
    }
    return problems.count
  }

  private static func warning(ofUndetailed count: Int) -> String {
    "The query can't fully judge \(count.grouped) of their films until TMDB can be asked for the details."
  }
}

extension Opinion {
  init(_ opinion: Friend.Opinion) {
    self.init(
      rating: opinion.rating, isSeen: opinion.lists.contains(.seen), isWished: opinion.isWished,
      isLiked: opinion.isLiked)
  }
}
