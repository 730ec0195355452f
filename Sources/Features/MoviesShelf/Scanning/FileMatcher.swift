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
  /// Whether `clue` is from an .nfo file.
  var isFromNFO: Bool = false
  /// Whether TMDB could not be asked about some reading.
  var isIncomplete: Bool = false
  var warning: String?

  /// Takes a film that the names only come near to. The clue stays as it is, so that the user sees what was there.
  mutating func takeUnconfirmed(_ film: Film) { (self.film, basis, doubt) = (film, .byTitle, .otherTitle) }
}

/// Tries the readings of each video's names against TMDB, a round at a time, until one names a film beyond doubt.
struct FileMatcher {
  private struct Attempt {
    var match: FileMatch
    var untried: [FilmClue]
    /// The readings whose match is unconfirmed however well it fits.
    var weak: Set<FilmClue>
    /// The guesses are tried last, and only while no film is found.
    var guesses: [TitleGuess] = []
    /// The IMDb id in the .nfo file. The film that the file's TMDB id names must have it too.
    var expectedIMDbID: String?
    /// An .nfo file's clue that may be about another film, with the year that the right film has.
    var suspect: (clue: FilmClue, year: Int)?

    var isOpen: Bool { !untried.isEmpty || !guesses.isEmpty && match.film == nil }

    mutating func stop() { (untried, guesses) = ([], []) }
  }

  /// Later readings are seldom right, and each costs requests.
  private static let mostReadings: Int = 6

  let matcher: ClueMatcher
  let library: Library
  let latestYear: Int

  /// Returns a match for each video, in order. `whyNotAsked` is set if TMDB could not be asked about some.
  func names(of videos: [ScannedVideo], progress: ProgressHandler) async throws -> (
    matches: [FileMatch], whyNotAsked: String?
  ) {
    var attempts = videos.map(attempt)
    var whyNotAsked: String?
    while let open = attempts.indices.filter({ attempts[$0].isOpen }).nonEmpty {
      let clues = open.map { attempts[$0].untried.first ?? attempts[$0].guesses[0].clue }
      let answers = try await matcher.answers(to: clues.uniqued(), progress: progress)
      whyNotAsked = whyNotAsked ?? answers.whyNotAsked
      for (index, clue) in zip(open, clues) {
        let verdict = answers.verdicts[clue]
        if verdict == nil { attempts[index].match.isIncomplete = true }
        if attempts[index].untried.isEmpty {
          let guess = attempts[index].guesses.removeFirst()
          try weigh(verdict, on: guess, in: &attempts[index].match)
        } else {
          attempts[index].untried.removeFirst()
          try weigh(verdict, on: clue, in: &attempts[index], at: videos[index].path)
        }
      }
    }
    return (attempts.map(\.match), whyNotAsked)
  }

  private func attempt(at video: ScannedVideo) -> Attempt {
    let readings = video.readings(latestYear: latestYear)
    var attempt = Attempt(
      match: FileMatch(clue: readings.clues[0], edition: readings.edition), untried: readings.clues, weak: readings.weak
    )
    for place in video.nfoFiles where place.subject != .neighbour && Files.status(of: place.path)?.isRegular == true {
      guard let nfo = NFOFile(at: place.path) else {
        attempt.match.warning = "\(place.path) was passed, since it can't be read or is over 2 MB."
        continue
      }
      if nfo.isBroken { attempt.match.warning = "\(place.path) is not well-formed XML, so only its links were read." }
      guard nfo.isTelling else { continue }
      take(nfo, about: place.subject, into: &attempt, at: video.path)
      break
    }
    attempt.untried = Array(attempt.untried.uniqued().prefix(Self.mostReadings))
    attempt.guesses = attempt.untried.first.map { TitleGuess.all(for: $0, besides: attempt.untried) } ?? []
    return attempt
  }

  private func take(_ nfo: NFOFile, about subject: NFOPlace.Subject, into attempt: inout Attempt, at path: String) {
    attempt.match.isTelevision = nfo.isTelevision
    var clue = attempt.match.clue
    let yearOfName = clue.year
    let hasIDInName = clue.tmdbID != nil || clue.imdbID != nil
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
    attempt.match.isFromNFO = true
    if nfo.hasBareID, nfo.title != nil { attempt.untried.insert(FilmClue(title: clue.title, year: clue.year), at: 0) }
    attempt.untried.insert(clue, at: 0)
    let year = subject == .folder ? yearOfName : nil
    if !hasIDInName, let year = year ?? (nfo.hasBareID ? clue.year : nil) { attempt.suspect = (clue, year) }
  }

  private func weigh(_ verdict: Verdict?, on clue: FilmClue, in attempt: inout Attempt, at path: String) throws {
    switch verdict {
    case .film(let film, let byID, var doubt):
      guard !byID || film.imdbID.agrees(with: attempt.expectedIMDbID) else {
        return Self.giveUp(in: &attempt, at: path)
      }
      if !byID, attempt.weak.contains(clue) { doubt = doubt ?? .otherTitle }
      if let suspect = attempt.suspect, suspect.clue == clue, abs((film.year ?? suspect.year) - suspect.year) > 1 {
        doubt = .otherYear
      }
      // Another reading may fit better only where this one's title or year did not.
      let isFinal = doubt != .otherTitle && doubt != .otherYear
      if isFinal { attempt.stop() }
      guard attempt.match.film == nil || doubt == nil else { return }
      (attempt.match.clue, attempt.match.film) = (clue, film)
      (attempt.match.basis, attempt.match.doubt) = (byID && doubt == nil ? .byID : .byTitle, doubt)
    case .television:
      attempt.match.isTelevision = true
      attempt.stop()
    case .unsure(let candidates):
      guard attempt.match.film == nil else { return }
      if let film = try TitleGuess.film(shortenedTo: clue, among: candidates.compactMap(library.movie)) {
        attempt.match.takeUnconfirmed(film)
      } else if candidates.count > 1, clue.year == nil {
        // Several films have this title, so another reading with no year, such as a folder's name, is no better a guess.
        let unnumbered = TitleGuess.withoutPlace(clue.title)
        attempt.untried.removeAll { $0.year == nil && $0.title != unnumbered }
      }
    case nil: if attempt.match.film == nil { attempt.match.basis = .notAsked }
    }
  }

  private func weigh(_ verdict: Verdict?, on guess: TitleGuess, in match: inout FileMatch) throws {
    switch verdict {
    case .film(let film, _, let doubt):
      let movie = try library.movie(film.id)
      guard guess.accepts(movie, doubt: doubt) else { return }
      match.takeUnconfirmed(film)
      if guess.kind == .whole { match.doubt = doubt }
    case .unsure(let candidates):
      if let film = try guess.film(among: candidates.compactMap(library.movie)) { match.takeUnconfirmed(film) }
    case .television, nil: break
    }
  }

  /// Gives up on a video whose ids name different films. It stays a local film, which `match` will ask about.
  private static func giveUp(in attempt: inout Attempt, at path: String) {
    attempt.match.clue.tmdbID = nil
    attempt.match.clue.imdbID = nil
    attempt.match.warning =
      "The ids for \(path) name different films, so it is kept by its title. `movies match` settles it."
    attempt.stop()
  }
}
