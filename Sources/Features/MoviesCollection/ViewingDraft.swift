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
  /// These replace the names of the people whom the user watched with.
  package var company: [String]?
  package var isSpoiler: Bool?
  package var isPrivate: Bool?
  /// Whether the film is liked. False takes a like back.
  package var isLiked: Bool?

  package init() {}

  package func applied(to old: Viewing) -> Viewing {
    var viewing = old
    viewing.date = date ?? old.date
    viewing.rating = rating ?? old.rating
    viewing.isRewatch = isRewatch ?? old.isRewatch
    viewing.note = (note ?? old.note)?.nonBlank
    viewing.tags = tags(from: old.tags)
    viewing.company = company?.compactMap(\.trimmed.nonEmpty).uniqued(by: Folding.caseless) ?? old.company
    viewing.isSpoiler = isSpoiler ?? old.isSpoiler
    viewing.isPrivate = isPrivate ?? old.isPrivate
    return viewing
  }

  private func tags(from old: [String]) -> [String] {
    guard tags != nil || !addedTags.isEmpty || !removedTags.isEmpty else { return old }
    let removed = Set(removedTags.map(Folding.caseless))
    let kept = (tags ?? old).filter { !removed.contains(Folding.caseless($0)) }
    return (kept + addedTags).compactMap(\.trimmed.nonEmpty).uniqued(by: Folding.caseless)
  }
}
