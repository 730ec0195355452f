import CommandKit
import MovieSwiftCore
import MoviesServices
import MoviesViews
import Platform
import TerminalKit

extension Option {
  fileprivate static let description: Option = Option("description", value: "TEXT", "What the list is about.")
  fileprivate static let smartQuery: Option = Option(
    "query", value: "Q", "Make it a smart list, which holds whatever this finds.", .wholeQuery)
  fileprivate static let at: Option = Option(
    "at", value: "N", "Put them at this position, also those that are on the list already. 1 is the top.")
}

extension MoviesCommand {
  static let lists: Self = Command(
    "list", "Show all lists, with their counts.",
    details: "The lists wishlist (also watchlist), seen and liked always exist. List names ignore case.",
    examples: ["list"]
  ) { _, session in
    let infos = try session.library.lists()
    let lists = try zip(infos, session.services.finder.progress(of: infos)).map { (info: $0, progress: $1) }
    try session.console.show(
      json: {
        lists.map { list, progress in
          JSON.object([
            "name": list.name, "count": progress.count, "description": list.description, "query": list.query,
            "seen": progress.seen,
          ])
        }
      },
      records: { lists.map { [$0.name, String($1.count), String($1.seen), $0.description ?? "", $0.query ?? ""] } },
      page: { listsTable(lists).lines(width: session.console.width) })
    if session.console.format == .page, let advice = try session.emptyCollectionAdvice() {
      session.console.remark(advice)
    }
  }

  static let listAdd: Self = Command(
    "list add", "Put films on a list.",
    details:
      "A missing list is created, unless its name looks like a misspelling of another's. Adding twice changes nothing.",
    arguments: [.list, .films], options: [.at, .local],
    examples: [
      "list add \"Space horror\" \"Alien (1979)\" tmdb:679", "list add wishlist \"Our Wedding (2011)\" --local",
      "list add \"Space horror\" \"The Thing (1982)\" --at 1", "search alien | head -3 | movies list add Sequels -",
    ]
  ) { call, session in
    let services = try session.services
    let position = try call[.at].map(Self.position)
    let names = try session.names(call.arguments.dropFirst())
    guard !names.isEmpty else {
      return try session.report(Change(isChanged: false, summary: "There were no films to add"))
    }
    let list = try session.listToAddTo(call[0])
    let movies = try await session.films(names, for: .changing)
    try await session.report(services.lists.add(movies.map(\.film), toListNamed: list, at: position))
    await session.fetchPosters(of: movies)
  }

  static let listRemove: Self = Command(
    "list remove", "Take films off a list.", arguments: [.list, .films],
    examples: ["list remove \"Space horror\" Aliens"]
  ) { call, session in
    let services = try session.services
    let list = try services.library.list(named: call[0])
    var films: [Film] = []
    for name in try session.names(call.arguments.dropFirst()) {
      films.append(try await session.picking { try services.lists.film(name, on: list) }.film)
    }
    try await session.report(services.lists.remove(films, from: list))
    for film in films where list.id == .builtIn(.seen) {
      guard try services.library.record(film.id)?.rating != nil else { continue }
      session.console.remark("\(film.label) keeps its rating; `movies rate \(film.id) none` removes that.")
    }
  }

  static let listShow: Self = Command(
    "list show", "Show the films of a list.",
    details:
      "Sorting by rating, score, popularity or taste puts the highest first, and the other keys put the lowest first. Unknown values come last.",
    arguments: [.list], options: [.sort, .reverse, .limit, .posters],
    examples: ["list show \"space horror\" --sort release"]
  ) { call, session in
    let order = try call.ordering()
    let library = try session.library
    let list = try library.list(named: call[0])
    let services = try session.services
    let fault = try services.finder.faults(among: [list]).first
    if let fault { services.notify(.warning(fault.warning)) }
    try await session.show(
      fault == nil ? services.finder.films(on: list, order) : [], header: session.header(of: list), sortedBy: order.key,
      empty: list.query == nil
        ? session.advice("There is nothing in \(list.label).", step: "add a film with `movies list add LIST FILM`")
        : "There is nothing in \(list.label)."
    ) { film, json in
      json.adding(["position": film.place?.position, "added": film.place?.added, "list_note": film.place?.note])
    }
  }

