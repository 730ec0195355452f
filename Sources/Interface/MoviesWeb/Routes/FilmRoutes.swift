import MovieSwiftCore
import MoviesCatalog
import MoviesServices
import MoviesSite
import Platform
import ServerKit

extension Route {
  static let films: [Route] = [
    .get("/film") { visit in try await visit.filmPage(visit.movie(visit.filmID(in: "id"))) }
  ]
}

extension Visit {
  /// A film of the collection is shown as it is known here, so that its page never waits for TMDB.
  func movie(_ id: MovieID) async throws -> Movie {
    let known = try library.movie(id)
    if let known, try known.details != nil || !canAskTMDB || library.row(id)?.isCollected == true { return known }
    let fetched = await Result.of { try await services.details.movie(id) }
    return try (try? fetched.get()) ?? known ?? fetched.get()
  }

  fileprivate func filmPage(_ movie: Movie) throws -> WebResponse {
    let profile = try library.profile(of: movie)
    let (row, film) = (profile.row, profile.row.film)
    let streaming = movie.details?.streaming[services.settings.region]?.nonEmpty
    let actions = [
      logButton(for: row),
      wishButton(for: row) ?? listButton("remove", "Unwant", film: film, list: ListInfo(.wishlist)),
      listButton(row.isLiked ? "remove" : "add", row.isLiked ? "Unlike" : "Like", film: film, list: ListInfo(.liked)),
    ]
    let sections = [
      section("Your viewings", entries(profile.record?.viewings.reversed().map(entry) ?? [])),
      section("Your private note", profile.record?.note.map(prose)),
      section("On your shelf", entries(profile.copies.map { templates["line"](["text": $0.copy.details.words]) })),
      section("Lists", try lists(of: film, named: profile.lists)),
      section("Streaming", streaming.map { hint($0.listed() + ". " + About.streamingCredit) }),
      film.id.tmdbID.map { templates["tmdb-link"](["number": $0]) },
    ]
    let facts: [String?] = [
      row.year.map(String.init), row.directors.joined(separator: ", "), row.runtime?.unbrokenRunningTime,
      row.genres.joined(separator: ", "),
    ]
    return try page(
      film.label,
      templates["film"]([
        "poster": markup.poster(of: row), "title": row.title, "facts": facts.dotted,
        "marks": marks(row.rating, isLiked: row.isLiked),
        "badges": badges(of: row), "actions": actions, "overview": movie.overview, "sections": sections,
      ]))
  }

  func entries(_ entries: [HTML]) -> HTML? { entries.nonEmpty.map { templates["entries"](["entries": $0]) } }

  private func entry(_ viewing: Viewing) -> HTML {
    templates["entry"](["facts": facts(of: viewing), "edit": editButton(for: viewing), "review": viewing.review])
  }

  private func lists(of film: Film, named names: [String]) throws -> HTML {
    let own = try library.lists().filter { list in
      if case .custom = list.id { list.query == nil } else { false }
    }
    let holding = own.filter { names.contains($0.name) }.map { list in
      templates["entry"]([
        "facts": templates["link"](["address": Address.list(list.name), "name": list.name]),
        "edit": listButton("remove", "Remove", film: film, list: list), "review": "",
      ])
    }
    let form = own.filter { !names.contains($0.name) }.nonEmpty.map { others in
      templates["add-to-list"]([
        "film": reference(to: film.id), "back": Address(of: request),
        "lists": options(others.map { ($0.name, $0.name) }, chosen: nil),
      ])
    }
    return [entries(holding), form].html
  }
}
