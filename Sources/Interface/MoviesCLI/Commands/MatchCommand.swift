import CommandKit
import MovieSwiftCore
import MoviesMatching
import MoviesMerge
import MoviesViews
import Platform
import TerminalKit

extension MoviesCommand {
  private static let target: Option = Option(
    "to", value: "FILM", "The film that it really is, or none if TMDB lacks it.")
  private static let review: Option = Option(
    "review", "Go through the matches to check. A script gets a list of them.")
  private static let confirm: Option = Option("confirm", "Say that the film's match is right.")

  static let match: Self = Command(
    "match", "Match your films at TMDB, or correct a wrong match.",
    details: """
      Alone, it looks up the films that have no match, takes each clear one, and asks about the rest. It never matches your own film without asking. A match on weak evidence \
      is marked as one to check. A correction moves only what came from the mismatched rows. \
      Your answers are remembered for later imports.
      """,
    arguments: [Argument("FILM", required: false, joinsWords: true, .lookUp("films"))],
    options: [target, review, confirm],
    examples: [
      "match", "match --review", "match Heat --confirm", "match local:1 --to tmdb:348",
      "match \"Heat (1995)\" --to none",
    ]
  ) { call, session in
    if try call.choice(of: target, review, confirm) == review.name {
      guard call.arguments.isEmpty else {
        throw UsageError("--review takes no film.", "For one film, use `movies match FILM --confirm` or --to.")
      }
      return try await session.reviewMatches()
    }
    guard call.arguments.isEmpty != (call.has(target) || call.has(confirm)) else {
      throw UsageError("FILM goes together with --to or --confirm.", "Try `movies match local:7 --to tmdb:348`.")
    }
    if call.has(confirm) {
      let film = try await session.film(toCorrect: session.name(call[0]))
      return try await session.report(session.services.matching.confirm(film))
    }
    guard let typed = call[target] else { return try await session.matchAll() }
    let services = try session.services
    let name = try session.name(call[0])
    let film = try await session.film(toCorrect: name)
    let movie = typed.lowercased() == "none" ? nil : try await session.target(typed, for: film)
    try await session.report(
      services.matching.apply([
        services.matching.answer(
          film, is: movie?.film, rowsNamed: name == .title(film.title, year: film.year) ? nil : name)
      ]))
  }
}

extension Session {
  fileprivate func film(toCorrect name: FilmName) async throws -> Film {
    let services = try services
    do {
      return try await picking { try services.diary.recordedFilm(name) }.film
    } catch let problem as Problem where problem.kind == .notFound {
      guard let film = try services.matching.film(forRowsNamed: name) else { throw problem }
      return film
    }
  }

  /// The film being matched is no candidate for itself.
  fileprivate func target(_ typed: String, for film: Film) async throws -> Movie {
    let services = try services
    var resolver = services.resolver
    resolver.excluded = film.id
    resolver.canAsk = console.isInteractive
    let name = try name(typed)
    let result = await Result.of { try await resolver.film(name, for: .changing) }
    return try await services.details.completing([picking { try result.get() }])[0]
  }

  fileprivate func matchAll() async throws {
    let matching = try services.matching
    var survey = try await matching.survey(progress: progress)
    if console.isInteractive { try await ask(about: &survey) }
    if let failure = survey.failures.first, survey.links.isEmpty { throw failure }
    let change = try await matching.apply(survey.links)

    let unconfirmed = try countUnconfirmed(in: survey)
    let isAllSettled = survey.links.isEmpty && survey.doubts.isEmpty && survey.unknown.isEmpty && unconfirmed == 0
    if isAllSettled, console.format == .page { return console.remark("No film is waiting for a match.", .plain) }
    let shown = Set(try await described(survey.doubts.flatMap(\.candidates)).map(\.id))
    let doubts = try survey.doubts.map {
      (film: $0.film, rows: try library.rows(for: $0.candidates.filter { shown.contains($0.id) }))
    }
    let json = try doubts.map {
      JSON.object([
        "film": try library.summaries(of: [library.row($0.film.id)].compactMap { $0 }).first,
        "candidates": try library.summaries(of: $0.rows),
      ])
    }
    if console.format == .records {
      // A doubtful film has a line for each candidate, after those that were linked.
      let lines = doubts.flatMap { film, rows in
        rows.map { [film.id.description, film.title, film.year.field] + $0.record.prefix(4) }
      }
      try console.write(TabSeparated.text(lines))
      console.remark(change.summary + ".", .plain)
    } else {
      try report(change) {
        $0.adding([
          "doubtful": json, "unknown": survey.unknown.map(\.id), "not_asked": survey.failures.count,
          "unconfirmed": unconfirmed,
        ])
      }
    }
    try remarkOnOutcome(of: survey)
  }

