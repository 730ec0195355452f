import Platform

/// The tables that searches, listings and statistics read. They hold nothing that can't be worked out again.
enum IndexTable: String, CaseIterable {
  case film, viewing
  case names = "film_name"
  case traits = "film_trait"
  case services = "film_service"
  case making = "film_making"
  case titleText = "title_text"
  case filmText = "film_text"
  case makingText = "making_text"

  var isFullText: Bool { [.titleText, .filmText, .makingText].contains(self) }

  /// The columns, in the order of a row's values.
  var columns: String {
    switch self {
    case .film:
      """
      id, title, released, runtime, score, votes, directors, genres, poster, rating, watched, seen, wished, liked, \
      collected, sort_title, popularity, language, imdb, fetched, detailed, gone, owned
      """
    case .viewing: "id, film, date, rating, rewatch, tags, tag_keys, note, company, company_keys, spoiler, private"
    case .names: "key, film"
    case .traits: "film, actors, keywords"
    case .services: "film, region, services"
    case .making: "film, countries, studios, writers, composers, cinematographers, director_genders"
    case .makingText: "rowid, studio, writer, composer, cinematographer"
    case .titleText: "rowid, title"
    case .filmText: "rowid, title, director, actor, keyword, overview, note"
    }
  }

  /// The column that says which film a row is about.
  var filmColumn: String { self == .film ? "id" : isFullText ? "rowid" : "film" }
}

/// What the index is to hold of one film. Pure.
struct IndexEntry: Sendable {
  /// The film's place on one list.
  struct Place {
    let list: String?
    let note: String?
  }

  private(set) var rows: [(table: IndexTable, values: [SQLValue])] = []
  /// Whether TMDB's answer for the film is in the cache.
  let isCached: Bool

  init(cached: Movie?, record: FilmRecord?, facts: FilmFacts?, places: [Place], isOwned: Bool) {
    isCached = cached != nil
    guard let movie = Movie(cached: cached, record: record, facts: facts) else { return }
    let id = movie.id
    let viewings = record?.viewings ?? []
    let isCollected = !places.isEmpty || record?.rating != nil || !viewings.isEmpty || isOwned
    let isOn = { (list: BuiltInList) in places.contains { $0.list == list.rawValue } }
    add(
      .film,
      [
        id, movie.title, movie.releaseDate, movie.runtime, movie.score, movie.votes, movie.directors, movie.genres,
        movie.posterPath, record?.rating, viewings.last?.date, isOn(.seen), isOn(.wishlist), isOn(.liked), isCollected,
        Folding.spaced(movie.title), movie.popularity, movie.language, movie.imdbID, movie.fetchedAt,
        movie.details != nil, movie.isGone, isOwned,
      ])
    for viewing in viewings {
      add(
        .viewing,
        [
          viewing.id, id, viewing.date, viewing.rating, viewing.isRewatch, viewing.tags, Self.keys(of: viewing.tags),
          viewing.note, viewing.company, Self.keys(of: viewing.company), viewing.isSpoiler, viewing.isPrivate,
        ])
    }

    let titles = (movie.ownTitles + [record?.film.title].compactMap { $0 }).uniqued()
    for key in titles.map(Folding.key).uniqued() { add(.names, [key, id]) }
    let titleText = Self.text(titles + (movie.details?.otherTitles ?? []))
    add(.titleText, [id, titleText])

    // Recommendations are queried too, and they have their details but are not in the collection.
    guard isCollected || movie.details != nil else { return }
    let details = movie.details ?? MovieDetails()
    let notes = [record?.note] + viewings.map(\.note) + places.map(\.note)
    add(
      .filmText,
      [
        id, titleText, Self.text(movie.directors), Self.text(details.cast), Self.text(details.keywords),
        Folding.spaced(movie.overview ?? ""), Self.text(notes.compactMap { $0 } + viewings.flatMap(\.tags)),
      ])
    add(.traits, [id, Array(details.cast.prefix(8)), details.keywords])
    for (region, services) in details.streaming { add(.services, [id, region, services.map(Folding.serviceKey)]) }

    guard let making = details.making else { return }
    let makers = [making.studios, making.writers, making.composers, making.cinematographers]
    let genders = making.directorGenders.map { genders in Self.keys(of: genders.map(\.rawValue)) }
    add(.making, [id, making.countries] + makers + [genders])
    if makers.contains(where: { !$0.isEmpty }) { add(.makingText, [id] + makers.map(Self.text)) }
  }

  private mutating func add(_ table: IndexTable, _ values: [any SQLConvertible]) {
    rows.append((table, values.map { $0.sqlValue }))
  }

  /// Joins names so that `instr` can find one whole name by its `Folding.key`.
  private static func keys(of names: [String]) -> String { names.map { "|\(Folding.key($0))|" }.joined() }

  /// Joins values with a word that no folded text has, so that a phrase can't run from one value into the next.
  private static func text(_ values: [String]) -> String {
    if values.count <= 1 { return values.first.map(Folding.spaced) ?? "" }
    return values.map(Folding.spaced).uniqued().joined(separator: " ¦ ")
  }
}

extension Movie {
  /// Takes the best that is known of a stored film: the cache, else the starter films, else the user's record.
  init?(cached: Movie?, record: FilmRecord?, facts: FilmFacts?) {
    guard let movie = cached ?? record.map({ StarterFilms.movie($0.film.id) ?? Movie($0.film) }) else { return nil }
    self = movie
    // A row of a listing has no director, but the starter films may.
    if directors.isEmpty, details == nil { directors = StarterFilms.movie(id)?.directors ?? [] }
    imdbID = imdbID ?? record?.film.imdbID
    releaseDate = releaseDate ?? record.flatMap { Movie($0.film).releaseDate }
    facts?.describe(&self)
  }
}
