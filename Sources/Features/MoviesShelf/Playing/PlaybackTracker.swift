/// Turns the events of one run of mpv into a playback. It counts only the file that mpv was started on.
struct PlaybackTracker {
  enum Ending: Equatable {
    case reachedEnd
    case failed
    /// The viewer or a script went on to the file with this path.
    case left(for: String)
  }

  private enum Seeking {
    case no, underWay
    /// The next position is where the seek landed.
    case landing
  }

  private(set) var playback: Playback
  /// Nil while the file plays, and when the viewer has quit.
  private(set) var ending: Ending?
  /// Whether mpv has reported any position in the file.
  private(set) var hasOpened: Bool = false

  private let isOurFile: (String) -> Bool
  private var isClosed: Bool = false
  private var seeking: Seeking
  private var isCut: Bool = false
  private var firstLength: Double?

  init(_ playback: Playback, isOurFile: @escaping (String) -> Bool) {
    self.playback = playback
    self.isOurFile = isOurFile
    // The first position may be a little before the one that was asked for.
    seeking = playback.position > 0 ? .landing : .no
  }

  /// Returns what mpv should be told, if anything.
  mutating func handle(_ event: MPVEvent) -> MPV.Request? {
    guard ending == nil else { return nil }
    switch event {
    case .path(let path) where !isOurFile(path): return end(.left(for: path))
    case .path: isClosed = false
    // A change of edition closes the file and opens it again. Only a new subscription reports an unchanged path.
    case .opening: return isClosed ? .subscribe : nil
    case .idle: return isClosed ? .quit : nil
    case _ where isClosed: break
    case .reachedEnd, .closed(reason: "eof"):
      playback.confirmLength()
      return end(.reachedEnd)
    case .closed(reason: "error"): return end(.failed)
    case .closed:
      isClosed = true
      seeking = .landing
      firstLength = nil
    case .isCut(let isCut):
      self.isCut = isCut
      // mpv may report the length first.
      if let firstLength { learn(length: firstLength) }
    case .length(let seconds): learn(length: seconds)
    case .option(let name, let value): playback.choose(value, for: name)
    case .seekBegan: seeking = .underWay
    case .seekEnded: if seeking == .underWay { seeking = .landing }
    case .position(let seconds):
      hasOpened = true
      playback.move(to: seconds, bySeeking: seeking != .no)
      if seeking == .landing { seeking = .no }
    }
    return nil
  }

  private mutating func end(_ ending: Ending) -> MPV.Request {
    self.ending = ending
    return .quit
  }

  private mutating func learn(length: Double) {
    let first = firstLength ?? length
    firstLength = first
    // Where a file does not say how long it is, mpv reports how far it has read.
    let isGrowing = length > first * 1.01
    playback.learn(length: length, from: isCut ? .orderedChapters : isGrowing ? .readingSoFar : .file)
  }
}
