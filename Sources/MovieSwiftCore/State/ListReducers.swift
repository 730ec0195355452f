import Platform

let customListsReducer: Reducer<[CustomList.ID: CustomList], MoviesAction> = Reducer { action in
  switch action {
  case .addMovieToCustomList(let film, let id, let day):
    [.list(id) { try $0.add(film.id, on: day) }]
  case .removeMovieFromCustomList(let movie, let id):
    [.list(id) { $0.contents.remove(movie) }]
  case .createCustomList(let id, let name):
    [.whole { lists in lists[id] = try lists[id] ?? CustomList(id: id, name: lists.freeName(name, for: id)) }]
  case .renameCustomList(let id, let name):
    [.whole { try $0.rename(id, to: name) }]
  case .describeCustomList(let id, let description):
    [.list(id) { $0.description = description?.nonBlank }]
  case .setCustomListQuery(let id, let query):
    [.list(id) { try $0.setQuery(query) }]
  case .deleteCustomList(let id):
    [.row(id) { $0 = nil }]
  case .moveMovie(_, .custom(let id), _), .setCover(_, .custom(let id)), .setListNote(_, .custom(let id), _):
    [.list(id) { try $0.contents.arrange(by: action) }]
  case .forget(let movie):
    [.whole { lists in for id in lists.keys { lists[id]?.contents.remove(movie) } }]
  default: []
  }
}

func builtInListReducer(_ list: BuiltInList) -> Reducer<ListContents, MoviesAction> {
  Reducer { action in
    switch action {
    case .addMovieToBuiltInList(let film, list, let day):
      [.whole { $0.add(film.id, on: day) }]
    case .rate(let film, .some, let day) where list == .seen, .logViewing(_, let film, let day) where list == .seen:
      [.whole { $0.add(film.id, on: day) }]
    case .logViewing(_, let film, _) where list == .wishlist:
      [.whole { $0.remove(film.id) }]
    case .removeMovieFromBuiltInList(let movie, list), .forget(let movie):
      [.whole { $0.remove(movie) }]
    case .moveMovie(_, .builtIn(list), _), .setCover(_, .builtIn(list)), .setListNote(_, .builtIn(list), _):
      [.whole { try $0.arrange(by: action) }]
    default: []
    }
  }
}

extension ListContents {
  /// The actions that work alike on every kind of list.
  fileprivate mutating func arrange(by action: MoviesAction) throws(Problem) {
    switch action {
    case .moveMovie(let movie, _, let position):
      let entry = entries.remove(at: try index(of: movie))
      entries.insert(entry, at: position.clamped(to: 1...entries.count + 1) - 1)
    case .setCover(let movie, _): cover = entries[try index(of: movie)].movie
    case .setListNote(let movie, _, let note): entries[try index(of: movie)].note = note?.nonBlank
    default: break
    }
  }
}

extension CustomList {
  fileprivate mutating func add(_ movie: MovieID, on day: CalendarDate) throws(Problem) {
    guard query == nil else { throw .smartList(name) }
    contents.add(movie, on: day)
  }

  fileprivate mutating func setQuery(_ text: String?) throws(Problem) {
    guard contents.entries.isEmpty || text?.nonBlank == nil else {
      throw Problem(
        .badInput, "“\(name)” has films of its own, which a query would hide.",
        "Make the smart list under another name.")
    }
    query = text?.nonBlank
  }
}

extension Update<[CustomList.ID: CustomList]> {
  fileprivate static func list(_ id: CustomList.ID, _ change: @escaping (inout CustomList) throws -> Void) -> Self {
    .row(id) { row in
      guard var list = row.take() else { throw Problem.listIsGone }
      try change(&list)
      row = list
    }
  }
}

extension [CustomList.ID: CustomList] {
  /// Saved queries follow the list to its new name.
  package mutating func rename(_ id: CustomList.ID, to typed: String) throws(Problem) {
    guard let old = self[id]?.name else { throw .listIsGone }
    let name = try freeName(typed, for: id)
    self[id]?.name = name
    for (id, list) in self { self[id]?.query = list.query.map { Query.renaming(list: old, to: name, in: $0) } }
  }

  /// The name as it will be stored, if the list `id` may have it.
  package func freeName(_ name: String, for id: CustomList.ID) throws(Problem) -> String {
    let key = Folding.caseless(name)
    guard !key.isEmpty else { throw Problem(.badInput, "A list needs a name.", "Give one, as in \"Space horror\".") }
    let holder =
      BuiltInList(named: name)?.rawValue ?? values.first { $0.id != id && Folding.caseless($0.name) == key }?.name
    if let holder {
      throw Problem(
        .badInput, "You already have a list named “\(holder)”.", "Choose another name.", detail: .writeConflict)
    }
    return name.trimmed
  }
}

extension Problem {
  fileprivate static let listIsGone: Problem = Problem(
    .notFound, "That list no longer exists.", "Run `movies list` to see your lists.")

  package static func smartList(_ name: String) -> Problem {
    Problem(
      .badInput, "“\(name)” is a smart list: its query decides what it holds.",
      "Change the query with `movies list edit`, or use another list.")
  }
}
