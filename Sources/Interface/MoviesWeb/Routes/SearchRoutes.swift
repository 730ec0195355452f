import MovieSwiftCore
import MoviesCatalog
import MoviesCollection
import MoviesServices
import MoviesSite
import Platform
import ServerKit

extension Route {
  static let searching: [Route] = [
    // The script asks for one part at a time, so that the user's own films never wait for TMDB.
    .get("/search") { visit in
      switch visit["part"] {
      case "own": return .html(try visit.ownResults())
      case "tmdb": return .html(try await visit.tmdbResults())
      default:
        let title = try visit["list"].map { "Add to \(try visit.library.list(named: $0).label)" } ?? "Search"
        let results = [try visit.ownResults(), try await visit.tmdbResults()]
        return try visit.page(
          title, visit.heading(title), visit["q"] == nil ? visit.hint("Type a title above.") : nil, results)
      }
    },
    .get("/shelf") { visit in try visit.shelfPage() },
  ]
}

extension Visit {
  private static let mostResults: Int = 20

  /// What was typed, as a query. Text that is no query, such as a title with a lone bracket, is looked for as a title.
  func typedQuery() throws -> Query {
    guard let text = self["q"] else { return .everything }
    return try (try? Query(text)) ?? Query(title: text)
  }

  private func ownFilms() throws -> [FilmRow] {
    self["q"] == nil ? [] : try services.finder.films(matching: typedQuery(), Ordering(limit: Self.mostResults))
  }

  fileprivate func ownResults() throws -> HTML {
    do {
      return section("Your films", rows(try ownFilms().map(result)))
    } catch let problem as Problem where problem.kind != .failed {
      return hint(problem.description)
    }
  }

  fileprivate func tmdbResults() async throws -> HTML {
    guard let text = self["q"], (try? Query(text))?.hasFields != true || (try? FilmName(text))?.hasYear == true else {
      return .empty
    }
    let shown = Set(((try? ownFilms()) ?? []).map(\.id))
    let outcome = await Result.of {
      let found = try await services.search.films(text, limit: Self.mostResults)
      return found.isEmpty ? try await services.search.nearest(to: text, limit: 5) : found
    }
    let others = try ((try? outcome.get()) ?? []).filter { !shown.contains($0.id) }.map(result)
    let caveat =
      outcome.problem?.cause ?? (canAskTMDB ? nil : "TMDB can't be asked now, so these are only the films known here.")
    let own = templates["own-film"](["title": text, "address": Address("log", ["film": text, "local": "yes"])])
    return section(canAskTMDB ? "At TMDB" : "Other films", [caveat.map(hint), rows(others), own].html)
  }

  private func result(_ film: FilmRow) throws -> HTML {
    guard let list = try self["list"].map(library.list) else {
      return row(of: film, actions: logButton(for: film), wishButton(for: film))
    }
    let isListed = try library.entry(for: film.id, on: list.id) != nil
    return row(
      of: film,
      actions: listButton(isListed ? "remove" : "add", isListed ? "Remove" : "Add", film: film.film, list: list))
  }

  fileprivate func shelfPage() throws -> WebResponse {
    let query = try typedQuery()
    let found = try services.finder.copies(matching: query)
    let copies = Dictionary(grouping: found, by: \.film.id)
    let (films, links) = paged { limit in Array(found.map(\.film).uniqued(by: \.id).prefix(limit)) }
    let answer =
      self["q"].map {
        found.isEmpty
          ? "No. Nothing on your shelf fits “\($0)”."
          : "\(copies.count.counted("film")) on your shelf \(copies.count == 1 ? "fits" : "fit")."
      }
      ?? (found.isEmpty
        ? "Your shelf is empty. “movies own” and “movies scan” fill it." : "You own \(copies.count.counted("film")).")
    let shelved = films.map { film in
      row(of: film, text: copies[film.id, default: []].map(\.copy.copy.details.words).joined(separator: "\n"))
    }
    return try page(
      "Shelf", under: .shelf, heading("Do I own this?"),
      templates["shelf-form"](["query": self["q"], "answer": answer]), rows(shelved), links)
  }
}

extension FilmName {
  /// A query reads "Alien (1979)" as having a field, but it still names a film.
  fileprivate var hasYear: Bool { if case .title(_, _?) = self { true } else { false } }
}
