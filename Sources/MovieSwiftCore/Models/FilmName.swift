import Platform

/// One of the ways to name a film.
package enum FilmName: Hashable, Sendable {
  case id(MovieID)
  case imdb(String)
  case letterboxd(LetterboxdAddress)
  case title(String, year: Int?)

  package static let longestTitle: Int = 500

  /// A bare number is a title, because 1917 and 300 are films.
  package init(_ typed: String) throws(Problem) {
    let text = typed.trimmed
    let lower = text.lowercased()
    guard (1...Self.longestTitle).contains(text.unicodeScalars.count) else {
      throw Problem(.badInput, "A film's name needs 1 to \(Self.longestTitle) characters.", Self.forms)
    }
    if lower.hasPrefix("tmdb:") || lower.hasPrefix("local:") && !lower.contains(" ") {
      guard let id = MovieID(lower), id.isInRange else {
        throw Problem(.badInput, "“\(text)” is no id.", Self.forms)
      }
      self = .id(id)
    } else if let imdbID = Self.imdbID(lower.removingPrefix("imdb:") ?? lower) {
      self = .imdb(imdbID)
    } else if let name = Self(address: lower) {
      self = name
    } else if let address = LetterboxdAddress(text) {
      self = .letterboxd(address)
    } else if lower.hasPrefix("http://") || lower.hasPrefix("https://") {
      throw Problem(.badInput, "“\(text)” is not the address of a film at TMDB, IMDb or Letterboxd.", Self.forms)
    } else {
      let (title, year) = Self.splitYear(from: text)
      self = .title(title, year: year)
    }
  }

  /// Returns nil unless the address is a film's page at TMDB or IMDb.
  package init?(address: String) {
    let bare = address.removingPrefix("https://") ?? address.removingPrefix("http://") ?? address
    let parts = bare.prefix { $0 != "?" && $0 != "#" }.split(separator: "/").map(String.init)
    let isAt = { (site: String) in parts.first == site || parts.first?.hasSuffix("." + site) == true }
    if isAt("imdb.com"), let id = parts.lazy.compactMap(Self.imdbID).first {
      self = .imdb(id)
    } else if isAt("themoviedb.org") || isAt("tmdb.org"), let index = parts.firstIndex(of: "movie"),
      let number = parts[safe: index + 1]?.prefix(while: { $0 != "-" }).digits, MovieID.numbers.contains(number)
    {
      self = .id(.tmdb(number))
    } else {
      return nil
    }
  }

  package static func imdbID(_ text: String) -> String? {
    text.hasPrefix("tt") && (9...12).contains(text.count) && text.dropFirst(2).digits != nil ? text : nil
  }

  /// "Alien (1979)" gives Alien and 1979.
  package static func splitYear(from text: String) -> (title: String, year: Int?) {
    guard let year = year(inBrackets: text.suffix(6)), let title = text.dropLast(6).trimmed.nonEmpty else {
      return (text, nil)
    }
    return (title, year)
  }

  package static func year(inBrackets text: some StringProtocol) -> Int? {
    guard text.count == 6, text.first == "(", text.last == ")", let year = text.dropFirst().dropLast().digits else {
      return nil
    }
    return Film.years.contains(year) ? year : nil
  }

  private static let forms: String = "Name a film as Alien, \"Alien (1979)\", tmdb:348, local:7 or tt0078748."
}

extension FilmName: CustomStringConvertible {
  package var description: String {
    switch self {
    case .id(let id): id.description
    case .imdb(let id): id
    case .letterboxd(let address): address.description
    case .title(let title, let year): title + (year.map { " (\($0))" } ?? "")
    }
  }
}
