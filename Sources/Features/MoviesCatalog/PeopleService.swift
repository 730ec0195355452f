import MovieSwiftCore
import Platform

/// Finds people at TMDB and in the fan club, and fetches their pages.
package struct PeopleService: Sendable {
  let tmdb: CachedTMDB
  let library: Library

  package init(tmdb: CachedTMDB, library: Library) {
    self.tmdb = tmdb
    self.library = library
  }

  /// Finds a person by name, or by an id such as `person:62`. A namesake wins only if far better known than the rest.
  package func person(named name: String) async throws -> Person {
    if let id = try Self.id(in: name) { return try await incidental.profile(of: id).biography.person }
    if let followed = try? member(named: name, wholeName: true) { return followed }
    var found = try await incidental.search(name, limit: 20, failingIfNone: true)
    found = found.filter { $0.isNamed(name, whole: true) }.nonEmpty ?? found
    found.sort { $0.fame ?? 0 > $1.fame ?? 0 }
    guard let best = found.first else {
      throw Problem(.notFound, "Nobody is called “\(name)”.", "Look with `movies search --people`.")
    }
    guard found.dropFirst().allSatisfy({ ($0.fame ?? 0) * 10 < best.fame ?? 0 }) else {
      throw Self.ambiguity(name, found)
    }
    return best
  }

  /// Searches TMDB. If TMDB is unreachable and this search is not cached, it searches the people known locally.
  package func search(_ name: String, limit: Int) async throws -> [Person] {
    try await search(name, limit: limit, failingIfNone: false)
  }

  /// Looks only in the fan club.
  package func member(named name: String, wholeName: Bool = false) throws -> Person {
    let id = try Self.id(in: name)
    let club = try library.fanClub()
    let found =
      club.filter { $0.id == id || $0.isNamed(name, whole: true) }.nonEmpty
      ?? club.filter { $0.isNamed(name, whole: wholeName) }
    guard let person = found.first else {
      throw Problem(.notFound, "You don't follow “\(name)”.", "Run `movies follow` to see whom you do.")
    }
    guard found.count == 1 else { throw Self.ambiguity(name, found) }
    return person
  }

  /// `role` narrows their films, and the count of those seen, to one kind of work.
  package func profile(of id: Int, role: String? = nil) async throws -> PersonProfile {
    let english = Self.route(toPerson: id)
    let route = tmdb.localized(english)
    let stored = try tmdb.cache.value(Biography.self, for: route.description)?.value
    let lacksRoles = stored?.credits.allSatisfy(\.isSorted) == false
    let page: Fetched<Biography>
    do {
      page = try await tmdb.response(route.description, freshFor: lacksRoles ? 0 : .days(1)) {
        let page = try await tmdb.api.person(at: route, fetchedAt: tmdb.clock.now())
        guard !tmdb.isEnglish else { return Fetched(value: page.biography, movies: page.movies) }
        let englishPage = try await tmdb.api.person(at: english, fetchedAt: tmdb.clock.now())
        var biography = page.biography
        biography.text = biography.text ?? englishPage.biography.text
        let movies = try await tmdb.api.addingEnglish(to: page.movies, in: tmdb.language) { englishPage.movies }
        return Fetched(value: biography, movies: movies)
      }
    } catch let problem as Problem where problem.kind == .notFound {
      throw Problem(.notFound, "TMDB has no person:\(id).", "Look with `movies search --people`.")
    }
    if role != nil, !page.value.credits.allSatisfy(\.isSorted) {
      tmdb.notify(.warning("Some jobs may be taken for parts until this page has been fetched again."))
    }
    let rows = try library.rows(for: library.movies(page.value.credits.map(\.film), fresh: page.movies))
    let (biography, ownFilms) = try addingOwnFilms(to: page.value)
    return try PersonProfile(biography, rows: rows + ownFilms, role: role, isFollowed: library.isFollowing(id))
  }

  /// The key under which a person's `Biography` is cached.
  package static func cacheKey(ofPerson id: Int, language: String) -> String {
    route(toPerson: id).localized(in: language).description
  }

  /// Each member, with the films that are still to come, soonest first.
  package func fanClub() async throws -> [(person: Person, coming: [FilmRow])] {
    let members = try library.fanClub()
    let today = tmdb.clock.today
    let profiles = try await members.concurrently { try await profile(of: $0.id) }
    if let problem = profiles.lazy.compactMap(\.problem).first {
      guard tmdb.policy.source != .tmdbOnly else { throw problem }
      tmdb.notify(.warning("Some coming films are not known. \(problem.cause)"))
    }
    return zip(members, profiles).map { person, profile in
      let films = (try? profile.get().films) ?? []
      return (person, films.filter { $0.releaseDate ?? today > today }.reversed())
    }
  }

  /// This service without notices of an answer's age, for a look-up that is only a step towards something else.
  package var incidental: PeopleService { PeopleService(tmdb: tmdb.incidental, library: library) }

  private func search(_ name: String, limit: Int, failingIfNone: Bool) async throws -> [Person] {
    let route = Route("/search/person", ["query": try Route.searchText(name).lowercased()])
    do {
      return try await ListingService(tmdb: tmdb, library: library, freshFor: .days(1))
        .items(at: route, limit: limit, id: \.id, fetch: tmdb.api.people)
    } catch {
      let problem = try tmdb.requireFallback(after: error)
      let found = try knownPeople().filter { $0.isNamed(name, whole: false) }
      if failingIfNone, found.isEmpty { throw problem }
      if !failingIfNone { tmdb.notify(.fellBack(problem, instead: "searched the people known here")) }
      return Array(found.prefix(limit))
    }
  }

  /// Returns everyone in the fan club or in a cached page about people.
  private func knownPeople() throws -> [Person] {
    let keys = try ["/person/", "/search/person"].flatMap { try tmdb.cache.keys(startingWith: $0, limit: 500) }
    let people = try keys.flatMap { key -> [Person] in
      if let biography = try tmdb.cache.value(Biography.self, for: key)?.value { return [biography.person] }
      return try tmdb.cache.value(Paged<Person>.self, for: key)?.value.items ?? []
    }
    return try (people + library.fanClub()).uniqued(by: \.id)
  }

  private static func route(toPerson id: Int) -> Route {
    Route("/person/\(id)", ["append_to_response": "movie_credits"])
  }

  private static func id(in name: String) throws(Problem) -> Int? {
    guard let text = name.trimmed.lowercased().removingPrefix("person:") else { return nil }
    guard let id = text.digits else {
      throw Problem(.badInput, "“\(name)” is no id.", "Name a person as in person:62.")
    }
    return id
  }

  private static func ambiguity(_ name: String, _ people: [Person]) -> Problem {
    Problem(
      .ambiguous, "\(people.count) people fit “\(name)”.", "Name one by their id, as in \(people[0].handle).",
      detail: .people(people))
  }
}

extension Person {
  func isNamed(_ text: String, whole: Bool) -> Bool { Self.name(name, fits: text, whole: whole) }

  /// Unless the `whole` name is required, each typed word need only start one of the name's words.
  static func name(_ name: String, fits text: String, whole: Bool) -> Bool {
    guard !whole else { return Folding.key(name) == Folding.key(text) }
    let words = Folding.words(name)
    return Folding.words(text).nonEmpty?.allSatisfy { typed in words.contains { $0.hasPrefix(typed) } } ?? false
  }
}
