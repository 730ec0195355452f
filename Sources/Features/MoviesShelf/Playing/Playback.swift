import Platform

/// How much of a copy has really been played, over all its sittings, and where to go on. Pure.
struct Playback: Codable, Equatable, Sendable {
  struct Part: Codable, Equatable, Sendable {
    /// In seconds. Nil until it is known.
    var length: Double?
    /// In order, and apart from each other.
    var played: [ClosedRange<Double>] = []
  }

  /// People skip the credits.
  static let seenShare: Double = 0.8
  /// A player tells its position many times a second, so a longer step is a jump that it did not tell of.
  private static let longestStep: Double = 10

  private(set) var parts: [Part]
  private(set) var part: Int = 0
  private(set) var position: Double = 0

  init(partCount: Int, lengths: [Double]) { parts = (0..<partCount).map { Part(length: lengths[safe: $0]) } }

  /// A part that has not been opened is taken to be as long as the others.
  var share: Double {
    let lengths = parts.compactMap(\.length)
    let total = lengths.reduce(0, +) / Double(max(1, lengths.count)) * Double(parts.count)
    return total > 0 ? parts.flatMap(\.played).map { $0.upperBound - $0.lowerBound }.reduce(0, +) / total : 0
  }

  /// From the start of the first part.
  var elapsed: Double { parts[..<part].compactMap(\.length).reduce(position, +) }

  /// Whether it stands at the end of a part whose length is known.
  var isAtEnd: Bool { parts[part].length.map { position >= $0 - min(2, $0 / 50) } ?? false }

  /// A file that is cut off may still claim its whole length, and the longer claim counts.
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

  /// Returns false after the last part, and then stands at the start again.
  mutating func goToNextPart() -> Bool {
    position = 0
    part = (part + 1) % parts.count
    return part > 0
  }
}
