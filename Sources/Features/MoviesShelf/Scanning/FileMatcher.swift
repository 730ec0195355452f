import MovieSwiftCore
import MoviesCatalog
import MoviesMatching
import Platform

/// Which film a scanned video is, as far as can be told.
struct FileMatch: Sendable {
  /// The reading of the video's names that found the film, or else the likeliest one.
  var clue: FilmClue
  var film: Film?
  var basis: MatchDecision.Basis = .unmatched
  var doubt: MatchDoubt?
  var edition: String?
  var isTelevision: Bool = false
  var warning: String?
}

/// Tries the readings of each video's names against TMDB, a round at a time, until one names a film beyond doubt.
struct FileMatcher {
  private struct Attempt {
    var match: FileMatch
    var untried: [FilmClue]
    /// Clues made from parts of the title, which are tried last.
    var pieces: [FilmClue] = []
    /// The IMDb id in the .nfo file. The film that the file's TMDB id names must have it too.
    var expectedIMDbID: String?
  }

  /// Later readings are seldom right, and each costs requests.
  private static let mostReadings: Int = 6

  let matcher: ClueMatcher
  let latestYear: Int

  /// Returns a match for each video, in order. `whyNotAsked` is set if TMDB could not be asked about some.
  func names(of videos: [ScannedVideo], progress: ProgressHandler) async throws -> (
    matches: [FileMatch], whyNotAsked: String?
  ) {
    var attempts = videos.map(attempt)
    var whyNotAsked: String?
    while let open = attempts.indices.filter({ !attempts[$0].untried.isEmpty }).nonEmpty {
      let clues = open.map { attempts[$0].untried.removeFirst() }
      let answers = try await matcher.answers(to: clues.uniqued(), progress: progress)
      whyNotAsked = whyNotAsked ?? answers.whyNotAsked
      for (index, clue) in zip(open, clues) {
        Self.weigh(answers.verdicts[clue], on: clue, in: &attempts[index], at: videos[index].path)
      }
    }
    return (attempts.map(\.match), whyNotAsked)
  }

  private func attempt(at video: ScannedVideo) -> Attempt {
    let (clues, edition) = video.readings(latestYear: latestYear)
    var attempt = Attempt(match: FileMatch(clue: clues[0], edition: edition), untried: clues)
    let paths = video.nfoFiles.filter { Files.status(of: $0)?.isRegular == true }
    if let bytes = paths.lazy.compactMap({ try? Files.read($0, limit: NFOFile.largestSize) }).first {
      take(NFOFile(bytes), into: &attempt, at: video.path)
    }
    attempt.untried = Array(attempt.untried.uniqued().prefix(Self.mostReadings))
    attempt.pieces = attempt.untried.first?.pieces.filter { !attempt.untried.contains($0) } ?? []
    attempt.untried += attempt.pieces
    return attempt
  }

  private func take(_ nfo: NFOFile, into attempt: inout Attempt, at path: String) {
    attempt.match.isTelevision = nfo.isTelevision
    if nfo.isBroken {
      attempt.match.warning = "The .nfo file of \(path) is not well-formed XML, so only its links were read."
    }
    var clue = attempt.match.clue
    let tmdbIDs = (nfo.tmdbIDs + [clue.tmdbID].compactMap { $0 }).uniqued()
    let imdbIDs = (nfo.imdbIDs + [clue.imdbID].compactMap { $0 }).uniqued()
    guard !nfo.isTelevision, tmdbIDs.count <= 1, imdbIDs.count <= 1 else {
      if !nfo.isTelevision { Self.giveUp(in: &attempt, at: path) }
      attempt.untried = []
      return
    }
    if let title = nfo.title {
      clue = FilmClue(title: title, year: nfo.year ?? clue.year)
      // A reading with no year is weaker than the .nfo file's title, so it must not be tried in that title's place.
      attempt.untried = attempt.untried.map { FilmClue(title: $0.title, year: $0.year ?? nfo.year) }.filter {
        $0.year != nil
      }
    }
    clue.originalTitle = nfo.originalTitle
    clue.tmdbID = tmdbIDs.first
    clue.imdbID = imdbIDs.first
    attempt.expectedIMDbID = clue.tmdbID == nil ? nil : clue.imdbID
    attempt.match.clue = clue
    attempt.untried.insert(clue, at: 0)
  }

  private static func weigh(_ verdict: Verdict?, on clue: FilmClue, in attempt: inout Attempt, at path: String) {
    switch verdict {
    case .film(let film, _, let doubt) where attempt.pieces.contains(clue):
      // A part of the title must match beyond doubt, and even then the match is marked as unconfirmed.
      guard doubt == nil, attempt.match.film == nil else { return }
      (attempt.match.film, attempt.match.basis, attempt.match.doubt) = (film, .byTitle, .otherTitle)
      attempt.untried = []
    case .film(let film, let byID, let doubt):
      guard !byID || film.imdbID.agrees(with: attempt.expectedIMDbID) else { return giveUp(in: &attempt, at: path) }
      // Another reading may fit better only where this one's title or year did not.
      let isFinal = doubt != .otherTitle && doubt != .otherYear
      attempt.untried.removeAll { [pieces = attempt.pieces] in isFinal || pieces.contains($0) }
      guard attempt.match.film == nil || isFinal && doubt == nil else { return }
      (attempt.match.clue, attempt.match.film) = (clue, film)
      (attempt.match.basis, attempt.match.doubt) = (byID ? .byID : .byTitle, doubt)
    case .television:
      attempt.match.isTelevision = true
      attempt.untried = []
    case .unsure(let candidates):
      // Several films have this title, so another reading with no year, such as a folder's name, is no better a guess.
      if candidates.count > 1, clue.year == nil, attempt.match.film == nil {
        attempt.untried.removeAll { $0.year == nil }
      }
    case nil: if attempt.match.film == nil { attempt.match.basis = .notAsked }
    }
  }

  /// Gives up on a video whose ids name different films. It stays a local film, which `match` will ask about.
  private static func giveUp(in attempt: inout Attempt, at path: String) {
    attempt.match.clue.tmdbID = nil
    attempt.match.clue.imdbID = nil
    attempt.match.warning =
      "The ids for \(path) name different films, so it is kept as a local one. `movies match` settles it."
    attempt.untried = []
  }
}
