import MovieSwiftCore
import MoviesCollection
import Platform
import TerminalKit

/// The statistics as charts, two abreast where there is room.
package struct StatsPage {
  private struct Bar {
    let name: Line
    let count: Int
    var aside: String = ""
  }

  /// The width of the calendar's column of weekday names.
  private static let weekdayWidth: Int = 4

  private let stats: Stats
  private let width: Int

  package init(_ stats: Stats, width: Int) {
    self.stats = stats
    self.width = min(width, 130)
  }

  private var isPaired: Bool { width >= 76 }
  private var panelWidth: Int { isPaired ? (width - 4) / 2 : width }

  package var lines: [Line] {
    guard stats.films > 0 else {
      if let query = stats.query {
        let when = stats.year.map { " in \($0)" } ?? ""
        return Layout.wrap("Nothing that you watched\(when) fits \(query).", to: width)
      }
      let cause = stats.year.map { "Your diary has no viewing in \($0)." } ?? "There is nothing to count yet."
      return Layout.wrap(cause + " " + startingAdvice(or: "log a film with `movies watch FILM`"), to: width)
    }
    let panels = [
      stats.year == nil ? periods("Years", activeYears) { date in String(date.year) } : [],
      periods("Months", lastTwelveMonths) { date in "\(shortMonth(of: date)) \(date.year)" },
      ratings,
      tallies("Decades", stats.decades), tallies("Genres", stats.genres.prefix(10)),
      tallies("Languages", stats.languages), tallies("Countries", stats.countries.prefix(10)),
      tallies("Directors", stats.directors), tallies("Actors", stats.actors),
      tallies("Tags", stats.tags.prefix(10).map(\.tally)), tallies("Company", stats.company.prefix(10).map(\.tally)),
      firstWatches,
      films("You liked them more than the crowd", stats.aboveCrowd, verdicts),
      films("The crowd liked them more", stats.belowCrowd, verdicts),
      films("Watched most", stats.mostWatched.map(\.film)) { film in Line("\(stats.viewings(of: film)) times") },
    ].filter { !$0.isEmpty }
    let rows = isPaired ? paired(panels) : panels
    return Layout.stack([headline, calendar] + rows).map { $0.clipped(to: width) }
  }

  private func paired(_ panels: [[Line]]) -> [[Line]] {
    stride(from: 0, to: panels.count, by: 2).map { left in
      Layout.beside(panels[left], width: panelWidth, panels[safe: left + 1] ?? [], gap: 4)
    }
  }

  private var headline: [Line] {
    let figures = [
      stats.films.counted("film"), stats.viewings.counted("viewing"), stats.hours.counted("hour"),
      stats.rewatches.counted("rewatch", plural: "rewatches"),
      stats.averageRating.map { "★ \($0.oneDecimal) on average" },
    ]
    var remarks: [String] = []
    if let streak = stats.longestStreak, streak.days > 1 {
      remarks.append("Longest streak: \(streak.days) days, \(streak.first) to \(streak.last).")
    }
    if stats.currentStreak > 1 { remarks.append("You are on day \(stats.currentStreak) of one now.") }
    remarks += [stats.hoursCaveat, stats.countriesCaveat].compactMap { $0 }
    let title = Line(stats.year.map { "\($0) in film" } ?? "Your life in film", .heading)
    return [[title, Line(stats.query ?? "", .accent)].joined(by: "  ")]
      + Layout.wrap(figures.compactMap { $0 }.joined(separator: " · "), to: width, .bold)
      + (remarks.isEmpty ? [] : Layout.wrap(remarks.joined(separator: " "), to: width, .dim))
  }

  private var activeYears: [Stats.Period] { stats.years.filter { $0.viewings > 0 } }

  private var lastTwelveMonths: [Stats.Period] {
    if stats.year != nil { return stats.months }
    guard let newest = stats.months.lastIndex(where: { $0.viewings > 0 }) else { return [] }
    return Array(stats.months[...newest].suffix(12))
  }

  private func shortMonth(of date: CalendarDate) -> String {
    String(CalendarDate.monthNames[(date.month ?? 1) - 1].prefix(3))
  }

  private var weekWidth: Int { width >= 112 ? 2 : 1 }

  /// A calendar with a column for each week. It covers the year asked for, or the year up to the newest viewing.
  private var calendar: [Line] {
    guard let newest = stats.calendar.keys.max() else { return [] }
    let days = calendarDays(newest: newest)
    let firstMonday = days.lowerBound - CalendarDate.weekday(ofDay: days.lowerBound)
    let weeksThatFit = (width - Self.weekdayWidth) / weekWidth
    guard weeksThatFit > 0 else { return [] }
    let mondays = Array(stride(from: firstMonday, through: days.upperBound, by: 7).suffix(weeksThatFit))

    let rows = ["Mon", "", "Wed", "", "Fri", "", "Sun"].enumerated().map { weekday, name in
      var row = Line(name, .dim).fitted(to: Self.weekdayWidth)
      for monday in mondays { row += mark(ofDay: monday + weekday, among: days).fitted(to: weekWidth) }
      return row
    }
    let title = stats.year == nil ? "The year to \(newest)" : "Calendar"
    let heading = Line(title, .heading) + Line("  ▪ one viewing  ■ more", .dim)
    return [heading, monthNames(over: mondays, lastDay: days.upperBound)] + rows
  }

  /// Returns the day numbers that the calendar covers.
  private func calendarDays(newest: CalendarDate) -> ClosedRange<Int> {
    guard let year = stats.year, let first = CalendarDate(year: year),
      let last = CalendarDate(year: year, month: 12, day: 31)
    else { return (newest.dayNumber - 364)...newest.dayNumber }
    return first.dayNumber...last.dayNumber
  }

  /// Draws each month's name over the week of its first Sunday.
  private func monthNames(over mondays: [Int], lastDay: Int) -> Line {
    var names = Line.spaces(Self.weekdayWidth)
    for (week, monday) in mondays.enumerated() where monday + 6 <= lastDay {
      let sunday = CalendarDate(dayNumber: monday + 6)
      let isFirstSunday = (sunday.day ?? 0) <= 7
      let column = Self.weekdayWidth + week * weekWidth
      guard isFirstSunday, names.width <= column else { continue }
      names = names.fitted(to: column) + Line(shortMonth(of: sunday) + " ", .dim)
    }
    return names
  }

  private func mark(ofDay day: Int, among days: ClosedRange<Int>) -> Line {
    guard days.contains(day) else { return Line(" ") }
    switch stats.calendar[CalendarDate(dayNumber: day)] ?? 0 {
    case 0: return Line("·", .dim)
    case 1: return Line("▪", .seen)
    default: return Line("■", .seen)
    }
  }

  private var ratings: [Line] {
    guard stats.averageRating != nil else { return [] }
    let bars = stats.ratings.enumerated().map { index, count in
      Bar(name: Rating(halves: index + 1)?.line ?? "", count: count)
    }
    return chart("Ratings", bars.reversed(), .stars)
  }

  private var firstWatches: [Line] {
    let bars = [
      Bar(name: "First watches", count: stats.firstWatches), Bar(name: "  New films", count: stats.newFilms),
      Bar(name: "  Discoveries", count: stats.discoveries), Bar(name: "Rewatches", count: stats.rewatches),
    ]
    return chart("New to you", bars, .seen)
  }

  private func periods(_ title: String, _ periods: [Stats.Period], name: (CalendarDate) -> String) -> [Line] {
    let bars = periods.map { period in
      let hours = (period.minutes + 30) / 60
      return Bar(name: Line(name(period.date)), count: period.viewings, aside: "\(hours.grouped) h")
    }
    return chart(title, bars, .seen)
  }

  private func tallies(_ title: String, _ tallies: some Collection<Stats.Tally>) -> [Line] {
    let bars = tallies.map { tally in
      Bar(name: Line(tally.name), count: tally.count, aside: tally.average.map { "★" + $0.oneDecimal } ?? "")
    }
    return chart(title, bars, .accent)
  }

  private func chart(_ title: String, _ bars: [Bar], _ style: TextStyle) -> [Line] {
    guard let most = bars.map(\.count).max(), most > 0 else { return [] }
    let nameWidth = min(bars.map(\.name.width).max() ?? 0, panelWidth / 2)
    let countWidth = most.grouped.count + 1
    let asideWidth = bars.map { bar in bar.aside.isEmpty ? 0 : bar.aside.cellWidth + 2 }.max() ?? 0
    let barWidth = max(1, panelWidth - nameWidth - 1 - countWidth - asideWidth)
    let rows = bars.map { bar in
      let rounded = (bar.count * barWidth + most / 2) / most
      let length = bar.count == 0 ? 0 : max(1, rounded)
      var row = bar.name.fitted(to: nameWidth) + " "
      row += Line(String(repeating: "▇", count: length), style).fitted(to: barWidth)
      row += Line(bar.count.grouped).fitted(to: countWidth, alignRight: true)
      row += Line(bar.aside, .dim).fitted(to: asideWidth, alignRight: true)
      return row
    }
    return [Line(title, .heading)] + rows
  }

  private func verdicts(on film: FilmRow) -> Line {
    (film.rating?.line ?? "").fitted(to: 6) + Line(film.score?.oneDecimal ?? "", .accent)
  }

  private func films(_ title: String, _ films: [FilmRow], _ figure: (FilmRow) -> Line) -> [Line] {
    guard let figureWidth = films.map(figure).map(\.width).max() else { return [] }
    let room = panelWidth - figureWidth
    let rows = films.map { row in Line(row.film.label).clipped(to: room - 1).fitted(to: room) + figure(row) }
    return [Line(title, .heading)] + rows
  }
}
