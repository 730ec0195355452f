import Platform

extension Library {
  private static let topCount: Int = 10
  /// A score from fewer votes is no crowd to disagree with.
  private static let crowd: Int = 50

  package func stats(year: Int?, today: CalendarDate) throws -> Stats {
    try database.read {
      var stats = Stats(year: year)
      let runtimes = try countFilms(into: &stats)
      let counts = try countViewings(into: &stats, runtimes: runtimes, today: today)
      stats.minutes += runtimes.reduce(0) { $0 + (counts[$1.key] == nil ? $1.value : 0) }
      let repeated = counts.filter { $0.value > 1 }.sorted { ($1.value, $0.key) < ($0.value, $1.key) }.prefix(5)
      stats.mostWatched = try repeated.compactMap { id, count in
        var film = try row(MovieID(number: id))
        film?.remark = String(count)
        return film
      }
      return stats
    }
  }

  /// Returns how often each film was watched.
  private func countViewings(into stats: inout Stats, runtimes: [Int: Int], today: CalendarDate) throws -> [Int: Int] {
    var (counts, periods, met) = ([Int: Int](), [Int: Stats.Period](), Set<SIMD2<Int>>())
    let sql = "SELECT film, date, rewatch FROM viewing WHERE ?1 IS NULL OR date / 10000 = ?1"
    try database.forEachRow(sql, [stats.year]) { row in
      let (film, minutes) = (row.count(0), runtimes[row.count(0)] ?? 0)
      counts[film, default: 0] += 1
      stats.viewings += 1
      stats.rewatches += row.count(2)
      stats.minutes += minutes
      guard let date = row.date(1) else { return }
      if date.day != nil { stats.calendar[date, default: 0] += 1 }
      for start in date.month == nil ? [date.packed] : [date.year * 10_000, date.packed / 100 * 100] {
        var period = periods[start] ?? Stats.Period(date: CalendarDate(packed: start))
        period.viewings += 1
        period.minutes += minutes
        if met.insert([film, start]).inserted { period.films += 1 }
        periods[start] = period
      }
    }
    let period = { (start: Int) in periods[start] ?? Stats.Period(date: CalendarDate(packed: start)) }
    if let first = periods.keys.min(), let last = periods.keys.max() {
      stats.years = (first / 10_000...last / 10_000).map { period($0 * 10_000) }
      stats.months = stats.years.flatMap { year in (1...12).map { period(year.date.packed + $0 * 100) } }
    }

    var (run, previous) = (0, Int.min)
    for day in stats.calendar.keys.sorted() {
      let number = day.dayNumber
      run = number - 1 == previous ? run + 1 : 1
      previous = number
      if run >= stats.longestStreak?.days ?? 0 { stats.longestStreak = Stats.Streak(last: day, days: run) }
    }
    stats.currentStreak = previous >= today.dayNumber - 1 ? run : 0
    return counts
  }

  /// Returns each film's minutes. Joining the viewings to their films instead would read the table all over again.
  private func countFilms(into stats: inout Stats) throws -> [Int: Int] {
    var runtimes: [Int: Int] = [:]
    var counters = Array(repeating: TallyCounter(), count: 5)
    var gaps: [(gap: Double, film: MovieID)] = []
    let which =
      stats.year == nil
      ? "f.collected AND (f.seen OR f.rating IS NOT NULL OR ?1)"
      : "f.id IN (SELECT film FROM viewing WHERE date / 10000 = ?1)"
    let sql = """
      SELECT f.id, f.rating, f.runtime, f.score, f.votes, (f.released / 100000) || '0s', f.genres, f.language, f.directors, t.actors
      FROM film f LEFT JOIN film_trait t ON t.film = f.id WHERE \(which)
      """
    try database.forEachRow(sql, [stats.year]) { row in
      let rating = row.rating(1)
      stats.films += 1
      runtimes[row.count(0)] = row.count(2)
      if row.count(2) == 0 { stats.unmeasured += 1 }
      for index in counters.indices { row.forEachName(Int32(5 + index)) { counters[index].add($0, rating: rating) } }
      guard let rating else { return }
      stats.ratings[rating.halves - 1] += 1
      if let score = row.real(3), row.count(4) >= Self.crowd {
        gaps.append((Double(rating.halves) - score, row.movie(0)))
      }
    }
    let rated = stats.ratings.reduce(0, +)
    stats.averageRating =
      rated == 0
      ? nil : Double(stats.ratings.enumerated().reduce(0) { $0 + ($1.offset + 1) * $1.element }) / 2 / Double(rated)
    stats.decades = counters[0].top(.max).sorted(on: \.name)
    stats.genres = counters[1].top(.max)
    stats.languages = counters[2].top(Self.topCount).map {
      Stats.Tally(name: Codes.name(ofLanguage: $0.name), count: $0.count, average: $0.average)
    }
    stats.directors = counters[3].top(Self.topCount)
    stats.actors = counters[4].top(Self.topCount)
    let furthest = { (sign: Double) in
      try gaps.filter { $0.gap * sign >= 1 }.sorted(on: { -$0.gap * sign }).prefix(5).compactMap {
        try self.row($0.film)
      }
    }
    stats.aboveCrowd = try furthest(1)
    stats.belowCrowd = try furthest(-1)
    return runtimes
  }
}
