import MovieSwiftCore
import Platform

/// The collection in figures: all that the user has seen, or what they watched in one year.
package struct Stats: Equatable, Sendable {
  package struct Period: Equatable, Sendable {
    package let date: CalendarDate
    package var viewings: Int = 0
    package var films: Int = 0
    package var minutes: Int = 0
  }

  package struct Tally: Equatable, Sendable {
    package let name: String
    package let count: Int
    /// The mean of the user's ratings, in stars.
    package let average: Double?
  }

  /// A tag, or a person whom the user watched with.
  package struct Label: Equatable, Sendable {
    /// The tally counts viewings, not films.
    package let tally: Tally
    package let films: Int
  }

  package struct Streak: Equatable, Sendable {
    package let last: CalendarDate
    package let days: Int

    package var first: CalendarDate { last.adding(days: 1 - days) }
  }

  package struct Repeat: Equatable, Sendable {
    package let film: FilmRow
    package let viewings: Int
  }

  package let year: Int?
  /// The query that narrows the figures, as it was typed.
  package var query: String?
  package var films: Int = 0
  package var viewings: Int = 0
  package var rewatches: Int = 0
  /// The films among the first watches, by their `Novelty`. One with no release year or no viewing date is neither.
  package var newFilms: Int = 0
  package var discoveries: Int = 0
  /// The total length of every viewing. A seen film with no viewing counts once.
  package var minutes: Int = 0
  /// Films with no known length, which `minutes` leaves out.
  package var unmeasured: Int = 0
  package var averageRating: Double?
  /// The years run from the oldest, with no gaps.
  package var years: [Period] = []
  package var months: [Period] = []
  /// Viewings on each day.
  package var calendar: [CalendarDate: Int] = [:]
  /// The number of films with half a star, one star, and so on to five.
  package var ratings: [Int] = Array(repeating: 0, count: 10)
  package var decades: [Tally] = []
  package var genres: [Tally] = []
  package var languages: [Tally] = []
  package var countries: [Tally] = []
  /// Films whose countries have not been fetched, which `countries` leaves out.
  package var awaitingCountries: Int = 0
  package var tags: [Label] = []
  package var company: [Label] = []
  /// The viewings that had any company, counted together. It is nil if there are none.
  package var inCompany: Label?
  package var directors: [Tally] = []
  package var actors: [Tally] = []
  package var mostWatched: [Repeat] = []
  package var longestStreak: Streak?
  /// Days in a row up to today or yesterday.
  package var currentStreak: Int = 0
  /// Where the user's rating is furthest above TMDB's score, and furthest below.
  package var aboveCrowd: [FilmRow] = []
  package var belowCrowd: [FilmRow] = []

  /// The viewings that are not rewatches.
  package var firstWatches: Int { viewings - rewatches }
  package var hours: Int { (minutes + 30) / 60 }

  /// Returns how often a film in `mostWatched` was watched.
  package func viewings(of film: FilmRow) -> Int { mostWatched.first { $0.film.id == film.id }?.viewings ?? 0 }
}

extension Stats.Label: JSONConvertible {
  package var json: JSON {
    .object(["name": tally.name, "films": films, "viewings": tally.count, "average": tally.average])
  }
}

extension Stats: JSONConvertible {
  package var json: JSON {
    let periods = { (name: String, periods: [Period]) in
      periods.map { period in
        JSON.fields([(name, name == "year" ? period.date.year.json : period.date.json)])
          .adding(["viewings": period.viewings, "films": period.films, "minutes": period.minutes])
      }
    }
    let tallies = { (tallies: [Tally]) in
      tallies.map { JSON.object(["name": $0.name, "films": $0.count, "average": $0.average]) }
    }
    let film = { (film: FilmRow) in
      JSON.object(["id": film.id, "title": film.title, "year": film.year, "rating": film.rating, "score": film.score])
    }
    return .object([
      "year": year, "films": films, "viewings": viewings, "rewatches": rewatches, "minutes": minutes, "hours": hours,
      "average_rating": averageRating,
      "years": periods("year", years), "months": periods("month", months),
      "days": calendar.sorted(on: \.key).map { JSON.object(["date": $0.key, "viewings": $0.value]) },
      "ratings": ratings.enumerated().map { JSON.object(["rating": Double($0 + 1) / 2, "films": $1]) },
      "decades": tallies(decades), "genres": tallies(genres), "languages": tallies(languages),
      "directors": tallies(directors), "actors": tallies(actors),
      "most_watched": mostWatched.map { film($0.film).adding(["viewings": $0.viewings]) },
      "longest_streak": longestStreak.map { JSON.object(["days": $0.days, "first": $0.first, "last": $0.last]) },
      "current_streak": currentStreak,
      "above_crowd": aboveCrowd.map(film), "below_crowd": belowCrowd.map(film),
      "query": query, "countries": tallies(countries), "tags": tags, "company": company,
      "first_watches": firstWatches, "new_films": newFilms, "discoveries": discoveries,
    ])
  }
}

/// What the figures leave out, in the same words wherever they are shown.
extension Stats {
  package var hoursCaveat: String? {
    unmeasured == 0 ? nil : "The hours leave out \(unmeasured.counted("film")) of unknown length."
  }

  package var countriesCaveat: String? {
    guard awaitingCountries > 0 else { return nil }
    return "The countries leave out \(awaitingCountries.counted("film")) until you run `movies refresh`."
  }
}
