import MovieSwiftCore
import MoviesCatalog
import MoviesImport
import MoviesMatching
import MoviesReaders
import Platform

/// Turns a friend's export into their opinions of films. It takes no text but titles, and writes only to the cache.
struct FriendReader {
  let library: Library
  let matcher: ClueMatcher

  /// `earlier` are the opinions from this friend's last export. Their matches stand wherever TMDB gives none now.
  func opinions(in reading: Reading, after earlier: [Friend.Opinion], progress: ProgressHandler) async throws -> (
    opinions: [Friend.Opinion], warnings: [String]
  ) {
    let screened = try await matcher.screened(reading, progress: progress)
    let rows = screened.rowsByFilm.filter { Friend.Opinion($0) != nil }
    let usersMatches = try filmsByIdentity()
    let known = { (clue: FilmClue) in clue.identity.flatMap { usersMatches[$0] } }
    let cluesToAsk = rows.map(\.clue).filter { known($0) == nil && $0.trust != .neverMatch }
    let answers = try await matcher.answers(to: cluesToAsk.uniqued(), progress: progress)

    let earlierMatches = EarlierMatches(earlier)
    var opinions: [Friend.Opinion] = []
    for row in rows where answers.verdicts[row.clue] != .television {
      guard var opinion = Friend.Opinion(row) else { continue }
      let before = earlierMatches.opinion(for: row.clue)
      if let film = known(row.clue) {
        opinion.match(film, doubt: nil, for: row.clue)
      } else if case .film(let film, _, let doubt) = answers.verdicts[row.clue],
        // Without TMDB, a match by title is a guess from the cache, and the earlier one is better.
        before == nil || answers.whyNotAsked == nil
      {
        opinion.match(film, doubt: doubt, for: row.clue)
      } else if let before, let id = before.tmdbID {
        opinion.match(Film(id: .tmdb(id), title: before.title, year: before.year), doubt: before.doubt, for: row.clue)
      }
      opinions.append(opinion)
    }
    // Without TMDB, a history's films can't be told from episodes and false starts. The earlier reading could tell.
    let remaining = Set(screened.rows.map(\.clue))
    let leftOut = reading.rows.map(\.clue).filter { !remaining.contains($0) }.uniqued()
    opinions += leftOut.compactMap(earlierMatches.opinion(for:))
    return (opinions, Self.warnings(about: screened, answers))
  }

  /// The collection's films by an id or an address that the user imported too, with any corrections. Each saves a request.
  private func filmsByIdentity() throws -> [String: Film] {
    let records = try library.collectedFilms().keyed(by: \.id)
    var films: [String: Film] = [:]
    for (_, row) in try library.allMatchDecisions().sorted(on: \.key)
    where row.doubt == nil && row.film.tmdbID != nil && !row.clue.isFromOwnExport {
      if let identity = row.clue.identity { films[identity] = records[row.film]?.film }
    }
    for film in records.values where film.id.tmdbID != nil { films[film.id.description] = film.film }
    return films
  }

  private static func warnings(about reading: Reading, _ answers: MatchAnswers) -> [String] {
    var warnings = reading.warnings
    if let reason = answers.whyNotAsked { warnings.append("Some films were not looked up. \(reason)") }
    let unread = reading.skipped.filter(\.isUnreadable)
    if let first = unread.first {
      warnings.append(
        "\(unread.count.counted("row")) could not be read, such as line \(first.line) of \(first.file): \(first.reason)."
      )
    }
    return warnings
  }
}

/// The matched films of a friend's last export, by what its rows called them.
struct EarlierMatches {
  private var byIdentity: [String: Friend.Opinion] = [:]
  private var byName: [String: [Friend.Opinion]] = [:]

  init(_ opinions: [Friend.Opinion]) {
    for opinion in opinions {
      if let identity = opinion.identity, opinion.tmdbID != nil { byIdentity[identity] = opinion }
      byName[FilmClue(title: opinion.title, year: opinion.year).nameKey, default: []].append(opinion)
    }
  }

  /// A name is enough unless two films had it, or the two rows have different ids of one kind.
  func opinion(for clue: FilmClue) -> Friend.Opinion? {
    if let identity = clue.identity, let opinion = byIdentity[identity] { return opinion }
    let namesakes = byName[clue.nameKey] ?? []
    guard let opinion = namesakes.first, opinion.tmdbID != nil, namesakes.allSatisfy({ $0.tmdbID == opinion.tmdbID }),
      clue.tmdbID == nil, clue.trust != .neverMatch
    else { return nil }
    guard let old = opinion.identity, let new = clue.identity else { return opinion }
    // An IMDb id starts with "tt", a TMDB id with "tm" and an address with "ht".
    return old.prefix(2) == new.prefix(2) ? nil : opinion
  }
}

extension Friend.Opinion {
  /// Returns nil if the row neither rates its film nor has it on a built-in list.
  fileprivate init?(_ row: SourceRow) {
    let rating = row.claims.first { $0.slot == .rating }?.rating
    let lists = BuiltInList.allCases.filter { list in row.claims.contains { $0.slot == .list(.builtIn(list)) } }
    guard rating != nil || !lists.isEmpty else { return nil }
    self.init(tmdbID: nil, title: row.clue.title, year: row.clue.year, rating: rating, lists: lists)
    identity = row.clue.localID == nil ? row.clue.identity : nil
  }

  /// The row's own name for the film stays if it has one, since the next export will use it too.
  fileprivate mutating func match(_ film: Film, doubt: MatchDoubt?, for clue: FilmClue) {
    tmdbID = film.id.tmdbID
    self.doubt = doubt
    guard clue.title == clue.identity else { return }
    title = film.title
    year = film.year
  }
}
