import MovieSwiftCore
import MoviesCatalog
import MoviesMatching
import MoviesReaders
import Platform

/// Filters a viewing history, in which some rows count as films only if TMDB confirms it.
extension Reading {
  /// What TMDB made of a row's title.
  enum Finding {
    case notAsked
    case unknown
    /// TMDB has a film. `minutes` is its length, if that is known.
    case film(hasThatTitle: Bool, minutes: Int?)
  }

  /// A film counts as seen once this share of it was watched. People skip the credits, and resume on another device.
  private static let seenShare: Double = 0.6
  private static let minutesWithoutLength: Double = 60

  var cluesToScreen: [FilmClue] { rows.filter { $0.mayBeEpisode || $0.minutesWatched != nil }.map(\.clue).uniqued() }

  /// Returns the reading without the rows that may be episodes, or that were not watched to near their end.
  func screened(by findings: [FilmClue: Finding]) -> Reading {
    var reading = self
    var unasked = 0
    reading.rows = rows.filter { row in
      guard let finding = findings[row.clue], let reason = Self.reasonToLeaveOut(row, finding) else { return true }
      if case .notAsked = finding, row.mayBeEpisode { unasked += 1 }
      reading.skipped.append(SkippedRow(at: row.places[0], leftOutAs: reason))
      return false
    }
    if unasked > 0 {
      reading.warnings.append(
        "Without TMDB, \(unasked.counted("title")) could not be told from episodes. Import it again once TMDB can be asked."
      )
    }
    return reading
  }

  private static func reasonToLeaveOut(_ row: SourceRow, _ finding: Finding) -> String? {
    var isFilm = !row.mayBeEpisode
    var minutesNeeded = minutesWithoutLength
    if case .film(let hasThatTitle, let minutes) = finding {
      isFilm = isFilm || hasThatTitle
      if let minutes, minutes > 0 { minutesNeeded = Double(minutes) * seenShare }
    }
    guard isFilm else { return "it may be an episode, and no film is known by that whole title" }
    return row.minutesWatched ?? .infinity < minutesNeeded ? SkippedRow.falseStart : nil
  }
}

extension ClueMatcher {
  /// The reading without a history's episodes and false starts. The verdicts are cached, so the rows that stay are not
  /// looked up twice.
  package func screened(_ reading: Reading, progress: ProgressHandler) async throws -> Reading {
    guard let clues = reading.cluesToScreen.nonEmpty else { return reading }
    let answers = try await self.answers(to: clues, progress: progress)
    var findings: [FilmClue: Reading.Finding] = [:]
    for clue in clues {
      switch answers.verdicts[clue] {
      case .film(let film, _, _):
        let (hasThatTitle, minutes) = try compare(clue, with: film)
        findings[clue] = .film(hasThatTitle: hasThatTitle, minutes: minutes)
      case .television, .unsure: findings[clue] = .unknown
      case nil: findings[clue] = .notAsked
      }
    }
    return reading.screened(by: findings)
  }
}
