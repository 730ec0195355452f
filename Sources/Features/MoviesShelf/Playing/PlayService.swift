import MovieSwiftCore
import Platform

/// Plays a copy, and keeps count of how much was played. It blocks until the player ends.
package struct PlayService: Sendable {
  package struct Options: Sendable {
    package var fromStart: Bool = false
    package var environment: [String: String] = [:]
    /// Keeps the player off the terminal.
    package var isQuiet: Bool = false

    package init() {}
  }

  package enum Outcome: Equatable, Sendable {
    /// By a player that can't be followed.
    case started
    /// With the share that has been played, and where it will go on, in seconds.
    case stopped(share: Double, resumesAt: Double)
    case seen
  }

  private static let savingInterval: Duration = .seconds(10)

  private let library: Library
  private let player: String

  package init(library: Library, settings: Settings) {
    self.library = library
    player = settings.player
  }

  /// Those that can be played now. One that was begun comes first, and then the sharpest.
  package func playableCopies(of film: Film) throws -> [ShelvedCopy] {
    let onDisk = try library.copies(of: film.id).filter { $0.files != nil }
    guard let first = onDisk.first?.files else {
      throw Problem(
        .notFound, "This machine has no file of \(film.label).", "Run `movies scan FOLDER` to find your files.")
    }
    guard let playable = onDisk.filter({ $0.files?.isAvailable == true }).nonEmpty else {
      throw Problem(
        .unavailable, "The file of \(film.label) is away: \(first.parts.first?.path ?? "").",
        "Plug its drive in, or run `movies scan` if it has moved.")
    }
    let ranks = try playable.map { shelved in
      (try stored(of: shelved) == nil ? 0 : 1, shelved.files?.streams?.resolution ?? 0)
    }
    return playable.indices.sorted { ranks[$0] > ranks[$1] }.map { playable[$0] }
  }

  package func play(_ shelved: ShelvedCopy, _ options: Options) throws -> Outcome {
    guard let files = shelved.files else { throw Problem.noCopy(String(shelved.copy.id)) }
    // A path with spaces is one program. Anything else is a program and its options.
    let command = Files.exists(player) ? [player] : player.split(whereSeparator: \.isWhitespace).map(String.init)
    guard Files.name(of: command.first ?? "") == "mpv" else {
      let code = Subprocess.run(
        command + files.parts.map(\.path), environment: options.environment, quietly: options.isQuiet)
      guard code == 0 else { throw failure(of: command, code: code) }
      return .started
    }

    let fresh = Playback(partCount: files.parts.count, lengths: files.streams?.lengths ?? [])
    var playback = try options.fromStart ? fresh : stored(of: shelved) ?? fresh
    let mpv = MPV(command: command, environment: options.environment, isQuiet: options.isQuiet)
    while try playPart(of: shelved, files: files, with: mpv, playback: &playback), playback.goToNextPart() {}
    try keep(playback, of: shelved)
    return playback.share >= Playback.seenShare ? .seen : .stopped(share: playback.share, resumesAt: playback.elapsed)
  }

  /// Once its viewing is logged or declined, the next playing is another.
  package func startAfresh(_ shelved: ShelvedCopy) throws { try keep(nil, of: shelved) }

  /// Returns whether it came to the part's end.
  private func playPart(of shelved: ShelvedCopy, files: CopyFiles, with mpv: MPV, playback: inout Playback) throws
    -> Bool
  {
    var state = playback
    // The first position may be a little before the one that was asked for.
    var isSeeking = state.position > 0
    var ending: String?
    var lastSaved = ContinuousClock.now
    let code = mpv.play(files.parts[state.part], of: files.kind, from: state.position) { event in
      switch event {
      case .length(let seconds): state.learn(length: seconds)
      case .seek: isSeeking = true
      case .end(let reason): ending = reason
      case .position(let seconds):
        state.move(to: seconds, bySeeking: isSeeking)
        isSeeking = false
        guard .now - lastSaved > Self.savingInterval else { return }
        // In case this process is killed. The last saving reports any failure.
        try? keep(state, of: shelved)
        lastSaved = .now
      }
    }
    let hasPlayed = state != playback
    playback = state
    guard hasPlayed || ending != "error" && code == 0 || ending == "quit" else {
      throw failure(of: mpv.command, code: code)
    }
    return ending == "eof" || state.isAtEnd
  }

  private func failure(of command: [String], code: Int32?) -> Problem {
    let name = command.first ?? ""
    guard let code else {
      return Problem(
        .failed, "\(name) could not be started.", "Install it, or name another with `movies config player NAME`.")
    }
    return Problem(
      .failed, "\(name) could not play it, and ended with code \(code).", "Check the file, or run `movies scan`.")
  }

  /// A file that has been replaced starts afresh.
  private static func key(of shelved: ShelvedCopy) -> String {
    "playback:" + String(hiddenIDFrom: "\(shelved.copy.uid)|\(shelved.files?.parts.map(\.size) ?? [])")
  }

  private func stored(of shelved: ShelvedCopy) throws -> Playback? {
    try library.machineValues.value(named: Self.key(of: shelved))
  }

  private func keep(_ playback: Playback?, of shelved: ShelvedCopy) throws {
    try library.machineValues.set(playback, named: Self.key(of: shelved))
  }
}
