import CommandKit
import MovieSwiftCore
import MoviesCompare
import MoviesViews
import Platform

extension Option {
  fileprivate static let only: Option = Option(
    "only", value: "PART", "\(TasteComparison.Section.allCases.map(\.typed).listed(with: "or")).",
    .oneOf(TasteComparison.Section.allCases.map(\.typed)))
}

extension MoviesCommand {
  /// Of each part, on a terminal.
  private static let shownFilms: Int = 10

  static let compare: Self = Command(
    "compare", "Compare your films with a friend's export.",
    details: """
      It reads whatever import does, and leaves your collection alone. A terminal shows ten films of each part, unless you \
      give --only or --limit.
      """,
    arguments: [Argument("PATH", .files)], options: [.only, .limit] + Option.reading,
    examples: ["compare sam.zip", "compare sam.zip --only both-want"]
  ) { call, session in
    let (limit, console) = (try call.limit(), session.console)
    var dialogue = try ImportDialogue(session, options: call.importOptions())
    let report = try await session.services.comparing.compare(with: dialogue.read(call[0]), progress: session.progress)
    let sections = TasteComparison.Section.allCases.filter { $0.typed == call[.only] ?? $0.typed }
    let pairs = { (section: TasteComparison.Section) in
      sections.contains(section) ? report.comparison.sections[section, default: []].prefix(limit ?? .max) : []
    }
    try console.show(
      json: {
        let fields = try TasteComparison.Section.allCases.map { ($0.rawValue, try session.json(of: pairs($0))) }
        return JSON.fields(fields).adding([
          "agreement": report.comparison.agreement.json, "unmatched": report.unnamed, "warnings": report.warnings,
        ])
      },
      records: {
        sections.flatMap { section in
          pairs(section).map {
            $0.film.record + [section.rawValue, $0.theirs.rating.field, $0.isUnconfirmed ? "unconfirmed" : ""]
          }
        }
      },
      page: {
        comparisonPage(
          report.comparison, sections: sections, limit: limit ?? (call.has(.only) ? .max : shownFilms),
          width: console.width)
      })
    guard console.format != .json else { return }
    if console.format == .records { console.remark(report.comparison.agreement.words, .plain) }
    if let unnamed = report.unnamed.nonEmpty {
      console.remark(
        "\(unnamed.count.grouped) of their \((report.films + unnamed.count).counted("film")) had to be left out for want of a match, such as \(Array(unnamed.prefix(3)).listed())."
      )
    }
    for warning in report.warnings { console.remark(warning, .warning) }
  }
}

extension Session {
  fileprivate func json(of pairs: ArraySlice<TasteComparison.Pair>) throws -> JSON {
    try zip(pairs, library.summaries(of: pairs.map(\.film))).map { pair, film in
      film.json.adding(["their_rating": pair.theirs.rating, "unconfirmed": pair.isUnconfirmed])
    }.json
  }
}

extension TasteComparison.Agreement {
  fileprivate var json: JSON {
    .object([
      "films": films, "correlation": correlation, "average_gap": averageGap.map { ($0 * 100).rounded() / 100 },
      "message": words,
    ])
  }
}
