import MovieSwiftCore
import MoviesCatalog
import MoviesImport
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
  package let warnings: [String]
}

/// Reads a friend's export beside the collection. Only the cache is written to.
package struct CompareService: Sendable {
  private let library: Library
  private let finder: Finder
  private let matcher: ClueMatcher

  package init(tmdb: CachedTMDB, library: Library, finder: Finder, details: DetailService) {
    self.library = library
    self.finder = finder
    matcher = ClueMatcher(tmdb: tmdb, library: library, details: details)
  }

  package func compare(with reading: Reading, progress: ProgressHandler) async throws -> CompareReport {
    let reading = try await matcher.screened(reading, progress: progress)
    let theirs = reading.rowsByFilm.map { (clue: $0.clue, opinion: Opinion($0.claims)) }.filter {
      $0.opinion != Opinion()
    }
    let mine = try OwnFilms(library: library, finder: finder)
    let cluesToAsk = theirs.map(\.clue).filter { mine.film(identifiedBy: $0) == nil && $0.trust != .neverMatch }
    let answers = try await matcher.answers(to: cluesToAsk.uniqued(), progress: progress)

    var pairs = mine.rows.mapValues { TasteComparison.Pair(film: $0) }
    var identified: Set<MovieID> = []
    var unnamed: [(clue: FilmClue, opinion: Opinion)] = []
    for (clue, opinion) in theirs where answers.verdicts[clue] != .television {
      guard let (film, isUnconfirmed) = try film(for: clue, by: answers.verdicts[clue], among: mine) else {
        unnamed.append((clue, opinion))
        continue
      }
      // If two rows name one film, the first is used, unless it is unconfirmed and the later one is not.
      let isSurerThanEarlierRow = pairs[film.id]?.isUnconfirmed == true && !isUnconfirmed
      guard identified.insert(film.id).inserted || isSurerThanEarlierRow else { continue }
      pairs[film.id] = TasteComparison.Pair(film: film, theirs: opinion, isUnconfirmed: isUnconfirmed)
    }
    let unread = reading.skipped.filter(\.isUnreadable)
    let warnings = [
      answers.whyNotAsked.map { "Some films were not looked up. \($0)" },
      unread.first.map {
        "\(unread.count.counted("row")) could not be read, such as line \($0.line) of \($0.file): \($0.reason)."
      },
    ]
    return CompareReport(
      comparison: TasteComparison(Array(pairs.values)), films: identified.count,
      unnamed: unnamed.sorted(on: { $0.opinion.isLoved ? -$0.opinion.warmth : 0 }).map {
        FilmName.title($0.clue.title, year: $0.clue.year).description
      },
      warnings: reading.warnings + warnings.compactMap { $0 })
  }

  private func film(for clue: FilmClue, by verdict: Verdict?, among mine: OwnFilms) throws -> (
    FilmRow, isUnconfirmed: Bool
  )? {
    if let own = mine.film(identifiedBy: clue) { return (own, false) }
    guard case .film(let film, _, let doubt) = verdict else {
      return mine.film(named: clue).map { ($0, clue.year == nil) }
    }
    // The user may have the matched film as a local film of the same name.
    if mine.rows[film.id] == nil, let local = mine.film(named: clue), local.id.tmdbID == nil { return (local, false) }
    return (try mine.rows[film.id] ?? library.row(film.id) ?? FilmRow(Movie(film)), doubt != nil)
  }
}

/// The user's collection, indexed by every way in which a friend's row may name a film.
private struct OwnFilms {
  let rows: [MovieID: FilmRow]
  private let byName: [String: [FilmRow]]
  /// The films by an address or IMDb id that the user imported too, with any corrections. Each saves a request.
  private var byIdentity: [String: MovieID] = [:]

  init(library: Library, finder: Finder) throws {
    let all = try finder.films(matching: .everything)
    rows = all.keyed(by: \.id)
    byName = Dictionary(grouping: all) { FilmClue(title: $0.title, year: $0.year).nameKey }
    for (_, row) in try library.allMatchDecisions().sorted(on: \.key)
    where row.doubt == nil && row.film.tmdbID != nil && !row.clue.isFromOwnExport {
      if let identity = row.clue.identity { byIdentity[identity] = row.film }
    }
  }

  func film(identifiedBy clue: FilmClue) -> FilmRow? {
    (clue.tmdbID.map(MovieID.tmdb) ?? clue.identity.flatMap { byIdentity[$0] }).flatMap { rows[$0] }
  }

  /// Returns the film with the clue's title and year, or nil unless there is exactly one.
  func film(named clue: FilmClue) -> FilmRow? { byName[clue.nameKey].flatMap { $0.count == 1 ? $0[0] : nil } }
}

extension Opinion {
  fileprivate init(_ claims: [Claim]) {
    let isOn = { (list: BuiltInList) in claims.contains { $0.slot == .list(.builtIn(list)) } }
    self.init(
      rating: claims.first { $0.slot == .rating }?.rating, isSeen: isOn(.seen), isWished: isOn(.wishlist),
      isLiked: isOn(.liked))
  }
}
