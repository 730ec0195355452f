import MovieSwiftCore
import Platform

/// A list that anyone may read at TMDB. It needs no login, and is never read from the cache.
package struct PublicList: Equatable, Sendable {
  package let description: String?
  /// The films, in the list's order.
  package let films: [FilmClue]
  /// How many of its rows are television.
  package let seriesCount: Int

  /// Reads a list's number, or its address at TMDB. The address itself is never opened.
  package static func id(in typed: String) throws(Problem) -> Int {
    let text = typed.trimmed.lowercased()
    let bare = text.removingPrefix("https://") ?? text.removingPrefix("http://") ?? text
    let parts = bare.prefix { $0 != "?" && $0 != "#" }.split(separator: "/")
    let isAtTMDB = ["themoviedb.org", "tmdb.org"].contains { site in
      parts.first == site[...] || parts.first?.hasSuffix("." + site) == true
    }
    let slug = isAtTMDB ? parts.firstIndex(of: "list").flatMap { parts[safe: $0 + 1] } : nil
    guard let id = text.digits ?? slug?.prefix(while: { $0 != "-" }).digits, id > 0 else {
      throw Problem(
        .badInput, "“\(typed)” is no list at TMDB.",
        "Give its number, or its address, as in https://www.themoviedb.org/list/28.")
    }
    return id
  }

  /// Reads every page, and throws unless the rows add up to the number that TMDB gives.
  package static func fetch(_ id: Int, from tmdb: TMDB) async throws -> PublicList {
    do {
      let pages = try await Account.Page.all { number in
        try await tmdb.get(Route("/list/\(id)", ["page": String(number)]).bypassingCDN)
      }
      return try PublicList(pages)
    } catch let problem as Problem where problem.kind == .notFound || privacyRefusals.contains(problem.detail) {
      throw Problem(.notFound, "TMDB has no public list \(id).", "Check its number, and that it is not private.")
    }
  }

  /// TMDB's codes for "you do not have permission" and "this resource is private".
  private static let privacyRefusals: [Problem.Detail?] = [.refused(code: 3), .refused(code: 39)]

  init(_ pages: [Account.Page]) throws(Problem) {
    let (rows, isWhole) = Account.Page.rows(of: pages)
    guard isWhole, rows.allSatisfy({ MovieID.numbers.contains($0.id) }) else {
      throw Problem(
        .unavailable, "TMDB's answer for the list did not add up, so nothing was changed.", "Try again later.")
    }
    // A series has a name where a film has a title, which tells them apart even where the row does not say its kind.
    let filmRows = rows.filter { !$0.isSeries && ($0.movie != nil || $0.name == nil) }
    description = pages.first?.description?.nonBlank.map(PlainText.withUnixLines)
    seriesCount = rows.count - filmRows.count
    films = filmRows.map { row in
      let movie = row.movie?.movie(fetchedAt: .distantPast)
      var clue = FilmClue(title: movie?.title ?? MovieID.tmdb(row.id).description, year: movie?.year)
      clue.tmdbID = row.id
      return clue
    }
  }
}
