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
    "compare", "Compare your films with a friend's.",
    details: """
      Name a friend whose export you keep, or give any file that import reads. Your collection is left alone. A query \
      narrows the films that are compared. A terminal shows ten films of each part, unless you give --only or --limit.
      """,
    arguments: [Argument("NAME|PATH", .files), .query], options: [.only, .limit, .query] + Option.reading,
    examples: ["compare sam.zip", "compare sam.zip --only both-want", "compare Sam genre:horror"]
  ) { call, session in
    let (limit, console) = (try call.limit(), session.console)
    let report = try await session.comparison(asked: call)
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
  fileprivate func comparison(asked call: Invocation) async throws -> CompareReport {
    var terms = call
    terms.arguments.removeFirst()
    let (typed, query) = (call[0], try terms.query())
    guard let friend = try friend(meantBy: typed) else {
      var dialogue = try ImportDialogue(self, options: call.importOptions())
      return try await services.comparing.compare(with: dialogue.read(typed), matching: query, progress: progress)
    }
    if Files.exists(typed) { console.remark("This is your friend \(friend.name). For the file, write ./\(typed).") }
    remarkOnUnused(Option.reading, by: "a friend's export that is kept")
    return try await services.comparing.compare(with: friend, matching: query, progress: progress)
  }

  /// Returns nil for a path. A friend comes before a file of the same name, since only a file can be named another way.
  private func friend(meantBy typed: String) throws -> Friend? {
    if let friend = try library.findFriend(named: typed) { return friend }
    let mayBePath = typed == "-" || typed.contains("/") || typed.contains(".") || Files.exists(typed)
    return try mayBePath || library.friendNames().isEmpty ? nil : library.friend(named: typed)
  }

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