  /// Matches the films that were waiting for a token, and asks nothing. The token is stored, so a failure is a warning.
  func matchWaitingFilms() async {
    do {
      guard hasLibrary, try !library.filmsNotMatchedYet().isEmpty else { return }
      let matching = try services.matching
      let survey = try await matching.survey(leavingOutOwnFilms: true, progress: progress)
      let change = try await matching.apply(survey.links)
      if change.isChanged { console.remark(change.summary + ". `movies undo` takes that back.", .plain) }
      try remarkOnOutcome(of: survey)
    } catch {
      console.remark(
        "Your films could not be matched. \(Problem(error).description) Then run `movies match`.", .warning)
    }
  }

  private func countUnconfirmed(in survey: MatchSurvey) throws -> Int {
    Set(try library.unconfirmedFilms()).intersection(survey.weakTargets).count
  }

  /// Counts the films of a survey whose links have been applied, and says what is left to do.
  private func remarkOnOutcome(of survey: MatchSurvey) throws {
    let unconfirmed = try countUnconfirmed(in: survey)
    let isAllSettled = survey.links.isEmpty && survey.doubts.isEmpty && survey.unknown.isEmpty && unconfirmed == 0
    if isAllSettled, console.format == .page { return console.remark("No film is waiting for a match.", .plain) }
    let linked = survey.links.count { $0.to != nil }
    let tally = MatchTally(
      matched: linked - unconfirmed, toCheck: unconfirmed + survey.doubts.count,
      notAtTMDB: survey.unknown.count + survey.links.count - linked, notMatchedYet: survey.failures.count)
    if let sentence = tally.sentence { console.remark(sentence, .plain) }
    if unconfirmed > 0 {
      console.remark("`movies match --review` goes through \(unconfirmed.counted("film")) matched on weak evidence.")
    }
    if !survey.doubts.isEmpty {
      let place = console.isInteractive ? "" : " on a terminal"
      console.remark(
        "To choose for \(survey.doubts.map(\.film).label), run `movies match`\(place), or `movies match FILM --to FILM`."
      )
    }
    if let failure = survey.failures.first {
      console.remark("\(failure.description) `movies match` goes on with the rest.", .warning)
    }
  }

  private func ask(about survey: inout MatchSurvey) async throws {
    var open: [MatchSurvey.Doubt] = []
    var remaining = survey.doubts[...]
    while let doubt = remaining.popFirst() {
      let rows = try await described(doubt.candidates)
      let title =
        Line(doubt.film.label, .heading)
        + Line("  \(doubt.film.id), \(survey.doubts.count - remaining.count) of \(survey.doubts.count)", .dim)
      console.remark(
        [Line(), title.clipped(to: console.width)] + filmTable(rows, numbered: true).lines(width: console.width))
      let answer =
        world.streams.ask("Its number, n for none of these, Enter to skip, or q to save and stop: ", false)?.trimmed
        .lowercased() ?? "q"
      let chosen = answer.digits.flatMap { doubt.candidates[safe: $0 - 1] }
      if chosen != nil || answer == "n" {
        survey.links.append(try services.matching.answer(doubt.film, is: chosen?.film))
      } else {
        open.append(doubt)
      }
      if answer == "q" { break }
    }
    survey.doubts = open + remaining
  }
}
