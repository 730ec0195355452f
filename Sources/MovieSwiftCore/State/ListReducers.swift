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
  // Only a query that names a list needs the others loaded.
  case .setCustomListQuery(let id, let query) where Query.listKeys(in: query ?? "").isEmpty:
    [.list(id) { try $0.setQuery(query) }]
  case .setCustomListQuery(let id, let query):
    [.list(id) { try $0.setQuery(query) }, .whole { try $0.requireNoCircle(through: id) }]
  case .deleteCustomList(let id):
    [.row(id) { $0 = nil }]
  case .moveMovie(_, .custom(let id), _), .setCover(_, .custom(let id)), .setListNote(_, .custom(let id), _):
    [.list(id) { try $0.contents.arrange(by: action) }]
  case .forget(let movie):
    [.whole { lists in for id in lists.keys { lists[id]?.contents.remove(movie) } }]
  case .placeMovies(let movies, .custom(let id), let position):
    [.list(id) { $0.contents.place(movies, at: position) }]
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
    case .placeMovies(let movies, .builtIn(list), let position):
      [.whole { $0.place(movies, at: position) }]
    default: []
    }
  }
}

extension ListContents {
  /// Applies the actions that work alike on every kind of list.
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

  fileprivate mutating func place(_ movies: [MovieID], at position: Int) {
    var others = entries.keyed(by: \.movie)
    let placed = movies.compactMap { others.removeValue(forKey: $0) }
    entries.removeAll { others[$0.movie] == nil }
    entries.insert(contentsOf: placed, at: position.clamped(to: 1...entries.count + 1) - 1)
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
