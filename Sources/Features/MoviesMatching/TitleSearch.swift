import MovieSwiftCore
import MoviesCatalog
import Platform

/// Asks TMDB for the films that a row's title could mean, in as few requests as will find them.
struct TitleSearch {
  struct Findings {
    /// The films that were found by the row's whole titles.
    var byTitle: [Movie] = []
    /// The films that were found by parts of the title. Many of them are unrelated.
    var byPart: [Movie] = []
    /// How many films of any year the title found, up to a page of them. It is nil if that search was not made.
    var hits: Int?

    var all: [Movie] { byTitle + byPart }
  }

  enum Scope {
    case titlesThenParts
    case wholeTitles
    /// Only a well-known film will do, and that is on the first page for its title and year.
    case firstPages
  }

  private static let mostPages: Int = 3
  private static let articles: Set<String> = ["the", "a", "an"]

  let tmdb: CachedTMDB
  let matcher: TitleMatcher

  private var clue: FilmClue { matcher.clue }

  func run(_ scope: Scope) async throws -> Findings {
    var found = Findings()
    // TMDB seldom has a film without knowing its id, so a row whose id was not found gets only one more request.
    guard clue.identity == clue.address else {
      found.byTitle = try await page(1, of: clue.originalTitle ?? clue.title, year: clue.year).movies
      return found
    }
    for title in [clue.title, clue.originalTitle].compactMap({ $0 }) where matcher.ranked(found.all).isEmpty {
      guard scope != .firstPages else {
        found.byTitle += try await page(1, of: title, year: clue.year).movies
        continue
      }
      let movies = try await films(titled: title)
      found.byTitle += movies
      found.hits = movies.count
    }
    guard scope == .titlesThenParts, clue.year != nil else { return found }
    for part in Self.parts(of: clue.title) where matcher.ranked(found.all).isEmpty {
      found.byPart += try await page(1, of: part, year: clue.year).movies
    }
    return found
  }

  /// Returns the parts of a title that another spelling is likely to share, the most telling first. TMDB requires every
  /// word of a search, but takes the last word as a prefix.
  static func parts(of title: String) -> [String] {
    var words = Folding.words(title)
    var parts: [String] = []
    if words.count > 1, articles.contains(words[0]) {
      words.removeFirst()
      parts.append(words.joined(separator: " "))
    }
    if words.count > 1, TitleMatcher(FilmClue(title: title)).hasOtherSpellings,
      let longest = words.reversed().max(by: { $0.count < $1.count }), longest.count >= 4
    {
      parts.append(longest)
    }
    if let opening = opening(of: words) { parts.append(opening) }
    return parts.uniqued()
  }

  /// Returns the title's first letters, which match wherever its spaces fall, as in "Spiderman" and "Spider-Man".
  private static func opening(of words: [String]) -> String? {
    guard let word = words.first(where: { $0.count >= 3 }) ?? words.first, word.allSatisfy(\.isASCII) else {
      return nil
    }
    guard words.count == 1 else { return String(word.prefix(4)) }
    return word.count >= 6 ? String(word.prefix(3)) : nil
  }

  /// Searches in any year first, since for most titles one page has every film, whatever year TMDB gives it.
  private func films(titled title: String) async throws -> [Movie] {
    guard let year = clue.year else { return try await pages(of: title, year: nil) }
    let inAnyYear = try await page(1, of: title, year: nil)
    if inAnyYear.isLast || matcher.isDecided(by: inAnyYear.movies) { return inAnyYear.movies }
    return try await inAnyYear.movies + pages(of: title, year: year)
  }

  private func pages(of text: String, year: Int?) async throws -> [Movie] {
    var found: [Movie] = []
    for number in 1...Self.mostPages {
      let page = try await page(number, of: text, year: year)
      found += page.movies
      if page.isLast || (1..<10).contains(matcher.ranked(page.movies).count) { break }
    }
    return found
  }

  /// Fetches one page of results. TMDB finds a film with any release in `year`, which covers an earlier premiere.
  private func page(_ number: Int, of text: String, year: Int?) async throws -> (movies: [Movie], isLast: Bool) {
    let route = Route("/search/movie", ["query": text, "year": year.map(String.init), "page": String(number)])
    let page = try await tmdb.api.movies(at: route, fetchedAt: tmdb.clock.now())
    return (page.items, number >= page.totalPages)
  }
}
