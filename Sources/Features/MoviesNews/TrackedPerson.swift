import MovieSwiftCore
import Platform

/// What was last seen of a followed person's films, and the rule for which of them are news.
struct TrackedPerson: Codable, Equatable {
  struct ComingFilm: Codable, Equatable {
    let film: Film
    let firstRelease: CalendarDate
  }

  /// A film may reach a region, or a disc, this many days after its first release, so it is tracked until then.
  static let daysTracked: Int = 180

  /// An answer from before this time is too old to compare a later one with.
  let since: Date
  /// When TMDB last answered about the person.
  var checkedAt: Date?
  /// Every film that they were ever credited with, so one that TMDB drops and restores is no news. It is nil until
  /// their credits have been seen.
  private var credited: [MovieID]?
  private(set) var coming: [ComingFilm] = []

  init(since: Date) { self.since = since }

  func isCredited(with film: MovieID) -> Bool { credited?.contains(film) == true }

  /// Takes in the films that they have worked on, and returns those that are newly announced.
  mutating func update(with films: [Movie], fetchedAt: Date, today: CalendarDate) -> [Movie] {
    let oldestNews = CalendarDate(checkedAt ?? since).adding(days: -TrackedFilm.daysOfGrace)
    let before = credited.map(Set.init)
    checkedAt = fetchedAt
    credited = ((credited ?? []) + films.map(\.id)).uniqued()
    guess(films, today: today)
    guard let before else { return [] }
    return films.filter { movie in
      guard !before.contains(movie.id) else { return false }
      // A film with no date is still to come, unless people have rated it.
      return movie.releaseDate.map { $0 >= oldestNews } ?? (movie.votes ?? 0 == 0)
    }
  }

  /// Gives the person films for the calendar, without taking them as a starting point for news.
  mutating func guess(_ films: [Movie], today: CalendarDate) {
    let oldestTracked = today.adding(days: -Self.daysTracked)
    coming = films.compactMap { movie in
      guard let day = movie.releaseDate, day >= oldestTracked else { return nil }
      return ComingFilm(film: movie.film, firstRelease: day)
    }
  }
}

extension Biography {
  /// The films that the person made or acted in. A word of thanks or an appearance as oneself is not their film.
  var ownWork: [MovieID] {
    let notWork: [Role] = [.oneself, Role(job: "Thanks")]
    return credits.filter { credit in credit.kinds.isEmpty || !credit.kinds.allSatisfy(notWork.contains) }.map(\.film)
  }
}
