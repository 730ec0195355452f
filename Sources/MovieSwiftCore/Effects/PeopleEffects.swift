import Platform

/// A person's page, with the user's marks on their films.
package struct PersonProfile: Equatable, Sendable {
  package let biography: Biography
  /// Newest first. Each remark is their roles in it.
  package let films: [FilmRow]
  package let isFollowed: Bool

  package var progress: ListProgress { ListProgress(films) }
}

extension ListProgress {
  package init(_ films: [FilmRow]) { self.init(count: films.count, seen: films.count(where: \.isSeen)) }
}

package struct PeopleEffects: Sendable {
  let clients: Clients

  /// By `person:62` or by name. As with films, one far better known than the rest wins; otherwise it is a question.
  package func person(named name: String) async throws -> Person {
    if let id = try Self.id(in: name) { return try await profile(of: id, unseen: true).biography.person }
    if let followed = try? member(named: name, wholeName: true) { return followed }
    var found = try await search(name, limit: 20, unseen: true)
    found = (found.filter { $0.isNamed(name, whole: true) }.nonEmpty ?? found).sorted(on: { -($0.fame ?? 0) })
    guard let best = found.first else {
      throw Problem(.notFound, "Nobody is called “\(name)”.", "Look with `movies search --people`.")
    }
    guard found.dropFirst().allSatisfy({ ($0.fame ?? 0) * 10 < best.fame ?? 0 }) else {
      throw Self.ambiguity(name, found)
    }
    return best
  }

  /// Where TMDB is away and this search was never made, it looks among the people known here.
  package func search(_ name: String, limit: Int, unseen: Bool = false) async throws -> [Person] {
    do {
      return try await clients.search.people(name, limit: limit, unseen: unseen)
    } catch {
      let problem = try clients.requireFallback(after: error)
      let found = try knownPeople().filter { $0.isNamed(name, whole: false) }
      if unseen, found.isEmpty { throw problem }
      if !unseen { clients.notify(.fellBack(problem, instead: "searched the people known here")) }
      return Array(found.prefix(limit))
    }
  }

  /// Looks only in the fan club.
  package func member(named name: String, wholeName: Bool = false) throws -> Person {
    let (id, club) = (try Self.id(in: name), try clients.library.fanClub())
    let found =
      club.filter { $0.id == id || $0.isNamed(name, whole: true) }.nonEmpty
      ?? club.filter { $0.isNamed(name, whole: wholeName) }
    guard let person = found.first else {
      throw Problem(.notFound, "You don't follow “\(name)”.", "Run `movies follow` to see whom you do.")
    }
    guard found.count == 1 else { throw Self.ambiguity(name, found) }
    return person
  }

  package func profile(of id: Int, unseen: Bool = false) async throws -> PersonProfile {
    let route = Route("/person/\(id)", ["append_to_response": "movie_credits"])
    let page: Fetched<Biography>
    do {
      page = try await clients.page(clients.localized(route).description, freshFor: .days(1), unseen: unseen) {
        var (biography, movies) = (try await clients.tmdb.get(clients.localized(route)) as TMDBPerson).page(
          fetchedAt: clients.now())
        if biography.text == nil, !clients.isEnglish,
          let english: TMDBPerson = try? await clients.tmdb.get(Route(route.path))
        {
          biography.text = english.page(fetchedAt: clients.now()).biography.text
        }
        return Fetched(value: biography, movies: movies)
      }
    } catch let problem as Problem where problem.kind == .notFound {
      throw Problem(.notFound, "TMDB has no person:\(id).", "Look with `movies search --people`.")
    }
    let credits = page.value.credits.keyed(by: \.film)
    var films = try clients.library.rows(for: clients.movies(page.value.credits.map(\.film), fresh: page.movies))
    for index in films.indices { films[index].remark = credits[films[index].id]?.roles.joined(separator: ", ") }
    return PersonProfile(
      biography: page.value, films: films.sorted(on: { -($0.releaseDate?.packed ?? 0) }),
      isFollowed: try clients.library.database.fanClub.row(id) != nil)
  }

  /// Each member, with the films that are still to come, soonest first.
  package func fanClub() async throws -> [(person: Person, coming: [FilmRow])] {
    let (members, today) = (try clients.library.fanClub(), clients.today)
    let profiles = try await members.concurrently { try await profile(of: $0.id) }
    if let problem = profiles.lazy.compactMap(\.problem).first {
      guard !clients.insistsOnline else { throw problem }
      clients.notify(.warning("Some coming films are not known. \(problem.cause)"))
    }
    return zip(members, profiles).map { person, profile in
      (person, ((try? profile.get().films) ?? []).filter { $0.releaseDate ?? today > today }.reversed())
    }
  }

  package func follow(_ person: Person) throws -> Change {
    try clients.commit(
      [.own(.follow(person))], "Followed \(person.name)", unchanged: "You already follow \(person.name)")
  }

  package func unfollow(_ person: Person) throws -> Change {
    try clients.commit([.own(.unfollow(person.id))], "Stopped following \(person.name)")
  }

  /// Everyone on a page that was seen before.
  private func knownPeople() throws -> [Person] {
    let keys = try ["/person/", "/search/person"].flatMap { try clients.library.pageKeys(startingWith: $0, limit: 500) }
    let people = try keys.flatMap { key -> [Person] in
      if let page: (value: Biography, fetchedAt: Date) = try clients.storedPage(key) { return [page.value.person] }
      return (try clients.storedPage(key)?.value as Paged<Person>?)?.items ?? []
    }
    return try (people + clients.library.fanClub()).uniqued(by: \.id)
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
  /// Short of the whole name, each word typed must start one of theirs.
  fileprivate func isNamed(_ text: String, whole: Bool) -> Bool {
    guard !whole else { return Folding.key(name) == Folding.key(text) }
    let words = Folding.words(name)
    return Folding.words(text).nonEmpty?.allSatisfy { typed in words.contains { $0.hasPrefix(typed) } } ?? false
  }
}

extension Clients {
  package var people: PeopleEffects { PeopleEffects(clients: self) }
}
