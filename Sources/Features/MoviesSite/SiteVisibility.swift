import MovieSwiftCore

/// Who a site is for, and so what it may hold.
package enum SiteVisibility: Sendable {
  /// What can be shared besides lists.
  package enum Extra: String, CaseIterable, Codable, Sendable { case ratings, diary, reviews, notes, copies, tags }

  /// The site shows everything but the paths of files, and what friends' exports say.
  case yourself
  /// The site shows only the films of these lists, and of the whole diary if that is asked for, with these extras.
  /// With neither, it shows the films that have one of the extras. It never shows a private entry or company.
  case others(lists: [ListInfo], extras: Set<Extra>, hasWholeDiary: Bool)

  package var isYourself: Bool { if case .yourself = self { true } else { false } }

  package var hasWholeDiary: Bool { if case .others(_, _, true) = self { true } else { false } }

  /// Returns the films that the site is confined to, or nil if it names neither a list nor the whole diary.
  func namedFilms(onLists members: [[ListEntry]], inDiary viewings: [DiaryEntry]) -> Set<MovieID>? {
    guard !isYourself, hasWholeDiary || !members.isEmpty else { return nil }
    return Set(members.joined().map(\.movie)).union(hasWholeDiary ? viewings.map(\.film.id) : [])
  }

  package func sees(_ extra: Extra) -> Bool {
    guard case .others(_, let extras, _) = self else { return true }
    return extras.contains(extra)
  }

  /// Whether the site may show that a film is on `list`. A rating or a viewing reveals that a film was seen, and a like
  /// counts as a rating.
  func sees(_ list: BuiltInList) -> Bool {
    guard case .others(let lists, let extras, _) = self, !lists.contains(where: { $0.id == .builtIn(list) }) else {
      return true
    }
    return switch list {
    case .seen: !extras.isDisjoint(with: [.ratings, .diary])
    case .liked: extras.contains(.ratings)
    case .wishlist: false
    }
  }

  func view(of film: FilmRow) -> FilmRow {
    var shown = film
    shown.rating = sees(.ratings) ? film.rating : nil
    shown.lastWatched = sees(.diary) ? film.lastWatched : nil
    shown.isSeen = film.isSeen && sees(.seen)
    shown.isLiked = film.isLiked && sees(.liked)
    shown.isWished = film.isWished && sees(.wishlist)
    shown.isOwned = film.isOwned && sees(.copies)
    return shown
  }

  /// Returns the visible parts of a viewing, or nil if none is visible.
  func view(of viewing: Viewing) -> Viewing? {
    guard !isYourself else { return viewing }
    let review = sees(.reviews) ? viewing.note : nil
    let tags = sees(.tags) ? viewing.tags : []
    guard !viewing.isPrivate, sees(.diary) || review != nil || !tags.isEmpty else { return nil }
    var shown = Viewing(
      id: 0, date: sees(.diary) ? viewing.date : nil, rating: sees(.ratings) ? viewing.rating : nil,
      isRewatch: viewing.isRewatch && sees(.diary), note: review, tags: tags)
    shown.isSpoiler = viewing.isSpoiler
    return shown
  }

  /// Returns the visible parts of a copy. Others see its format and edition, but not where it is or who has it.
  func view(of copy: Copy.Details) -> Copy.Details {
    guard !isYourself else { return copy }
    var shown = Copy.Details()
    shown.format = copy.format
    shown.edition = copy.edition
    return shown
  }
}
