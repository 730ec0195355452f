import Platform

/// What logging one viewing did to its film, besides giving it a rating. With this, those things can move or go with
/// the viewing, while what the film had before stays.
public struct ViewingEffects: Codable, Equatable, Sendable {
  /// The film's place on the wishlist, which the viewing ended.
  public struct Wish: Codable, Equatable, Sendable {
    package let added: CalendarDate?
    package let note: String?
    /// The position counts from 1.
    package let position: Int

    package init(_ entry: ListEntry, at position: Int) {
      added = entry.added
      note = entry.note
      self.position = position
    }
  }

  package var markedSeen: Bool = false
  package var liked: Bool = false
  package var endedWish: Wish?

  package init() {}

  /// Combines two viewings' effects, as when one viewing takes over from another.
  package func adding(_ other: ViewingEffects) -> ViewingEffects {
    var effects = self
    effects.markedSeen = markedSeen || other.markedSeen
    effects.liked = liked || other.liked
    effects.endedWish = endedWish ?? other.endedWish
    return effects
  }
}

/// All that one viewing caused, in the form in which it goes to another film or to another machine.
package struct ViewingCauses: Codable, Equatable, Sendable {
  package struct RatingChange: Codable, Equatable, Sendable {
    /// The film's rating until the viewing's replaced it.
    package let before: Rating?
  }

  package var effects: ViewingEffects?
  package var ratingChange: RatingChange?
}

extension FilmRecord {
  package subscript(effectsOf viewing: Viewing.ID) -> ViewingEffects {
    get { viewingEffects?[viewing] ?? ViewingEffects() }
    set {
      var all = viewingEffects ?? [:]
      all[viewing] = newValue == ViewingEffects() ? nil : newValue
      viewingEffects = all.nonEmpty
    }
  }

  /// Returns nil if the viewing is not known to have caused anything.
  package func causes(of viewing: Viewing.ID) -> ViewingCauses? {
    let replaced = replacedRatings?.first { $0.viewing == viewing }
    guard viewingEffects?[viewing] != nil || replaced != nil else { return nil }
    return ViewingCauses(
      effects: viewingEffects?[viewing], ratingChange: replaced.map { ViewingCauses.RatingChange(before: $0.rating) })
  }

  /// Takes over what a viewing caused elsewhere. Its change of the rating counts only while the film has that rating.
  package mutating func adopt(_ causes: ViewingCauses?, of viewing: Viewing) {
    self[effectsOf: viewing.id] = causes?.effects ?? ViewingEffects()
    guard let change = causes?.ratingChange, viewing.rating != nil, viewing.rating == rating,
      replacedRatings?.contains(where: { $0.viewing == viewing.id }) != true
    else { return }
    replacedRatings = (replacedRatings ?? []) + [ReplacedRating(rating: change.before, viewing: viewing.id)]
  }
}
