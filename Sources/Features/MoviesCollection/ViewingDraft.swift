import MovieSwiftCore
import Platform

/// What the user said of a viewing. Nil is "not said"; an inner nil is "none".
package struct ViewingDraft: Equatable, Sendable {
  package var date: CalendarDate??
  package var rating: Rating??
  package var note: String?
  /// These replace the viewing's tags.
  package var tags: [String]?
  package var addedTags: [String] = []
  package var removedTags: [String] = []
  package var isRewatch: Bool?
  /// Whether the film is liked. False takes a like back.
  package var isLiked: Bool?

  package init() {}

  /// `isLiked` as a command-line flag, whose absence leaves the like as it is.
  package var likes: Bool {
    get { isLiked == true }
    set { isLiked = newValue ? true : nil }
  }

  package func applied(to viewing: Viewing) -> Viewing {
    Viewing(
      id: viewing.id, date: date ?? viewing.date, rating: rating ?? viewing.rating,
      isRewatch: isRewatch ?? viewing.isRewatch, note: (note ?? viewing.note)?.nonBlank, tags: tags(from: viewing.tags))
  }

  private func tags(from old: [String]) -> [String] {
    guard tags != nil || !addedTags.isEmpty || !removedTags.isEmpty else { return old }
    let removed = Set(removedTags.map(Folding.caseless))
    let kept = (tags ?? old).filter { !removed.contains(Folding.caseless($0)) }
    return (kept + addedTags).compactMap(\.trimmed.nonEmpty).uniqued(by: Folding.caseless)
  }
}
