import CommandKit
import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

/// The results that many commands print.
extension Session {
  /// `empty` is said on stderr when there are none. `more` adds to each film's JSON.
  func show(
    _ films: [FilmRow], header: [Line] = [], sortedBy key: SortKey? = nil, empty: String,
    more: (FilmRow, JSON) -> JSON = { $1 }
  ) async throws {
    let wall = flags.has(.posters) && console.painter != nil ? Wall(width: console.width) : nil
    let posters =
      if let wall { try await pictures(films.map(\.posterPath), size: wall.poster) } else { [String: [Line]]() }
    try console.show(
      json: {
        try library.summaries(of: films).map {
          more($0.row, $0.row.reason == nil ? $0.json : $0.json.adding(["reason": $0.row.reason]))
        }
      }, records: { films.map(\.record) },
      page: {
        Layout.stack([
          header,
          wall?.lines(films) { posters[$0.posterPath ?? ""] }
            ?? filmListing(films, sortedBy: key, width: console.width),
        ])
      })
    if films.isEmpty { console.remark(empty) }
  }

  /// `what` ends "… has no effect on".
  func remarkOnUnused(_ options: [Option], by what: String) {
    for option in options where flags.has(option) {
      console.remark("--\(option.name) has no effect on \(what).", .warning)
    }
  }

  func creditStreaming(in query: Query) { if query.asksAboutStreaming { console.remark(About.streamingCredit) } }

  /// A person gets the sentence. A script gets the films, and the sentence on stderr.
  func report(_ change: Change, more: (JSON) -> JSON = { $0 }) throws {
    if change.isChanged { hasReportedChange.store(true, ordering: .relaxed) }
    let rows = { try change.films.compactMap(self.library.row) }
    try console.show(
      json: {
        more(
          .object(["changed": change.isChanged, "films": try library.summaries(of: rows()), "message": change.summary]))
      },
      records: { try rows().map(\.record) },
      page: {
        outcomeLines(change.summary + ".", isChanged: change.isChanged, width: console.width)
      })
    if console.format == .records { console.remark(change.summary + ".", .plain) }
  }

  func report(_ problem: Problem) {
    var (films, people): ([FilmRow], [Person]) = ([], [])
    if case .films(let candidates, _) = problem.detail { films = (try? library.rows(for: candidates)) ?? [] }
    if case .people(let candidates) = problem.detail { people = candidates }
    if console.format == .json {
      let candidates = films.isEmpty ? people.map(\.json) : ((try? library.summaries(of: films)) ?? []).map(\.json)
      let error = JSON.object([
        "code": Int(problem.kind.rawValue), "message": problem.description, "candidates": candidates,
      ])
      try? console.write(JSON.object(["error": error]).text + "\n")
    }
    console.remark(problem.cause, label: Line("error: ", .failure), .plain)
    if case .query(let text, let fault) = problem.detail {
      console.remark(caret(under: fault, of: text, width: console.width))
    }
    if world.streams.errorIsTerminal {
      if !films.isEmpty { console.remark(filmTable(films).lines(width: console.width)) }
      if !people.isEmpty { console.remark(peopleTable(people).lines(width: console.width)) }
    } else {
      world.streams.writeError(
        TabSeparated.text(films.map(\.record) + people.map(\.record)))
    }
    console.advise(problem.nextStep)
  }
}

extension FilmRow {
  /// A film's columns in a pipe. They are documented, and only ever added to at the end.
  var record: [String] {
    var marks = isSeen ? "seen" : ""
    if isWished { marks += marks.isEmpty ? "wishlist" : ",wishlist" }
    if isLiked { marks += marks.isEmpty ? "liked" : ",liked" }
    var columns = [
      id.description, title, year.field, directors.count == 1 ? directors[0] : directors.joined(separator: ", "),
      runtime.field,
      score?.oneDecimal ?? "", rating.field, marks,
    ]
    if let place { columns += [String(place.position), place.added.field, place.note ?? ""] }
    if let last = reason ?? remark { columns.append(last) }
    return columns
  }
}

extension Person {
  var record: [String] { [handle, name, department ?? "", knownFor.joined(separator: ", ")] }
}

extension Optional where Wrapped: CustomStringConvertible {
  /// An unknown value is an empty column.
  var field: String { self?.description ?? "" }
}
