import MovieSwiftCore
import Platform
import TerminalKit

/// The statistics as charts, two abreast where there is room.
package struct StatsPage {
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
      let cause = stats.year.map { "Your diary has no viewing in \($0)." } ?? "There is nothing to count yet."
      return Layout.wrap(cause + " Log a film with `movies watch`.", to: width)
    }
    let panels = [
      stats.year == nil ? periods("Years", stats.years.filter { $0.viewings > 0 }) { String($0.year) } : [],
      periods("Months", lastTwelveMonths) { "\(CalendarDate.monthNames[($0.month ?? 1) - 1].prefix(3)) \($0.year)" },
      ratings,
      tallies("Decades", stats.decades), tallies("Genres", stats.genres.prefix(10)),
      tallies("Languages", stats.languages),
      tallies("Directors", stats.directors), tallies("Actors", stats.actors),
      films("You liked them more than the crowd", stats.aboveCrowd, verdicts),
      films("The crowd liked them more", stats.belowCrowd, verdicts),
      films("Watched most", stats.mostWatched) { Line("\($0.remark ?? "") times") },
    ].filter { !$0.isEmpty }
    let rows =
      !isPaired
      ? panels
      : stride(from: 0, to: panels.count, by: 2).map {
        Layout.beside(panels[$0], width: panelWidth, panels[safe: $0 + 1] ?? [], gap: 4)
      }
    return Layout.stack([headline, calendar] + rows).map { $0.clipped(to: width) }
  }

  private var headline: [Line] {
    let figures = [
      stats.films.counted("film"), stats.viewings.counted("viewing"), stats.hours.counted("hour"),
      stats.rewatches.counted("rewatch", plural: "rewatches"),
      stats.averageRating.map { "★ \($0.oneDecimal) on average" },
    ]
    var remarks =
      stats.longestStreak.map { $0.days > 1 ? ["Longest streak: \($0.days) days, \($0.first) to \($0.last)."] : [] }
      ?? []
    if stats.currentStreak > 1 { remarks.append("You are on day \(stats.currentStreak) of one now.") }
    if stats.unmeasured > 0 {
      remarks.append("The hours leave out \(stats.unmeasured.counted("film")) of unknown length.")
    }
    return [Line(stats.year.map { "\($0) in film" } ?? "Your life in film", .heading)]
      + Layout.wrap(figures.compactMap { $0 }.joined(separator: " · "), to: width, .bold)
      + (remarks.isEmpty ? [] : Layout.wrap(remarks.joined(separator: " "), to: width, .dim))
  }

  private var lastTwelveMonths: [Stats.Period] {
    stats.year != nil
      ? stats.months
      : Array(stats.months.prefix(upTo: stats.months.lastIndex { $0.viewings > 0 }.map { $0 + 1 } ?? 0).suffix(12))
  }

  /// A column for each week, Monday on top: the year asked for, or the one that ends with the newest viewing.
  private var calendar: [Line] {
    guard let newest = stats.calendar.keys.max() else { return [] }
    let last = (stats.year.flatMap { CalendarDate(year: $0, month: 12, day: 31) } ?? newest).dayNumber
    let first = stats.year.flatMap { CalendarDate(year: $0) }?.dayNumber ?? last - 364
    let cell = width >= 112 ? 2 : 1
    let mondays = Array(
      stride(from: first - CalendarDate.weekday(ofDay: first), through: last, by: 7).suffix((width - 4) / cell))
    var names = Line.spaces(4)
    for (week, monday) in mondays.enumerated() {
      let date = CalendarDate(dayNumber: monday + 6)
      guard date.day ?? 0 <= 7, monday + 6 <= last, names.width <= 4 + week * cell else { continue }
      names =
        names.fitted(to: 4 + week * cell) + Line(CalendarDate.monthNames[(date.month ?? 1) - 1].prefix(3) + " ", .dim)
    }
    let days = ["Mon", "", "Wed", "", "Fri", "", "Sun"].enumerated().map { weekday, name in
      mondays.reduce(Line(name, .dim).fitted(to: 4)) { line, monday in
        let count = stats.calendar[CalendarDate(dayNumber: monday + weekday)] ?? 0
        let mark =
          !(first...last).contains(monday + weekday)
          ? Line(" ") : count == 0 ? Line("·", .dim) : Line(count == 1 ? "▪" : "■", .seen)
        return line + mark.fitted(to: cell)
      }
    }
    let title = stats.year == nil ? "The year to \(newest)" : "Calendar"
    return [Line(title, .heading) + Line("  ▪ one viewing  ■ more", .dim), names] + days
  }

  private var ratings: [Line] {
    let rows = stats.ratings.enumerated().reversed().map { (Rating(halves: $0 + 1)?.line ?? "", $1, "") }
    return stats.averageRating == nil ? [] : chart("Ratings", rows, .stars)
  }

  private func periods(_ title: String, _ periods: [Stats.Period], name: (CalendarDate) -> String) -> [Line] {
    chart(title, periods.map { (Line(name($0.date)), $0.viewings, "\((($0.minutes + 30) / 60).grouped) h") }, .seen)
  }

  private func tallies(_ title: String, _ tallies: some Collection<Stats.Tally>) -> [Line] {
    chart(title, tallies.map { (Line($0.name), $0.count, $0.average.map { "★" + $0.oneDecimal } ?? "") }, .accent)
  }

  private func chart(_ title: String, _ rows: [(name: Line, count: Int, aside: String)], _ style: Style) -> [Line] {
    guard let most = rows.map(\.count).max(), most > 0 else { return [] }
    let nameWidth = min(rows.map(\.name.width).max() ?? 0, panelWidth / 2)
    let (countWidth, asideWidth) = (
      most.grouped.count + 1, rows.map { $0.aside.isEmpty ? 0 : $0.aside.cellWidth + 2 }.max() ?? 0
    )
    let barWidth = max(1, panelWidth - nameWidth - 1 - countWidth - asideWidth)
    return [Line(title, .heading)]
      + rows.map { name, count, aside in
        let bar = String(repeating: "▇", count: count == 0 ? 0 : max(1, (count * barWidth + most / 2) / most))
        return name.fitted(to: nameWidth) + " " + Line(bar, style).fitted(to: barWidth)
          + Line(count.grouped).fitted(to: countWidth, alignRight: true)
          + Line(aside, .dim).fitted(to: asideWidth, alignRight: true)
      }
  }

  private func verdicts(on film: FilmRow) -> Line {
    (film.rating?.line ?? "").fitted(to: 6) + Line(film.score?.oneDecimal ?? "", .accent)
  }

  private func films(_ title: String, _ films: [FilmRow], _ figure: (FilmRow) -> Line) -> [Line] {
    let room = panelWidth - (films.map { figure($0).width }.max() ?? 0)
    return films.isEmpty
      ? []
      : [Line(title, .heading)] + films.map { Line($0.film.label).clipped(to: room - 1).fitted(to: room) + figure($0) }
  }
}
