import MovieSwiftCore

/// One piece of news, as a front end shows it.
package struct NewsItem: Equatable, Identifiable, Sendable {
  /// No other item of this library ever has the same id.
  package let id: Int
  package let film: FilmRow
  package let event: NewsEvent
  package let isRead: Bool

  /// The news in plain words, as in "Alien (1979) is now on MUBI."
  package var sentence: String { event.sentence(about: film.film) }
}

extension Library {
  /// A film outside the collection has no row once the cache is cleared, so its name alone must do.
  func row(orNameOf film: Film) throws -> FilmRow { try row(currentID(for: film.id)) ?? FilmRow(Movie(film)) }
}
