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
    /// With the share that has been played, if the length is known, and where it will go on, in seconds.
    case stopped(share: Double?, resumesAt: Double)
    /// The copy was played through, but is too short to count as the film. The lengths are in seconds.
    case tooShort(copy: Double, film: Double, mayBeCut: Bool)
    case seen
  }

  private struct Candidate {
    let shelved: ShelvedCopy
    let files: CopyFiles
    let playback: Playback
  }

  private static let savingInterval: Duration = .seconds(10)

  private let library: Library
  private let player: String

  package init(library: Library, settings: Settings) {
    self.library = library
    player = settings.player
  }

  /// Returns the copies that can be played now, the best first: one that was begun, then a whole one, then the sharpest.
  /// A copy that is far shorter than the film is left out, unless it is asked for or the film has no other.
  package func playableCopies(of film: Film, includingFarShorter: Bool = false) throws -> [ShelvedCopy] {
    let length = try length(of: film.id)
    let onDisk = try library.copies(of: film.id).compactMap { shelved in
      try shelved.files.map { Candidate(shelved: shelved, files: $0, playback: try playback(of: shelved, files: $0)) }
    }
    let longEnough = onDisk.filter { includingFarShorter || length.fit(of: $0.playback) != .farShorter }
    let wanted = longEnough.nonEmpty ?? onDisk
    guard let first = wanted.first?.files else {
      throw Problem(
        .notFound, "This machine has no file of \(film.label).", "Run `movies scan FOLDER` to find your files.")
    }
    guard let playable = wanted.filter(\.files.isAvailable).nonEmpty else {
      throw Problem(
        .unavailable, "The file of \(film.label) is away: \(first.parts.first?.path ?? "").",
        "Plug its drive in, or run `movies scan` if it has moved.")
    }
    func rank(_ copy: Candidate) -> (Int, FilmLength.Fit, Int, Int) {
      let size = copy.files.parts.map(\.size).reduce(0, +)
      return (copy.playback.isBegun ? 1 : 0, length.fit(of: copy.playback), copy.files.streams?.resolution ?? 0, size)
    }
    return playable.sorted { rank($0) > rank($1) }.map(\.shelved)
  }

  package func play(_ shelved: ShelvedCopy, _ options: Options) throws -> Outcome {
    guard let files = shelved.files else { throw Problem.noCopy(String(shelved.copy.id)) }
    let command = PlayerCommand(player, home: options.environment["HOME"])
    guard command.isMPV else {
      let code = Subprocess.run(
        command.words + files.parts.map(\.path), environment: options.environment, quietly: options.isQuiet)
      guard code == 0 else { throw failure(of: command, code: code) }
      return .started
    }

    var playback = try options.fromStart ? Playback(of: files) : playback(of: shelved, files: files)
    let mpv = MPV(command: command, environment: options.environment, isQuiet: options.isQuiet)
    var goesOn = true
    while goesOn {
      let isPartOver = try playPart(of: shelved, files: files, with: mpv, playback: &playback)
      goesOn = isPartOver && playback.goToNextPart()
      try keep(playback, of: shelved)
    }
    return try conclude(playback, of: shelved)
  }

  /// Once its viewing is logged or declined, the next playing is another.
  package func startAfresh(_ shelved: ShelvedCopy) throws { try keep(nil, of: shelved) }

  private func conclude(_ playback: Playback, of shelved: ShelvedCopy) throws -> Outcome {
    let length = try length(of: shelved.copy.film)
    if length.isSeen(in: playback) { return .seen }
    let fit = length.fit(of: playback)
    guard fit != .whole, length.isPlayedThrough(playback), let copy = playback.length, let film = length.seconds else {
      return .stopped(share: length.share(of: playback), resumesAt: playback.elapsed)
    }
    if playback.elapsed == 0 {
      // A copy that was played to its end is no longer preferred as one that was begun.
      var finished = playback
      finished.forgetWhatWasPlayed()
      try keep(finished, of: shelved)
    }
    return .tooShort(copy: copy, film: film, mayBeCut: fit == .shorter)
  }

  /// Returns whether the viewer is done with the part, and not just stopping for now.
  private func playPart(of shelved: ShelvedCopy, files: CopyFiles, with mpv: MPV, playback: inout Playback) throws
    -> Bool
  {
    let target = MPV.target(files.parts[playback.part], of: files.kind)
    var tracker = PlaybackTracker(playback) { path in Self.isSameFile(path, target.address) }
    var lastSaved = ContinuousClock.now
    var wasQuit = false
    let code = mpv.play(target, resuming: playback) { event in
      let request = tracker.handle(event)
      if event == .closed(reason: "quit"), tracker.ending == nil { wasQuit = true }
      if tracker.hasOpened, .now - lastSaved > Self.savingInterval {
        // This saving is in case the process is killed. The last one reports any failure.
        try? keep(tracker.playback, of: shelved)
        lastSaved = .now
      }
      return request
    }
    // mpv ends with 0 when it is told to quit, even if the file had failed.
    if !tracker.hasOpened, tracker.ending == .failed { throw failure(of: mpv.command, code: 0) }
    guard tracker.hasOpened || wasQuit || code == 0 else { throw failure(of: mpv.command, code: code) }
    playback = tracker.playback
    if case .left(let path) = tracker.ending, let next = files.parts[safe: playback.part + 1] {
      // A script may have put the next part on mpv's playlist, and the viewer skipped to it.
      if Self.isSameFile(path, next.path) { return true }
    }
    return tracker.ending == .reachedEnd || playback.isAtEnd
  }

  /// Some versions of mpv report a path in a tidier form than they were given.
  private static func isSameFile(_ path: String, _ other: String) -> Bool {
    path == other || Files.resolvingLinks(path) == Files.resolvingLinks(other)
  }

  private func length(of film: MovieID) throws -> FilmLength {
    let copies = try library.copies(of: film).compactMap { shelved in
      try shelved.files.flatMap { try playback(of: shelved, files: $0).length }
    }
    return FilmLength(minutes: try library.movie(film)?.runtime, copies: copies)
  }

  private func failure(of command: PlayerCommand, code: Int32?) -> Problem {
    let name = command.program
    guard let code else {
      return Problem(
        .failed, "\(name) could not be started.", "Install it, or name another with `movies config player NAME`.")
    }
    let ending = code == 0 ? "" : ", and ended with code \(code)"
    return Problem(.failed, "\(name) could not play it\(ending).", "Check the file, or run `movies scan`.")
  }

  /// A file that has been replaced starts afresh.
  private static func key(of shelved: ShelvedCopy) -> String {
    "playback:" + String(hiddenIDFrom: "\(shelved.copy.uid)|\(shelved.files?.parts.map(\.size) ?? [])")
  }

  /// Returns the stored playback, or else a fresh one.
  private func playback(of shelved: ShelvedCopy, files: CopyFiles) throws -> Playback {
    try library.machineValues.value(named: Self.key(of: shelved)) ?? Playback(of: files)
  }

  private func keep(_ playback: Playback?, of shelved: ShelvedCopy) throws {
    try library.machineValues.set(playback, named: Self.key(of: shelved))
  }
}

extension Playback {
  fileprivate init(of files: CopyFiles) {
    self.init(partCount: files.parts.count, lengths: files.streams?.lengths ?? [])
  }
}
