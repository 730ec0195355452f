import Platform

/// An answer from TMDB other than a film, already mapped to our own models.
package struct CachedPage: Codable, Equatable, Sendable {
  /// JSON, of a type that the page's key settles.
  let body: String
  let fetchedAt: Date
  /// The film that it is about. It is kept for as long as that film is in the collection.
  let film: MovieID?
}
