/// What a change to the collection came to.
package struct Change: Equatable, Sendable {
  package let isChanged: Bool
  /// The summary is a sentence without its full stop.
  package var summary: String
  package let films: [MovieID]

  package init(isChanged: Bool, summary: String, films: [MovieID] = []) {
    self.isChanged = isChanged
    self.summary = summary
    self.films = films
  }
}
