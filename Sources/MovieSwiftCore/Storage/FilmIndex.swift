import Platform

/// Keeps the tables that searches, listings and statistics read. They hold nothing that can't be worked out again.
struct FilmIndex {
  static let plainTables: [String] = ["film", "film_name", "film_trait", "film_service", "viewing"]
  static let textTables: [String] = ["title_text", "film_text"]
  static let tables: [String] = plainTables + textTables

  let database: Database

  func rebuild() throws {
    // A full-text table that disagrees with itself can not even be emptied until it is mended.
    for table in Self.textTables { try database.run("INSERT INTO \(table) (\(table)) VALUES ('rebuild')") }
    for table in Self.tables { try database.run("DELETE FROM \(table)") }
    for id in try database.rows("SELECT id FROM movie UNION SELECT id FROM record", [], { $0.movie(0) }) {
      try update(id)
    }
  }

  /// Makes the index agree with what is now stored of one film.
  func update(_ id: MovieID) throws {
    let record = try database.records.row(id)
    let cached = try database.movies.row(id)
    try database.run("DELETE FROM film WHERE id = ?", [id])
    try database.run("DELETE FROM film_name WHERE film = ?", [id])
    try database.run("DELETE FROM film_trait WHERE film = ?", [id])
    try database.run("DELETE FROM film_service WHERE film = ?", [id])
    try database.run("DELETE FROM viewing WHERE film = ?", [id])
    guard let movie = Movie(cached: cached, record: record) else {
      try setText(nil, of: id, in: "title_text")
      return try setText(nil, of: id, in: "film_text")
    }

    let entries = try database.rows("SELECT list, note FROM entry WHERE film = ?", [id]) {
      (list: $0.text(0), note: $0.text(1))
    }
    let isOn = { (list: BuiltInList) in entries.contains { $0.list == list.rawValue } }
    let viewings = record?.viewings ?? []
    let isCollected = !entries.isEmpty || record?.rating != nil || !viewings.isEmpty
    try database.run(
      "INSERT INTO film VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      [
        id, movie.title, movie.releaseDate, movie.runtime, movie.score, movie.votes, movie.directors, movie.genres,
        movie.posterPath, record?.rating, viewings.last?.date, isOn(.seen), isOn(.wishlist), isOn(.liked), isCollected,
        Folding.spaced(movie.title), movie.popularity, movie.language, movie.imdbID, movie.fetchedAt,
        movie.details != nil, movie.isGone,
      ])
    try insert(viewings, of: id)

    let titles = [movie.title, movie.originalTitle, record?.film.title].compactMap { $0 }.uniqued()
    for key in titles.map(Folding.key).uniqued() { try database.run("INSERT INTO film_name VALUES (?, ?)", [key, id]) }
    let titleText = Self.text(titles + (movie.details?.otherTitles ?? []))
    try setText([titleText], of: id, in: "title_text")

    // Recommendations are queried too, and they have their details but are not in the collection.
    guard isCollected || movie.details != nil else { return try setText(nil, of: id, in: "film_text") }
    let details = movie.details ?? MovieDetails()
    let notes = [record?.note] + viewings.map(\.note) + entries.map(\.note)
    let columns = [
      movie.directors, details.cast, details.keywords, [movie.overview ?? ""],
      notes.compactMap { $0 } + viewings.flatMap(\.tags),
    ]
    try setText([titleText] + columns.map(Self.text), of: id, in: "film_text")
    try database.run("INSERT INTO film_trait VALUES (?, ?, ?)", [id, Array(details.cast.prefix(8)), details.keywords])
    for (region, services) in details.streaming {
      try database.run("INSERT INTO film_service VALUES (?, ?, ?)", [id, region, services.map(Folding.serviceKey)])
    }
  }

  private func insert(_ viewings: [Viewing], of id: MovieID) throws {
    for viewing in viewings {
      // A viewing may have moved here from a film whose turn has not come yet.
      try database.run("DELETE FROM viewing WHERE id = ?", [viewing.id])
      try database.run(
        "INSERT INTO viewing VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [
          viewing.id, id, viewing.date, viewing.rating, viewing.isRewatch, viewing.tags,
          viewing.tags.map { "|\(Folding.key($0))|" }.joined(), viewing.note,
        ])
    }
  }

  /// A word that no folded text has stands between values, so that a phrase can't run from one into the next.
  private static func text(_ values: [String]) -> String {
    values.map(Folding.spaced).uniqued().joined(separator: " ¦ ")
  }

  /// Full-text writes are the slow part, so text that has not changed is left alone.
  private func setText(_ columns: [String]?, of id: MovieID, in table: StaticString) throws {
    let old = try database.rows("SELECT * FROM \(table) WHERE rowid = ?", [id]) { row in
      (columns ?? []).indices.map { row.text(Int32($0)) ?? "" }
    }.first
    guard old != columns else { return }
    if old != nil { try database.run("DELETE FROM \(table) WHERE rowid = ?", [id]) }
    guard let columns else { return }
    let names = columns.count == 1 ? "title" : "title, director, actor, keyword, overview, note"
    let marks = String(repeating: ", ?", count: columns.count)
    try database.run("INSERT INTO \(table) (rowid, \(names)) VALUES (?\(marks))", [id] + columns)
  }
}

extension Movie {
  /// The best that is known of a stored film: the cache, else the starter shelf, else the user's record.
  init?(cached: Movie?, record: FilmRecord?) {
    guard let movie = cached ?? record.map({ StarterShelf.movie($0.film.id) ?? Movie($0.film) }) else { return nil }
    self = movie
    // A row of a listing has no director, but the shelf may.
    if directors.isEmpty, details == nil { directors = StarterShelf.movie(id)?.directors ?? [] }
    imdbID = imdbID ?? record?.film.imdbID
    releaseDate = releaseDate ?? record.flatMap { Movie($0.film).releaseDate }
  }
}
