import MovieSwiftCore
import Platform

/// Whom a typed name means.
package enum NamedPerson: Equatable, Sendable {
  case atTMDB(PersonProfile)
  case ownDirector(OwnDirector)
}

/// A director whom the user's own films name, and who is not known to be anyone at TMDB.
package struct OwnDirector: Equatable, Sendable {
  package let name: String
  /// Their films in the collection, newest first.
  package let films: [FilmRow]
  /// The people at TMDB who have the same name, and may or may not be them.
  package let namesakes: [Person]

  package var progress: ListProgress { ListProgress(films) }
}

extension PeopleService {
  /// Returns the page for a name that the user's own films have for a director, or nil for any other name. It is
  /// TMDB's page only if one person there clearly has that whole name, and directs.
  package func pageOfOwnDirector(named typed: String, role: String? = nil) async throws -> NamedPerson? {
    guard let own = try ownDirector(named: typed, inWholeCollection: false) else { return nil }
    var namesakes: [Person] = []
    do {
      let person = try await person(named: typed)
      if person.isNamed(typed, whole: true) {
        namesakes = [person]
        let page = try await profile(of: person.id)
        if page.biography.directs {
          return .atTMDB(role == nil ? page : try await incidental.profile(of: person.id, role: role))
        }
      }
    } catch let problem as Problem where problem.kind == .ambiguous || problem.kind == .notFound {
      if case .people(let people) = problem.detail { namesakes = people.filter { $0.isNamed(typed, whole: true) } }
    } catch {
      tmdb.notify(.fellBack(try tmdb.requireFallback(after: error), instead: "showing their films in your collection"))
      return try ownDirector(named: typed, inWholeCollection: true).map(NamedPerson.ownDirector)
    }
    return .ownDirector(OwnDirector(name: own.name, films: own.films, namesakes: namesakes))
  }

  /// Returns the names of the directors of the user's own films that start as the typed words do.
  package func ownDirectors(fitting typed: String) throws -> [String] {
    let names = try library.collectedFilms(onlyOwn: true).flatMap(\.directors).uniqued(by: Folding.key)
    return names.filter { Person.name($0, fits: typed, whole: false) }
  }

  /// Returns the page with the user's own films by that name among its credits, if the person directs.
  func addingOwnFilms(to biography: Biography) throws -> (biography: Biography, ownFilms: [FilmRow]) {
    guard biography.directs, let own = try ownDirector(named: biography.person.name, inWholeCollection: false) else {
      return (biography, [])
    }
    var biography = biography
    biography.credits += own.films.map { Biography.Credit(directing: $0.id) }
    return (biography, own.films)
  }

  private func ownDirector(named typed: String, inWholeCollection: Bool) throws -> OwnDirector? {
    let isThem = { (name: String) in Person.name(name, fits: typed, whole: true) }
    var films = try library.collectedFilms(onlyOwn: !inWholeCollection).filter { $0.directors.contains(where: isThem) }
    guard let name = films.first?.directors.first(where: isThem) else { return nil }
    for index in films.indices { films[index].remark = "Director" }
    return OwnDirector(name: name, films: films.sorted(on: { -($0.releaseDate?.packed ?? 0) }), namesakes: [])
  }
}

extension Biography {
  fileprivate var directs: Bool { roles.contains(.director) || person.department.map(Role.init(named:)) == .director }
}
