import Platform

/// Tracks how much of a copy has really been played, over all its sittings, and where to resume.
///
/// It is stored as JSON, so a field that is added must be optional.
struct Playback: Codable, Equatable, Sendable {
  struct Part: Codable, Equatable, Sendable {
    /// The length in seconds, or nil until it is known.
    var length: Double?
    /// True while the length is only as much as the player has read of a file that does not state one.
    var isLengthOpen: Bool?
    /// The stretches that were played, in order. They never overlap.
    var played: [ClosedRange<Double>] = []

    var knownLength: Double? { isLengthOpen == true ? nil : length }
  }

  enum LengthSource {
    case file, orderedChapters, readingSoFar
  }

  /// A player reports its position many times a second, so a step of more seconds than this is an unreported seek.
  private static let longestStep: Double = 10

  private(set) var parts: [Part]
  private(set) var part: Int = 0
  private(set) var position: Double = 0
  /// The viewer's choice of tracks, as values of mpv's options.
  private(set) var options: [String: String]?

  /// The lengths are used only if there is one for each part.
  init(partCount: Int, lengths: [Double]) {
    let known = lengths.count == partCount && lengths.allSatisfy { $0 > 0 } ? lengths : []
    parts = (0..<partCount).map { Part(length: known[safe: $0]) }
  }

  /// The length of the whole copy, if it is known. A part that has not been opened is taken to be of average length.
  var length: Double? {
    let lengths = parts.compactMap(\.length)
    guard !lengths.isEmpty, !parts.contains(where: { $0.isLengthOpen == true }) else { return nil }
    return lengths.reduce(0, +) / Double(lengths.count) * Double(parts.count)
  }

  /// What was played twice counts once.
  var secondsPlayed: Double { parts.flatMap(\.played).map { $0.upperBound - $0.lowerBound }.reduce(0, +) }

  var isBegun: Bool { elapsed > 0 || secondsPlayed > 0 }

  /// The position in seconds, counted from the start of the first part.
  var elapsed: Double { parts[..<part].compactMap(\.length).reduce(position, +) }

  /// Whether the position is at the end of a part whose length is known.
  var isAtEnd: Bool { parts[part].knownLength.map { position >= $0 - min(2, $0 / 50) } ?? false }

  /// Records the current part's length.
  mutating func learn(length: Double, from source: LengthSource = .file) {
    guard length.isFinite, length > 0 else { return }
    if source == .orderedChapters {
      // The cut replaces the length of the file's tracks, or of another cut.
      let played = parts[part].played.filter { $0.lowerBound < length }.map { $0.clamped(to: 0...length) }
      parts[part] = Part(length: length, played: played)
    } else if length > parts[part].length ?? 0 {
      // A file that is cut off may still claim its whole length, so the longest counts.
      parts[part].length = length
      if source == .readingSoFar { parts[part].isLengthOpen = true }
    }
  }

  /// The player has come to the current part's end, so it will not turn out to be longer.
  mutating func confirmLength() {
    if parts[part].knownLength == nil { learn(length: position) }
    parts[part].isLengthOpen = nil
  }

  /// The value `auto` is no choice, and mpv also falls back to it when a track fails.
  mutating func choose(_ value: String, for option: String) {
    if value != "auto" { options = (options ?? [:]).merging([option: value]) { _, new in new } }
  }

  /// Keeps what is known of the lengths.
  mutating func forgetWhatWasPlayed() {
    for index in parts.indices { parts[index].played = [] }
  }

  mutating func move(to next: Double, bySeeking: Bool) {
    guard next.isFinite, next >= 0 else { return }
    defer { position = next }
    guard !bySeeking, next > position, next - position <= max(Self.longestStep, (parts[part].length ?? 0) / 20) else {
      return
    }
    let touching = parts[part].played.filter { $0.overlaps(position...next) }
    let joined = min(position, touching.first?.lowerBound ?? position)...max(next, touching.last?.upperBound ?? next)
    parts[part].played = (parts[part].played.filter { !touching.contains($0) } + [joined]).sorted(on: \.lowerBound)
  }

  /// Moves to the start of the next part. After the last part, it goes back to the first and returns false.
  mutating func goToNextPart() -> Bool {
    position = 0
    part = (part + 1) % parts.count
    return part > 0
  }
}
