import CommandKit
import MovieSwiftCore
import MoviesCatalog
import MoviesCollection
import Platform
import TerminalKit

extension Option {
  fileprivate static let from: Option = Option(
    "from", value: "FILE", "Start from this text, such as one that was kept.", .files)
}

extension MoviesCommand {
  static let listArrange: Self = Command(
    "list arrange", "Reorder a list in $EDITOR.",
    details: """
      The list opens with a film a line, its id first. Moving, deleting and adding lines changes the list, as one step. \
      A new line can be an id or a title. If a line can't be read, nothing changes and your file is kept.
      """,
    arguments: [.list], options: [.from], examples: ["list arrange \"Space horror\""]
  ) { call, session in
    let services = try session.services
    let list = try services.library.list(named: call[0])
    guard list.query == nil else { throw Problem.smartList(list.name) }
    let shown = try services.finder.films(on: list).map(\.film)
    let sheet = ListSheet(shown)
    let start = try call[.from].map { try session.text(in: $0, of: .list) } ?? sheet.text
    let change = try await session.editing(start, as: .list) { edited in
      let films = try await session.films(in: sheet.rows(in: edited), shown: shown)
      // An editor that fails can leave an empty file.
      guard !films.isEmpty || shown.isEmpty || call.has(.yes) else {
        throw Problem(.badInput, "The file names no film, so nothing was changed.", "To empty the list, add --yes.")
      }
      return try await services.lists.arrange(services.library.list(named: list.name), as: films, from: shown)
    }
    try session.report(change)
    let added = Set(change.films).subtracting(shown.map(\.id))
    await session.fetchPosters(of: added.compactMap { try? services.library.movie($0) })
  }
}

extension Session {
  /// Only those that are new to the list are looked up.
  fileprivate func films(in rows: [ListSheet.Row], shown: [Film]) async throws -> [Film] {
    let listed = shown.keyed { FilmName.id($0.id) }
    let newRows = rows.filter { listed[$0.name] == nil }
    var movies: [Movie] = []
    for (row, result) in zip(newRows, try await lookUp(newRows.map(\.name), for: .changing)) {
      let picked = await Result.of { try await picking(orAdding: row.name) { try result.get() } }
      movies.append(try picked.mapError { ListSheet.fault(inLine: row.number, $0) }.get())
    }
    var new = try await services.details.completing(movies).makeIterator()
    let films = rows.compactMap { listed[$0.name] ?? new.next()?.film }
    try ListSheet.requireEachOnce(films, in: rows)
    return films
  }
}
