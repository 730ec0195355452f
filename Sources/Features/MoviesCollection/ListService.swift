import MovieSwiftCore
import MoviesCatalog
import Platform

/// Creates, edits and deletes lists, and changes which films are on them.
package struct ListService: Sendable {
  private let library: Library
  private let store: LibraryStore
  private let finder: Finder
  private let resolver: FilmResolver
  private let clock: WallClock
  private let notify: @Sendable (Notice) -> Void

  package init(
    library: Library, store: LibraryStore, finder: Finder, resolver: FilmResolver, clock: WallClock,
    notify: @escaping @Sendable (Notice) -> Void
  ) {
    self.library = library
    self.store = store
    self.finder = finder
    self.resolver = resolver
    self.clock = clock
    self.notify = notify
  }

  /// Adds films to a list, which is created if it is missing. With a position, the first film goes there and the others
  /// follow it, including those that were on the list already.
  package func add(_ films: [Film], toListNamed name: String, at position: Int? = nil) async throws -> Change {
    let films = films.uniqued(by: \.id)
    if let list = try library.findList(named: name) { return try await add(films, to: list, at: position) }
    let id = UUID.fresh()
    do {
      return try await store.commit(
        [.createCustomList(id, name: name)] + films.map { .addMovieToCustomList($0, list: id, on: clock.today) },
        "Created “\(name.trimmed)”" + (films.isEmpty ? "" : " and added \(films.label)"), films: films.map(\.id))
    } catch let problem as Problem where problem.detail == .writeConflict {
      // Another process has just made it.
      return try await add(films, to: library.list(named: name), at: position)
    }
  }

  private func add(_ films: [Film], to list: ListInfo, at position: Int?) async throws -> Change {
    guard list.query == nil else { throw Problem.smartList(list.name) }
    let ids = films.map(\.id)
    let new = try films.filter { try library.entry(for: $0.id, on: list.id) == nil }
    let additions: [MoviesAction] = films.map { .add($0, to: list.id, on: clock.today) }
    let unchanged = "\(films.label) \(films.count == 1 ? "is" : "are") already in \(list.label)"
    guard let position else {
      let summary = "Added \((new.nonEmpty ?? films).label) to \(list.label)"
      return try await store.commit(additions, summary, unchanged: unchanged, films: ids)
    }
    let others = try finder.progress(of: list).count - (films.count - new.count)
    let first = min(position, others + 1)
    let places = films.count == 1 ? "place \(first)" : "places \(first) to \(first + films.count - 1)"
    let summary =
      new.isEmpty
      ? "Moved \(films.label) to \(places) in \(list.label)" : "Added \(films.label) to \(list.label), in \(places)"
    return try await store.commit(
      additions + [.placeMovies(ids, list: list.id, at: position)], summary,
      unchanged: "\(unchanged), in \(places)", films: ids)
  }

  /// Makes the list hold `films`, in that order. `shown` is what it held when the user began, so that a film which
  /// another process has added or removed since then stays so.
  package func arrange(_ list: ListInfo, as films: [Film], from shown: [Film]) async throws -> Change {
    guard list.query == nil else { throw Problem.smartList(list.name) }
    let (before, after) = (Set(shown.map(\.id)), Set(films.map(\.id)))
    let added = films.filter { !before.contains($0.id) }
    let removed = shown.filter { !after.contains($0.id) }
    var actions: [MoviesAction] = removed.map { .remove($0.id, from: list.id) }
    actions += added.map { .add($0, to: list.id, on: clock.today) }
    if films.map(\.id) != shown.map(\.id) { actions.append(.placeMovies(films.map(\.id), list: list.id, at: 1)) }
    let particulars = [added.nonEmpty.map { "; added \($0.label)" }, removed.nonEmpty.map { "; removed \($0.label)" }]
    return try await store.commit(
      actions, "Arranged \(list.label)" + particulars.compactMap { $0 }.joined(), films: films.map(\.id))
  }

  package func remove(_ films: [Film], from list: ListInfo) async throws -> Change {
    let films = films.uniqued(by: \.id)
    return try await store.commit(
      films.map { .remove($0.id, from: list.id) }, "Removed \(films.label) from \(list.label)", films: films.map(\.id))
  }

  package func create(_ name: String, description: String? = nil, query: String? = nil) async throws -> Change {
    if let query { try finder.check(query, forListNamed: name) }
    let id = UUID.fresh()
    return try await store.commit(
      [
        .createCustomList(id, name: name), .describeCustomList(id, as: description), .setCustomListQuery(id, to: query),
      ],
      "Created \(query?.nonBlank == nil ? "" : "the smart list ")“\(name.trimmed)”")
  }

  /// Nil leaves a value as it is, and an empty one clears it.
  package func edit(_ list: ListInfo, description: String?, query: String?) async throws -> Change {
    let id = try customID(of: list, for: "edited")
    if let query { try finder.check(query, forListNamed: list.name) }
    let actions: [MoviesAction?] = [
      description.map { .describeCustomList(id, as: $0) }, query.map { .setCustomListQuery(id, to: $0) },
    ]
    return try await store.commit(actions.compactMap { $0 }, "Edited \(list.label)")
  }

  package func rename(_ list: ListInfo, to name: String) async throws -> Change {
    let id = try customID(of: list, for: "renamed")
    let old = try library.customList(id)?.name ?? list.name
    return try await store.commit(
      [.renameCustomList(id, to: name), .renameListInGoals(from: old, to: name)],
      "Renamed \(list.label) to “\(name.trimmed)”")
  }

  package func delete(_ list: ListInfo) async throws -> Change {
    let id = try customID(of: list, for: "deleted")
    for other in try library.lists() where other.query.flatMap({ try? Query($0) })?.mentions(list: list.name) == true {
      notify(.warning("The smart list \(other.label) names \(list.label), which will count as empty there."))
    }
    for goal in try library.goals() where goal.query.flatMap({ try? Query($0) })?.mentions(list: list.name) == true {
      notify(.warning("The goal “\(goal.name)” names \(list.label), and can't be counted without it."))
    }
    let count = list.query == nil ? try finder.progress(of: list).count : 0
    return try await store.commit(
      [.deleteCustomList(id)], "Deleted \(list.label)" + (count == 0 ? "" : " with its \(count.counted("film"))"))
  }

  package func move(_ film: Film, on list: ListInfo, to position: Int) async throws -> Change {
    let position = min(position, try finder.progress(of: list).count)
    return try await store.commit(
      [.moveMovie(film.id, list: list.id, to: position)], "Moved \(film.label) to place \(position) in \(list.label)",
      unchanged: "\(film.label) is already in place \(position)", films: [film.id])
  }

  package func setCover(of list: ListInfo, to film: Film) async throws -> Change {
    try await store.commit(
      [.setCover(film.id, list: list.id)], "Made \(film.label) the cover of \(list.label)", films: [film.id])
  }

  package func setNote(_ note: String?, on film: Film, in list: ListInfo) async throws -> Change {
    try await store.commit(
      [.setListNote(film.id, list: list.id, to: note)],
      "\(note?.nonBlank == nil ? "Removed" : "Wrote") the blurb on \(film.label) in \(list.label)", films: [film.id])
  }

  /// Finds a film by name among the list's own films.
  package func film(_ name: FilmName, on list: ListInfo) throws -> Movie {
    guard list.query == nil else { throw Problem.smartList(list.name) }
    return try resolver.film(
      name, among: { try library.entry(for: $0, on: list.id) != nil }, place: "in \(list.label)")
  }

  /// Returns the name of the list that a new name is probably a typo for.
  package func lookalike(of name: String) throws -> String? {
    // This is one read, or a list that another process creates meanwhile would look like a typo for itself.
    try library.read {
      guard try library.findList(named: name) == nil else { return nil }
      return try (library.lists().map(\.name) + ["watchlist"]).first { Self.isSlip(name, for: $0) }
    }
  }

  /// "Best of 2024" is no slip for "Best of 2025", nor "Week B" for "Week A", nor one short name for another.
  package static func isSlip(_ typed: String, for name: String) -> Bool {
    let typed = Array(Folding.caseless(typed))
    let name = Array(Folding.caseless(name))
    let labels = { (text: [Character]) in
      text.split { !$0.isLetter && !$0.isNumber }.filter { $0.count == 1 || $0.allSatisfy("ivx".contains) }
    }
    guard max(typed.count, name.count) >= 4, typed.filter(\.isNumber) == name.filter(\.isNumber),
      labels(typed) == labels(name)
    else { return false }
    return abs(typed.count - name.count) <= 2 && Spelling.distance(typed, name) <= (name.count >= 12 ? 2 : 1)
  }

  private func customID(of list: ListInfo, for doing: String) throws(Problem) -> CustomList.ID {
    guard case .custom(let id) = list.id else {
      throw Problem(
        .badInput, "“\(list.name)” is built in, and can't be \(doing).",
        "Make a list of your own with `movies list create`.")
    }
    return id
  }
}
