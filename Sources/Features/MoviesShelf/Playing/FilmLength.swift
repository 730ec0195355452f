/// How long a film is known to be, which decides whether a copy is that film and whether it has been seen.
struct FilmLength {
  /// How a copy's length compares with the film's.
  enum Fit: Comparable {
    /// Such as a theme, a trailer or the start of a recording.
    case farShorter
    /// It may be a much shorter cut, or may have lost its end.
    case shorter
    case whole
  }

  /// A copy has been played through at this share of its own length, since people skip the credits.
  private static let seenShareOfCopy: Double = 0.8
  /// This share of the runtime must be played too. It leaves room for PAL's speed and for most shorter cuts.
  private static let seenShareOfFilm: Double = 0.75
  private static let farShorterShare: Double = 0.5

  /// In seconds, or nil where nothing says.
  let runtime: Double?
  private let longestCopy: Double?

  init(minutes: Int?, copies: [Double] = []) {
    runtime = minutes.flatMap { $0 > 0 ? Double($0) * 60 : nil }
    longestCopy = copies.max()
  }

  /// The runtime, or else the length of the longest copy.
  var seconds: Double? { runtime ?? longestCopy }

  /// A runtime is rounded to minutes, and often up, which matters for a short film.
  private var leastRuntime: Double? { runtime.map { max($0 - 60, $0 / 2) } }

  /// A copy of unknown length is taken to be whole.
  func fit(of playback: Playback) -> Fit {
    guard let length = playback.length else { return .whole }
    if length < (leastRuntime ?? longestCopy ?? 0) * Self.farShorterShare { return .farShorter }
    return length < (leastRuntime ?? 0) * Self.seenShareOfFilm ? .shorter : .whole
  }

  /// The share of the copy that was played. The runtime stands in for a copy's unknown length.
  func share(of playback: Playback) -> Double? {
    (playback.length ?? runtime).map { min(1, playback.secondsPlayed / $0) }
  }

  func isPlayedThrough(_ playback: Playback) -> Bool { share(of: playback) ?? 0 >= Self.seenShareOfCopy }

  func isSeen(in playback: Playback) -> Bool {
    isPlayedThrough(playback) && fit(of: playback) == .whole
      && playback.secondsPlayed >= (leastRuntime ?? 0) * Self.seenShareOfFilm
  }
}
