import MovieSwiftCore
import Platform

extension Stats {
  package init(of library: Library, year: Int?, today: CalendarDate, within selection: Selection? = nil) throws {
    var counter = StatsCounter(
      library: library, selection: selection, stats: Stats(year: year, query: selection?.label))
    try library.read {
      try counter.countFilms()
      try counter.countViewings()
    }
    counter.findStreaks(today: today)
    self = counter.stats
  }
}

private struct StatsCounter {
  /// How far the user's rating is above TMDB's score, on a scale of 10.
  private struct Disagreement {
    let film: MovieID
    let gap: Double
  }

  private struct FilmInPeriod: Hashable {
    let film: MovieID
    let period: Int
  }

  private static let topCount: Int = 10
  private static let shortListCount: Int = 5
  /// A score needs this many votes to be compared with the user's rating.
  private static let minimumVotes: Int = 50

  let library: Library
  let selection: Selection?
  var stats: Stats
  /// The runtimes and dates are kept from `countFilms`, since joining viewings to films would read the table again.
  var runtimes: [MovieID: Int] = [:]
  var releaseDates: [MovieID: CalendarDate] = [:]

  mutating func countFilms() throws {
    let facets = SeenFilm.Facet.allCases
    var counters = facets.map { _ in TallyCounter() }
    var disagreements: [Disagreement] = []
    try library.forEachSeenFilm(in: stats.year) { film in
      if let selection, !selection.films.contains(film.id) { return }
      let rating = if let opinion = selection?.opinions[film.id] { opinion.rating } else { film.rating }
      let runtime = film.runtime ?? 0
      stats.films += 1
      runtimes[film.id] = runtime
      releaseDates[film.id] = film.releaseDate
      if runtime == 0 { stats.unmeasured += 1 }
      if film.awaitsCountries { stats.awaitingCountries += 1 }
      for index in facets.indices { film.forEachName(of: facets[index]) { counters[index].add($0, rating: rating) } }
      guard let rating else { return }
      stats.ratings[rating.halves - 1] += 1
      if let score = film.score, film.votes ?? 0 >= Self.minimumVotes {
        disagreements.append(Disagreement(film: film.id, gap: Double(rating.halves) - score))
      }
    }
    for (facet, counter) in zip(facets, counters) { record(counter, as: facet) }

    let rated = stats.ratings.reduce(0, +)
    let halves = zip(1..., stats.ratings).map { halves, films in halves * films }.reduce(0, +)
    stats.averageRating = rated == 0 ? nil : Double(halves) / 2 / Double(rated)
    stats.aboveCrowd = try shortList(disagreements.filter { $0.gap >= 1 }.sorted(on: { -$0.gap }))
    stats.belowCrowd = try shortList(disagreements.filter { $0.gap <= -1 }.sorted(on: \.gap))
  }

  mutating func countViewings() throws {
    var counts: [MovieID: Int] = [:]
    var periods: [Int: Stats.Period] = [:]
    var counted: Set<FilmInPeriod> = []
    var (tags, company, anyCompany) = (LabelCounter(), LabelCounter(), LabelCounter())
    var novelties: [MovieID: Novelty] = [:]
    let period = { (start: Int) in periods[start] ?? Stats.Period(date: CalendarDate(packed: start)) }
    try library.forEachViewing(in: stats.year) { viewing in
      if let selection, !selection.viewings.contains(viewing.id) { return }
      let film = viewing.film
      let minutes = runtimes[film] ?? 0
      counts[film, default: 0] += 1
      stats.viewings += 1
      if viewing.isRewatch, selection?.opinions[film]?.isFirstWatch(viewing.id) != true {
        stats.rewatches += 1
      } else if let novelty = Novelty(released: releaseDates[film], watched: viewing.date) {
        // A film may have two viewings that are not marked as rewatches. It is new if the earlier says so.
        if novelties.updateValue(novelty, forKey: film) == .newFilm { novelties[film] = .newFilm }
      }
      tags.add(viewing, under: viewing.tags)
      company.add(viewing, under: viewing.company)
      if !viewing.company.isEmpty { anyCompany.add(viewing, under: ["In company"]) }
      stats.minutes += minutes
      guard let date = viewing.date else { return }
      if date.day != nil { stats.calendar[date, default: 0] += 1 }
      for start in date.month == nil ? [date.packed] : [date.year * 10_000, date.packed / 100 * 100] {
        var period = period(start)
        period.viewings += 1
        period.minutes += minutes
        if counted.insert(FilmInPeriod(film: film, period: start)).inserted { period.films += 1 }
        periods[start] = period
      }
    }
    stats.tags = tags.all
    stats.company = company.all
    stats.inCompany = anyCompany.all.first
    stats.newFilms = novelties.values.count { $0 == .newFilm }
    stats.discoveries = novelties.count - stats.newFilms
    for (film, minutes) in runtimes where counts[film] == nil { stats.minutes += minutes }
    if let first = periods.keys.min(), let last = periods.keys.max() {
      stats.years = (first / 10_000...last / 10_000).map { period($0 * 10_000) }
      stats.months = stats.years.flatMap { year in (1...12).map { period(year.date.packed + $0 * 100) } }
    }

    let repeated = counts.filter { $0.value > 1 }.sorted { ($1.value, $0.key.number) < ($0.value, $1.key.number) }
    stats.mostWatched = try repeated.prefix(Self.shortListCount).compactMap { id, count in
      try row(of: id).map { Stats.Repeat(film: $0, viewings: count) }
    }
  }

  mutating func findStreaks(today: CalendarDate) {
    var run = 0
    var previous = Int.min
    for day in stats.calendar.keys.sorted() {
      let number = day.dayNumber
      run = number - 1 == previous ? run + 1 : 1
      previous = number
      if run >= stats.longestStreak?.days ?? 0 { stats.longestStreak = Stats.Streak(last: day, days: run) }
    }
    stats.currentStreak = previous >= today.dayNumber - 1 ? run : 0
  }

  private mutating func record(_ counter: TallyCounter, as facet: SeenFilm.Facet) {
    switch facet {
    case .decade: stats.decades = counter.top(.max).sorted(on: \.name)
    case .genre: stats.genres = counter.top(.max)
    case .director: stats.directors = counter.top(Self.topCount)
    case .actor: stats.actors = counter.top(Self.topCount)
    case .country:
      stats.countries = counter.top(.max).map {
        Stats.Tally(name: Countries.name(of: $0.name), count: $0.count, average: $0.average)
      }
    case .language:
      stats.languages = counter.top(Self.topCount).map {
        Stats.Tally(name: Codes.name(ofLanguage: $0.name), count: $0.count, average: $0.average)
      }
    }
  }

  private func shortList(_ disagreements: [Disagreement]) throws -> [FilmRow] {
    try disagreements.prefix(Self.shortListCount).compactMap { try row(of: $0.film) }
  }

  private func row(of film: MovieID) throws -> FilmRow? {
    try library.row(film)?.published(as: selection?.opinions[film])
  }
}
