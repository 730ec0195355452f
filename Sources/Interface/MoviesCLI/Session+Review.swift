import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

/// `match --review`.
extension Session {
  private enum Answer {
    case film(Film)
    case notAtTMDB, skip, stop
  }

  private static let mostResults: Int = 10

  /// Each answer is saved as it is given, so that stopping loses nothing.
  func reviewMatches() async throws {
    let matches = try library.unconfirmedMatches()
    guard console.isInteractive, console.format == .page, !matches.isEmpty else { return try list(matches) }
    reviewing: for (index, match) in matches.enumerated() {
      let movie = try library.movie(match.film.id) ?? Movie(match.film)
      let heading = Line("\(index + 1) of \(matches.count.grouped)", .heading)
      console.remark([Line(), heading] + reviewCard(match, movie: movie, width: console.width))
      switch try await answer(to: match) {
      case .film(let film): try await report(services.matching.settle(match, as: film))
      case .notAtTMDB: try await report(services.matching.settle(match, as: nil))
      case .skip: continue
      case .stop: break reviewing
      }
    }
    let left = try library.unconfirmedFilms().count
    console.remark(left == 0 ? "That was all of them." : "\(left.counted("film")) still to check.")
  }

  private func answer(to match: UnconfirmedMatch) async throws -> Answer {
    let hints = keyHints([
      ("y", "it is right"), ("/", "search"), ("x", "not at TMDB"), ("space", "skip"), ("q", "stop"),
    ])
    console.remark([hints.clipped(to: console.width)])
    while true {
      switch world.streams.readKey() {
      case .character("y"): return .film(match.film)
      case .character("x"): return .notAtTMDB
      case .character(" "), .right: return .skip
      case .character("q"), .escape, .control("c"), .control("d"), nil: return .stop
      case .character("/"), .character("n"):
        if let film = try await search(for: match) { return .film(film) }
        console.remark([hints.clipped(to: console.width)])
      default: continue
      }
    }
  }

  /// Nil if the user chose none. A search that fails must not end the review.
  private func search(for match: UnconfirmedMatch) async throws -> Film? {
    let prompt = Line("Title or id, or Enter for “\(match.clue.title)”: ").text
    guard let typed = world.streams.ask(prompt, false) else { return nil }
    let words = typed.nonBlank ?? match.clue.title
    let services = try services
    let found = await Result.of { try await services.search.films(words, limit: Self.mostResults) }
    guard let results = try? found.get(), !results.isEmpty else {
      console.remark(found.problem?.description ?? "No film fits “\(words)”.", .warning)
      return nil
    }
    let rows = try await described(results.map { try library.movie($0.id) ?? Movie($0.film) })
    let table = filmTable(rows, numbered: true).lines(width: console.width)
    guard let index = console.pick("Which is \(match.rowLabel)?", from: table, count: rows.count, orEnter: "go back")
    else { return nil }
    return try library.movie(rows[index].id)?.film ?? rows[index].film
  }

  private func list(_ matches: [UnconfirmedMatch]) throws {
    try console.show(
      json: {
        let films = try library.summaries(of: matches.compactMap { try library.row($0.film.id) })
        return zip(films, matches).map { film, match in JSON.object(["film": film, "row": match]) }
      },
      records: {
        matches.map { match in
          let film = [match.film.id.description, match.film.title, match.film.year.field]
          return film + [match.clue.title, match.clue.year.field, match.doubt.rawValue, match.source ?? ""]
        }
      },
      page: { matches.isEmpty ? [] : unconfirmedTable(matches).lines(width: console.width) })
    console.remark(
      matches.isEmpty
        ? "There is no match to check."
        : "Settle each with `movies match FILM --confirm` or `--to FILM`, or run this on a terminal.")
  }
}
