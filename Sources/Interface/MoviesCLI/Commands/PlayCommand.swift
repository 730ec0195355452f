import CommandKit
import MovieSwiftCore
import MoviesCollection
import MoviesShelf
import MoviesViews
import Platform

extension Option {
  fileprivate static let fromStart: Option = Option("from-start", "Do not go on where you left off.")
}

extension MoviesCommand {
  static let play: Self = Command(
    "play", "Play a film that a scan has found.",
    details: """
      With mpv it goes on where you left off. Once most of the film has been played, it offers to log a viewing; in a script \
      it logs it. Another player, set with `movies config player`, is only started.
      """,
    arguments: [.film], options: [.fromStart, .copy], examples: ["play Alien", "play Heat --from-start"]
  ) { call, session in
    let film = try await session.ownedFilm(call[0] == "-" ? session.names(["-"]).first?.description ?? "" : call[0])
    let (change, outcome) = try await session.play(film, fromStart: call.has(.fromStart))
    try session.report(change) { $0.adding(["logged": change.isChanged, "seen": outcome == .seen]) }
  }
}

extension Session {
  func play(_ film: Film, fromStart: Bool = false) async throws -> (change: Change, outcome: PlayService.Outcome) {
    let services = try services
    await services.fetchMissingRuntime(of: film)
    let copies = try services.playing.playableCopies(of: film, includingFarShorter: flags.has(.copy))
    // Nothing is lost by playing the wrong one, so a script gets the best.
    let copy = try flags.has(.copy) || console.isInteractive ? choose(among: copies, of: film) : copies[0]
    var options = PlayService.Options()
    options.fromStart = fromStart
    options.environment = world.environment
    options.isQuiet = !console.isInteractive || console.format == .json
    let outcome = try Subprocess.leavingInterrupts { try services.playing.play(copy, options) }

    let unchanged = { (summary: String) in (Change(isChanged: false, summary: summary, films: [film.id]), outcome) }
    switch outcome {
    case .started: return unchanged("Played \(film.label). Only mpv can be followed, so log it with `movies watch`")
    case .stopped(let share, let seconds):
      let place =
        seconds < 1 ? "It starts from the beginning next time" : "It goes on at \(Self.time(seconds)) next time"
      let amount = share.map { "\(Int($0 * 100))%" } ?? "some"
      return unchanged("Played \(amount) of \(film.label), so nothing was logged. \(place)")
    case .tooShort(let copyLength, let filmLength, let mayBeCut):
      let lengths = "This copy lasts \(Self.time(copyLength)), and \(film.label) \(Self.time(filmLength))"
      let canAsk = mayBeCut && console.isInteractive && !flags.has(.yes)
      guard canAsk, console.confirm("\(lengths). Is it a shorter cut, with nothing missing?") else {
        return unchanged("\(lengths), so nothing was logged. If you saw the whole film, log it with `movies watch`")
      }
    case .seen: break
    }
    return (try await services.finishPlaying(copy, of: film, logging: askForViewing(of: film)), .seen)
  }

  /// Nil where the user declines.
  private func askForViewing(of film: Film) -> ViewingDraft? {
    var draft = ViewingDraft()
    guard console.isInteractive, !flags.has(.yes) else { return draft }
    guard console.offer("Log a viewing of \(film.label)?") == true else { return nil }
    while let stars = console.ask("Stars, from 0.5 to 5, or Enter for none: ")?.nonEmpty {
      do {
        draft.rating = .some(try Rating.typed(stars))
        break
      } catch {
        console.remark(error.description, .warning)
      }
    }
    return draft
  }

  /// "1:02:03".
  private static func time(_ seconds: Double) -> String {
    let whole = Int(seconds.clamped(to: 0...1e9))
    return "\(whole / 3_600):\((whole / 60 % 60).padded(to: 2)):\((whole % 60).padded(to: 2))"
  }
}
