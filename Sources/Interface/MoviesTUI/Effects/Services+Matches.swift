import MovieSwiftCore
import MoviesMatching
import MoviesServices
import Platform

/// The content of the pages about films whose match at TMDB is in doubt or missing.
extension Services {
  /// Lists what the user can settle: the weak matches, and then the films that TMDB had candidates for.
  func matchesToCheck() throws -> Content {
    let matches = try library.unconfirmedMatches()
    let candidates = try matching.knownCandidates()
    let undecided = try candidates.keys.sorted().compactMap(library.row)
    return Content(
      films: try matches.compactMap { try library.row($0.film.id) } + undecided, candidates: candidates,
      unconfirmed: matches)
  }

  /// Asks TMDB about the films that wait for it, and lists them with its answers. Those with candidates come first.
  /// One of the user's own films is listed too if TMDB may have it.
  func unmatchedFilms() async throws -> Content {
    let survey = try await matching.survey { _, _, _ in }
    var candidates: [MovieID: [MovieID]] = [:]
    for doubt in survey.doubts { candidates[doubt.film.id] = doubt.candidates.map(\.id).nonEmpty }
    for link in survey.links { candidates[link.from] = link.to.map { film in [film.id] } }
    if let failure = survey.failures.first {
      if failure.detail != .offline, candidates.isEmpty { throw failure }
      notify(.fellBack(failure, instead: "some films could not be asked about"))
    }
    let unknown = Set(survey.unknown.map(\.id))
    let (all, own) = try localFilms()
    let films = all.filter { film in !own.contains(film.id) || candidates[film.id] != nil }.map { film in
      var film = film
      film.remark = unknown.contains(film.id) ? "not at TMDB" : "not asked yet"
      if candidates[film.id] != nil { film.remark = own.contains(film.id) ? "your own film" : "to check" }
      return film
    }
    return Content(
      films: films.filter { candidates[$0.id] != nil } + films.filter { candidates[$0.id] == nil },
      candidates: candidates, summary: films.count.counted("film"))
  }

  func ownFilms() throws -> Content {
    let (all, own) = try localFilms()
    return Content(films: all.filter { film in own.contains(film.id) }, summary: own.count.counted("film"))
  }

  private func localFilms() throws -> (all: [FilmRow], own: Set<MovieID>) {
    let films = try library.collectedFilms(onlyOwn: true).sorted(on: \.id)
    return (films, try library.usersOwnFilms(among: films.map(\.id)))
  }
}
