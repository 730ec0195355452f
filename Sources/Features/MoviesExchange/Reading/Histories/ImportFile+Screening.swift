import MovieSwiftCore
import Platform

/// Some rows of a history are films only if TMDB bears that out.
extension ImportFile {
  /// What TMDB made of a row's title.
  enum Finding {
    case notAsked
    case unknown
    /// With its length in minutes, where that is known.
    case film(hasThatTitle: Bool, minutes: Int?)
  }

  /// A film counts as seen from this share of it. People skip the credits, and resume on another device.
  private static let seenShare: Double = 0.6
  private static let minutesWithoutLength: Double = 60

  var cluesToScreen: [FilmClue] { rows.filter { $0.mayBeEpisode || $0.minutesWatched != nil }.map(\.clue).uniqued() }

  /// Leaves out what may be an episode, and what was not watched to near its end. Pure.
  func screened(by findings: [FilmClue: Finding]) -> ImportFile {
    var file = self
    var unasked = 0
    file.rows = rows.filter { row in
      guard let finding = findings[row.clue], let reason = Self.reasonToLeaveOut(row, finding) else { return true }
      if case .notAsked = finding, row.mayBeEpisode { unasked += 1 }
      file.skipped.append(SkippedRow(file: row.file, line: row.line, leftOutAs: reason))
      return false
    }
    if unasked > 0 {
      file.warnings.append(
        "Without TMDB, \(unasked.counted("title")) could not be told from episodes. Import it again once TMDB can be asked."
      )
    }
    return file
  }

  private static func reasonToLeaveOut(_ row: SourceRow, _ finding: Finding) -> String? {
    var isFilm = !row.mayBeEpisode
    var needed = minutesWithoutLength
    if case .film(let hasThatTitle, let minutes) = finding {
      isFilm = isFilm || hasThatTitle
      if let minutes, minutes > 0 { needed = Double(minutes) * seenShare }
    }
    guard isFilm else { return "it may be an episode, and no film is known by that whole title" }
    return row.minutesWatched ?? .infinity < needed ? NetflixReader.falseStart : nil
  }
}
