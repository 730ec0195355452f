import Platform

/// A person, as a row of a listing or with the rest of their own page.
struct TMDBPerson: Decodable, Sendable {
  struct Credits: Decodable {
    @Readable var cast: [TMDBMovie]
    @Readable var crew: [TMDBMovie]
  }

  let id: Int
  let name: String
  @Lenient var knownForDepartment: String?
  @Lenient var profilePath: String?
  @Lenient var popularity: Double?
  /// Series have no `title`, so they drop out.
  @Readable var knownFor: [TMDBMovie]
  @Lenient var biography: String?
  @Lenient var birthday: String?
  @Lenient var deathday: String?
  @Lenient var placeOfBirth: String?
  @Lenient var movieCredits: Credits?

  var person: Person {
    Person(
      id: id, name: name, department: knownForDepartment?.nonBlank, portraitPath: profilePath?.nonBlank,
      fame: popularity.map { $0 * knownFor.reduce(1) { $0 + Double($1.voteCount ?? 0) } },
      knownFor: knownFor.map(\.title))
  }

  /// TMDB repeats a film for each job. Here each film appears once, with all its roles.
  func page(fetchedAt now: Date) -> (biography: Biography, movies: [Movie]) {
    let rows = (movieCredits?.crew ?? []) + (movieCredits?.cast ?? [])
    let movies = rows.uniqued(by: \.id).compactMap { $0.movie(fetchedAt: now) }
    let crew = Dictionary(grouping: movieCredits?.crew ?? []) { MovieID.tmdb($0.id) }
    let cast = Dictionary(grouping: movieCredits?.cast ?? []) { MovieID.tmdb($0.id) }
    let credits = movies.map { movie in
      let jobs = crew[movie.id, default: []].compactMap { $0.job?.nonBlank }.uniqued()
      let characters = cast[movie.id, default: []].map { $0.character?.nonBlank ?? "" }.uniqued()
      let roles = (jobs + characters.compactMap(\.nonBlank)).uniqued()
      return Biography.Credit(film: movie.id, roles: roles, jobs: jobs, characters: characters)
    }
    let page = Biography(
      person: person, text: biography?.nonBlank.map(PlainText.withUnixLines), born: CalendarDate(tmdb: birthday),
      died: CalendarDate(tmdb: deathday), birthplace: placeOfBirth?.nonBlank, credits: credits,
      lacksCredits: movieCredits == nil ? true : nil)
    return (page, movies)
  }
}
