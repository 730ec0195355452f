import Platform

let recordsReducer: Reducer<[MovieID: FilmRecord], MoviesAction> = Reducer { action in
  switch action {
  case .addMovieToCustomList(let film, _, _), .addMovieToBuiltInList(let film, _, _), .addCopy(_, let film):
    [.keeping(film) { _ in }]
  case .rate(let film, let rating, _):
    rating == nil ? [.row(film.id) { $0?.rate(nil) }] : [.keeping(film) { $0.rate(rating) }]
  case .setNote(let film, let note):
    note?.nonBlank == nil ? [.row(film.id) { $0?.note = nil }] : [.keeping(film) { $0.note = note }]
  case .logViewing(let viewing, let film, _):
    [.keeping(film) { $0.log(viewing) }]
  case .editViewing(let viewing, let id):
    [.existing(id) { try $0.edit(viewing) }]
  case .removeViewing(let viewing, let id):
    [.existing(id) { try $0.remove(viewing) }]
  case .removeMovieFromBuiltInList(let id, .seen):
    [.row(id) { try $0?.requireNoViewings() }]
  case .editLocalFilm(let film):
    [.existing(film.id) { try $0.correct(to: film) }]
  case .forget(let id):
    [.row(id) { $0 = nil }]
  case .setMovies(let movies):
    movies.map { movie in .row(movie.id) { $0?.film.fillGaps(from: movie) } }
  case .replaceTag(let old, let new, let films):
    films.map { film in .row(film) { $0?.replaceTag(old, with: new) } }
  default: []
  }
}

extension Update<[MovieID: FilmRecord]> {
  /// Changes a film's record, which is started if there is none.
  fileprivate static func keeping(_ film: Film, _ change: @escaping (inout FilmRecord) throws -> Void) -> Self {
    .row(film.id) { row in
      guard film.id.isValid else {
        throw Problem(.badInput, "\(film.id) is no film's id.", "Its number must be 1 or more.")
      }
      var record = row ?? FilmRecord(film)
      try change(&record)
      row = record
    }
  }

  fileprivate static func existing(_ id: MovieID, _ change: @escaping (inout FilmRecord) throws -> Void) -> Self {
    .row(id) { row in
      guard var record = row else { throw Problem.notInCollection(id.description) }
      try change(&record)
      row = record
    }
  }
}

extension Film {
  /// The IMDb id is how a film is found again if TMDB drops it, and one imported by its id alone has no title yet.
  fileprivate mutating func fillGaps(from movie: Movie) {
    imdbID = imdbID ?? movie.imdbID
    if title == id.description { (title, year) = (movie.title, movie.year) }
  }
}

extension FilmRecord {
  package mutating func rate(_ new: Rating?) {
    guard new != rating else { return }
    rating = new
    replacedRatings = nil
  }

  /// The newest viewing's rating becomes the film's.
  fileprivate mutating func log(_ viewing: Viewing) {
    put(viewing)
    guard viewings.last?.id == viewing.id, let given = viewing.rating else { return }
    if replacedRatings?.last?.viewing != viewing.id {
      let earlier = replacedRatings?.filter { $0.viewing != viewing.id } ?? []
      replacedRatings = earlier + [ReplacedRating(rating: rating, viewing: viewing.id)]
    }
    rating = given
  }

  /// A rating given to the film since then outlasts an edit of the viewing's note or tags.
  fileprivate mutating func edit(_ viewing: Viewing) throws(Problem) {
    let old = viewings[try index(ofViewing: viewing.id)]
    let becomesNewest = old.date != viewing.date && viewings.last?.id != viewing.id
    if viewing.rating == nil { withdrawRating(of: old) }
    if old.rating != viewing.rating || becomesNewest { log(viewing) } else { put(viewing) }
  }

  fileprivate mutating func remove(_ id: Viewing.ID) throws(Problem) {
    let index = try index(ofViewing: id)
    withdrawRating(of: viewings[index])
    drop(viewing: id)
  }

  /// If the film has its rating from this viewing, gives it back its earlier one. If none is recorded, as after an
  /// import, the latest other rated viewing's is used. With no such viewing, the rating stays.
  private mutating func withdrawRating(of viewing: Viewing) {
    var chain = replacedRatings ?? []
    defer { replacedRatings = chain.nonEmpty }
    let rated = viewings.filter { $0.rating != nil }
    let fallback = rated.last { $0.id != viewing.id }?.rating ?? rating
    let isFilmsRating = viewing.rating != nil && viewing.rating == rating
    guard let index = chain.firstIndex(where: { $0.viewing == viewing.id }) else {
      if isFilmsRating, rated.last?.id == viewing.id { rating = fallback }
      return
    }
    let replaced = chain.remove(at: index).rating
    if index < chain.count {
      chain[index].rating = replaced
    } else if isFilmsRating {
      rating = replaced ?? fallback
    }
  }

  fileprivate mutating func replaceTag(_ old: String, with new: String?) {
    let key = Folding.caseless(old)
    let isOld = { (tag: String) in Folding.caseless(tag) == key }
    for index in viewings.indices where viewings[index].tags.contains(where: isOld) {
      viewings[index].tags = viewings[index].tags.compactMap { isOld($0) ? new : $0 }.uniqued(by: Folding.caseless)
    }
  }

  fileprivate mutating func correct(to corrected: Film) throws(Problem) {
    guard film.id.tmdbID == nil else {
      throw Problem(
        .badInput, "\(film.label) takes its details from TMDB.",
        "Only your own films, and those not matched yet, can be edited.")
    }
    guard corrected.title.nonBlank != nil else { throw Problem(.badInput, "A film needs a title.", "Give one.") }
    // A longer title that is there already must not stop its year from being corrected.
    guard corrected.title.unicodeScalars.count <= FilmName.longestTitle || corrected.title == film.title else {
      throw Problem(
        .badInput, "A title can be \(FilmName.longestTitle) characters long at most.", "Give a shorter one.")
    }
    film = corrected
  }

  fileprivate func index(ofViewing id: Viewing.ID) throws(Problem) -> Int {
    guard let index = viewings.firstIndex(where: { $0.id == id }) else { throw .noViewing(String(id)) }
    return index
  }

  fileprivate func requireNoViewings() throws(Problem) {
    guard viewings.isEmpty else {
      throw Problem(
        .badInput, "\(film.label) has \(viewings.count.counted("viewing")) in your diary, so it stays seen.",
        "Run `movies forget \(film.id)` to take it out altogether, or `movies diary remove` first.")
    }
  }
}

extension Problem {
  package static func notInCollection(_ name: String) -> Problem {
    Problem(.notFound, "“\(name)” is not in your collection.", "Run `movies find` to see what is.")
  }

  package static func noViewing(_ id: String) -> Problem {
    Problem(.notFound, "Your diary has no entry \(id).", "Run `movies diary` to see the entries and their ids.")
  }
}
