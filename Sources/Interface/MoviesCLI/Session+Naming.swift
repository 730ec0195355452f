import MovieSwiftCore
import MoviesCatalog
import MoviesViews
import Platform
import TerminalKit

/// From what was typed to films, with the picker where a name fits several or none.
extension Session {
  private static let mostChoices: Int = 15

  /// `-` stands for the films on standard input, one a line.
  func names(_ typed: some Sequence<String>) throws -> [FilmName] {
    try typed.flatMap { word -> [String] in
      guard word == "-" else { return [word] }
      return try inputLines().compactMap { $0.prefix { $0 != "\t" }.nonBlank }
    }.map { try FilmName($0) }.uniqued()
  }

  func inputLines() throws -> [Substring] {
    String(decoding: try world.streams.readAll(64 << 20), as: UTF8.self).removingByteOrderMark
      .split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
  }

  func name(_ typed: String) throws -> FilmName {
    let names = try names([typed])
    guard names.count == 1 else {
      throw Problem(
        .badInput, "This takes one film, and standard input has \(names.count).", "Give it one line, as with `head -1`."
      )
    }
    return names[0]
  }

  func film(_ typed: String, for purpose: FilmResolver.Purpose) async throws -> Movie {
    try await films([name(typed)], for: purpose)[0]
  }

  /// For a change, each comes with its details, so that the collection is of use offline.
  func films(_ names: [FilmName], for purpose: FilmResolver.Purpose) async throws -> [Movie] {
    let services = try services
    let purpose = purpose == .changing && flags.has(.local) ? .changingLocal : purpose
    let names = purpose == .changingLocal ? names.withoutRespellings : names
    var movies: [Movie] = []
    for (name, result) in zip(names, try await lookUp(names, for: purpose)) {
      // A title that was just kept is not asked about again in another spelling, which would make two films of it.
      if result.problem != nil, movies.contains(where: name.spells) { continue }
      movies.append(try await picking(orAdding: purpose == .changing ? name : nil) { try result.get() })
    }
    return purpose == .looking ? movies : try await services.details.completing(movies)
  }

  /// All at once, and with no question asked yet.
  func lookUp(_ names: [FilmName], for purpose: FilmResolver.Purpose) async throws -> [Result<Movie, Problem>] {
    var resolver = try services.resolver
    resolver.canAsk = console.isInteractive
    let report = { (done: Int) in self.progress("Looking up", done, names.count) }
    return try await names.concurrently(onDone: report) { [resolver] in try await resolver.film($0, for: purpose) }
  }

  func film(_ typed: String, on list: ListInfo) async throws -> Film {
    try await picking { try services.lists.film(name(typed), on: list) }.film
  }

  /// Looks only among the films of which the user has said something.
  func recordedFilms(_ typed: String) async throws -> [Movie] {
    var movies: [Movie] = []
    for name in try names([typed]) { movies.append(try await picking { try services.diary.recordedFilm(name) }) }
    return movies
  }

  /// On a terminal, turns a name that is ambiguous, or is nearly some film's, into a question. A command that adds a film
  /// passes the name as `orAdding`, so that the user can also make it a film of their own.
  func picking(orAdding name: FilmName? = nil, _ resolve: () throws -> Movie) async throws -> Movie {
    do {
      return try resolve()
    } catch let problem as Problem where console.isInteractive {
      let own: FilmName? = if case .title = name { name } else { nil }
      switch problem.detail {
      case .films(let candidates, let new?):
        let chosen = try await pick(among: candidates, or: "Another film, of your own", after: problem)
        return chosen ?? new
      case .films(let candidates, nil):
        return try await pick(among: candidates, orAdding: own, after: problem)
      case .guesses(let guesses, let hasDefault):
        return try await pick(among: guesses, orAdding: own, hasDefault: hasDefault, after: problem)
      case nil where own != nil && [.notFound, .unavailable].contains(problem.kind):
        return try await pick(among: [], orAdding: own, after: problem)
      default: throw problem
      }
    }
  }

  private func pick(among films: [Movie], orAdding name: FilmName?, hasDefault: Bool = false, after problem: Problem)
    async throws -> Movie
  {
    var resolver = try services.resolver
    resolver.isTMDBOutOfReach = try problem.kind == .unavailable || services.api.unavailableReason != nil
    if let name, films.isEmpty, resolver.isTMDBOutOfReach {
      try offerToKeep(name, after: problem)
    } else {
      let choice = name.map {
        resolver.isTMDBOutOfReach ? "Keep “\($0)” by its title, and match it later" : "Add “\($0)” as my own film"
      }
      if let film = try await pick(among: films, or: choice, hasDefault: hasDefault, after: problem) { return film }
    }
    guard let name else { throw problem }
    let result = await Result.of { [resolver] in try await resolver.film(name, for: .changingLocal) }
    return try await picking { try result.get() }
  }

  /// Enter agrees, since no known film is near and TMDB has not said that it lacks this one.
  private func offerToKeep(_ name: FilmName, after problem: Problem) throws {
    if try hasToken {
      console.remark("\(problem.cause) It can be kept by its title until you run `movies match`.", .plain)
    } else {
      console.remark(
        "You have no TMDB token, so “\(name)” can't be looked up. It can be kept by its title, and is matched when you run `movies auth login`.",
        .plain)
    }
    guard console.offer("Keep “\(name)”?") == true else { throw problem }
  }

  /// Returns nil if the user takes `lastChoice`, which is offered after the films.
  private func pick(among films: [Movie], or lastChoice: String?, hasDefault: Bool = false, after problem: Problem)
    async throws -> Movie?
  {
    if films.isEmpty, let lastChoice {
      console.remark(problem.cause, .bold)
      guard console.confirm(lastChoice + "?") else { throw problem }
      return nil
    }
    let rows = try await described(Array(films.prefix(Self.mostChoices)))
    let count = rows.count + (lastChoice == nil ? 0 : 1)
    var table = filmTable(rows, numbered: count > 1).lines(width: console.width)
    if let lastChoice { table.append(Line("\(count)  ", .dim) + Line(lastChoice)) }
    guard let index = console.pickGuess(problem.cause, from: table, count: count, hasDefault: hasDefault) else {
      let advice = "Find its id with `movies search`, or add a film of your own with --local."
      throw Problem(
        problem.kind, "No film was chosen, so nothing was changed.",
        problem.kind == .ambiguous ? problem.nextStep : advice)
    }
    return index < rows.count ? films[index] : nil
  }

  /// With their directors, which is how people tell namesakes apart.
  func described(_ movies: [Movie]) async throws -> [FilmRow] {
    try library.rows(for: await services.with(services.policy.dispensable).details.completing(movies))
  }
}

extension FilmName {
  fileprivate func spells(_ movie: Movie) -> Bool {
    guard case .title(let title, let year) = self, movie.id.tmdbID == nil else { return false }
    return Folding.key(title) == Folding.key(movie.title) && year == movie.year
  }
}

extension [FilmName] {
  /// Each new title would become a film, so one that is named twice must be named once. A title with no year means
  /// the one beside it that has a year.
  fileprivate var withoutRespellings: [FilmName] {
    var years: [String: Set<Int>] = [:]
    for case .title(let title, let year?) in self { years[Folding.key(title), default: []].insert(year) }
    let spelt = filter { name in
      guard case .title(let title, nil) = name else { return true }
      return years[Folding.key(title)]?.count != 1
    }
    return spelt.uniqued { name -> FilmName in
      guard case .title(let title, let year) = name else { return name }
      return .title(Folding.key(title), year: year)
    }
  }
}
