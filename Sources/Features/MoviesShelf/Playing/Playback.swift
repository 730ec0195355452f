import Platform

/// Tracks how much of a copy has really been played, over all its sittings, and where to resume.
struct Playback: Codable, Equatable, Sendable {
  struct Part: Codable, Equatable, Sendable {
    /// The length in seconds, or nil until it is known.
    var length: Double?
    /// The stretches that were played, in order. They never overlap.
    var played: [ClosedRange<Double>] = []
  }

  /// A film counts as seen once this share of it was played, since people skip the credits.
  static let seenShare: Double = 0.8
  /// A player reports its position many times a second, so a step of more seconds than this is an unreported seek.
  private static let longestStep: Double = 10

  private(set) var parts: [Part]
  private(set) var part: Int = 0
  private(set) var position: Double = 0

  init(partCount: Int, lengths: [Double]) { parts = (0..<partCount).map { Part(length: lengths[safe: $0]) } }

  /// The share of the whole copy that was played. A part that has not been opened is taken to be of average length.
  var share: Double {
    let lengths = parts.compactMap(\.length)
    let total = lengths.reduce(0, +) / Double(max(1, lengths.count)) * Double(parts.count)
    return total > 0 ? parts.flatMap(\.played).map { $0.upperBound - $0.lowerBound }.reduce(0, +) / total : 0
  }

  /// The position in seconds, counted from the start of the first part.
  var elapsed: Double { parts[..<part].compactMap(\.length).reduce(position, +) }

  /// Whether the position is at the end of a part whose length is known.
  var isAtEnd: Bool { parts[part].length.map { position >= $0 - min(2, $0 / 50) } ?? false }

  /// Records the current part's length. A file that is cut off may still claim its whole length, so the longest counts.
  mutating func learn(length: Double) {
    if length.isFinite, length > 0 { parts[part].length = max(length, parts[part].length ?? 0) }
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