  static let listCreate: Self = Command(
    "list create", "Make a list.", arguments: [Argument("LIST")], options: [.description, .smartQuery],
    examples: [
      "list create Noir --description \"Rain and regret\"", "list create Short --query \"list:wishlist runtime:..90\"",
    ]
  ) { call, session in
    try await session.report(
      session.services.lists.create(call[0], description: call[.description], query: call[.smartQuery]))
  }

  static let listEdit: Self = Command(
    "list edit", "Change a list's description or query.", details: "An empty value clears it.", arguments: [.list],
    options: [.description, .smartQuery],
    examples: ["list edit Noir --description \"Shadows and rain\""]
  ) { call, session in
    guard call.has(.description) || call.has(.smartQuery) else {
      throw UsageError("Nothing says what to change.", "Add --description TEXT or --query Q.")
    }
    try await session.report(
      session.services.lists.edit(
        session.library.list(named: call[0]), description: call[.description], query: call[.smartQuery]))
  }

  static let listRename: Self = Command(
    "list rename", "Give a list another name.", arguments: [.list, Argument("NAME")],
    examples: ["list rename Noir \"Film noir\""]
  ) { call, session in
    try await session.report(session.services.lists.rename(session.library.list(named: call[0]), to: call[1]))
  }

  static let listDelete: Self = Command(
    "list delete", "Delete a list.",
    details: "Its films keep their ratings and viewings, and `movies undo` brings it back.",
    arguments: [.list], examples: ["list delete \"Film noir\""]
  ) { call, session in
    try await session.report(session.services.lists.delete(session.library.list(named: call[0])))
  }

  static let listMove: Self = Command(
    "list move", "Move a film to another place in its list.", arguments: [.list, .film, Argument("POSITION")],
    examples: ["list move \"Space horror\" Alien 1"]
  ) { call, session in
    let position = try Self.position(call[2])
    let list = try session.library.list(named: call[0])
    try await session.report(session.services.lists.move(session.film(call[1], on: list), on: list, to: position))
  }

  static let listCover: Self = Command(
    "list cover", "Choose the film whose poster stands for a list.", arguments: [.list, .film],
    examples: ["list cover \"Space horror\" Alien"]
  ) { call, session in
    let list = try session.library.list(named: call[0])
    try await session.report(session.services.lists.setCover(of: list, to: session.film(call[1], on: list)))
  }

  private static func position(_ typed: String) throws -> Int {
    guard let position = typed.digits, position > 0 else {
      throw UsageError("“\(typed)” is no position.", "Give a whole number; 1 is the top.")
    }
    return position
  }
}

extension Session {
  fileprivate func header(of list: ListInfo) async throws -> [Line] {
    guard console.format == .page else { return [] }
    let (progress, cover) = (try services.finder.progress(of: list), try library.cover(of: list.id))
    let picture = try await picture(
      cover?.posterPath, title: "", size: cover == nil || posterSize == nil ? nil : .poster(columns: 12))
    return illustrated(picture, width: console.width) { listHeader(list, progress: progress, cover: cover, width: $0) }
  }

  /// Guards against a slip of the finger making a second list.
  fileprivate func listToAddTo(_ typed: String) throws -> String {
    guard !flags.has(.yes), let meant = try services.lists.lookalike(of: typed) else { return typed }
    if console.isInteractive {
      let choices = [Line("1  Add to “\(meant)”"), Line("2  Create “\(typed)”")]
      guard let index = console.pick("You have no list named “\(typed)”.", from: choices, count: 2) else {
        throw Problem.stopped
      }
      return [meant, typed][index]
    }
    throw Problem(
      .notFound, "You have no list named “\(typed)”. Did you mean “\(meant)”?",
      "To make a new list, add --yes or run `movies list create`.")
  }

}
