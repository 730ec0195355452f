import MovieSwiftCore
import MoviesCollection
import Platform

extension Template {
  fileprivate static let reviewPage: Template = Template("review-page")
  fileprivate static let review: Template = Template("review")
  fileprivate static let figure: Template = Template("figure")
  fileprivate static let group: Template = Template("group")
  fileprivate static let chart: Template = Template("chart")
  fileprivate static let column: Template = Template("column")
  fileprivate static let bar: Template = Template("bar")
  fileprivate static let calendar: Template = Template("calendar")
  fileprivate static let day: Template = Template("day")
  fileprivate static let otherDay: Template = Template("other-day")
}

/// The statistics as a web page, either within a site or standing alone with no other file and no script.
package struct YearInReview: Sendable {
  /// Some of the viewings, such as those of a month, shown by their best films.
  private struct Group {
    let name: String
    let films: [FilmRow]
    let facts: String

    /// Returns nil if there are no entries. `count` says in words how many there are.
    init?(_ name: String, of entries: [DiaryEntry], count: String) {
      guard !entries.isEmpty else { return nil }
      self.name = name
      films = YearInReview.best(6, of: entries.map(\.film))
      let stars = entries.compactMap(\.viewing.rating?.stars)
      let average = stars.nonEmpty.map { "★ " + ($0.reduce(0, +) / Double($0.count)).oneDecimal }
      facts = [count, average].dotted
    }
  }

  private struct Column {
    let label: String
    let count: Int
  }

  private let stats: Stats
  private let favourites: [FilmRow]
  /// The best films of each month. This is empty unless the statistics cover a single year.
  private let months: [Group]
  private let firstsAndRewatches: [Group]
  private let newAndDiscovered: [Group]

  /// `entries` are the viewings that the statistics count, and `rated` the films to choose favourites from.
  package init(_ stats: Stats, entries: [DiaryEntry], rated: [FilmRow]) {
    self.stats = stats
    favourites = Self.best(12, of: rated.filter { film in film.rating != nil || film.isLiked })
    months = stats.year == nil ? [] : Self.months(of: entries)
    let firsts = entries.reversed().filter { !$0.viewing.isRewatch }
    firstsAndRewatches = [
      Group("First watches", of: firsts, count: stats.firstWatches.counted("viewing")),
      Group("Rewatches", of: entries.reversed().filter(\.viewing.isRewatch), count: stats.rewatches.counted("viewing")),
    ].compactMap { $0 }
    let byNovelty = Dictionary(grouping: firsts.filter { $0.viewing.date != nil }.uniqued(by: \.film.id)) { entry in
      Novelty(released: entry.film.releaseDate, watched: entry.viewing.date)
    }
    newAndDiscovered = [
      Group("New films", of: byNovelty[.newFilm] ?? [], count: stats.newFilms.counted("film")),
      Group("Discoveries", of: byNovelty[.discovery] ?? [], count: stats.discoveries.counted("film")),
    ].compactMap { $0 }
  }

  private static func months(of entries: [DiaryEntry]) -> [Group] {
    let byMonth = Dictionary(grouping: entries.reversed()) { entry in entry.viewing.date?.month }
    func month(_ number: Int?, named name: String) -> Group? {
      let entries = byMonth[number] ?? []
      return Group(name, of: entries, count: entries.count.counted("viewing"))
    }
    let known = CalendarDate.monthNames.enumerated().map { index, name in month(index + 1, named: name) }
    return (known + [month(nil, named: "Some time that year")]).compactMap { $0 }
  }

  private static func best(_ count: Int, of films: [FilmRow]) -> [FilmRow] {
    let ranked = films.uniqued(by: \.id).sorted(on: { film in -standing(of: film) })
    return Array(ranked.prefix(count))
  }

  /// Scores a film by its stars, then by being liked, then by having a poster to show.
  private static func standing(of film: FilmRow) -> Int {
    (film.rating?.halves ?? 0) * 4 + (film.isLiked ? 2 : 0) + (film.posterPath == nil ? 0 : 1)
  }

  /// The films whose posters the page shows.
  package var films: [FilmRow] {
    (favourites + (firstsAndRewatches + newAndDiscovered + months).flatMap(\.films)).uniqued(by: \.id)
  }

  var year: Int? { stats.year }
  var title: String { year.map { "\($0) in film" } ?? "A life in film" }
  /// The main figures in one line.
  var summary: String {
    [stats.films.counted("film"), stats.hours.counted("hour"), stats.viewings.counted("viewing")].joined(
      separator: " · ")
  }

  /// Returns the review as a standalone page. `posters` holds the bytes of each picture, by TMDB's path, and
  /// `logo` is TMDB's, as SVG.
  package func html(posters: [String: [UInt8]], logo: [UInt8]? = nil) -> String {
    let logoAddress = logo.map { "data:image/svg+xml;base64," + Data($0).base64EncodedString() }
    let addresses = posters.mapValues { bytes in
      let isJPEG = bytes.first == 0xff
      return "data:image/\(isJPEG ? "jpeg" : "png");base64,\(Data(bytes).base64EncodedString())"
    }
    return Template.reviewPage([
      "title": title, "style": HTML(trusted: WebFiles.reviewStyle),
      "review": body(FilmMarkup(posterAddress: { addresses[$0] }, pageAddress: { _ in nil })),
      "notice": tmdbCredit(About.tmdbNotice, logoAddress: logoAddress),
    ]).text
  }

  package func body(_ markup: FilmMarkup) -> HTML {
    let wall = { (films: [FilmRow]) in
      let cards = films.map { film in markup.card(of: film, facts: marks(film.rating, isLiked: film.isLiked)) }
      return cards.nonEmpty.map { Template.wall(["cards": $0]) }
    }
    let walls = { (groups: [Group]) in
      groups.map { Template.group(["name": $0.name, "facts": $0.facts, "wall": wall($0.films)]) }.html
    }
    let novelties = newAndDiscovered.nonEmpty.map { [aside(Novelty.rule), walls($0)].html }
    let groups = [
      section("First watches and rewatches", walls(firstsAndRewatches)),
      section("New films and discoveries", novelties), section("The best of each month", walls(months)),
    ]
    return Template.review([
      "title": title, "query": aside(stats.query), "figures": figures, "caveat": aside(stats.hoursCaveat),
      "favourites": section("Favourites", wall(favourites)), "calendar": section("Day by day", calendar),
      "panels": panels, "groups": groups,
    ])
  }

  private func aside(_ text: String?) -> HTML? { text.map { Template.aside(["text": $0]) } }

  private var figures: [HTML] {
    func figure(_ value: String, _ meaning: String) -> HTML { Template.figure(["value": value, "meaning": meaning]) }
    func count(_ number: Int, _ one: String, _ many: String) -> HTML {
      figure(number.grouped, number == 1 ? one : many)
    }
    return [
      count(stats.films, "film", "films"),
      count(stats.hours, "hour", "hours"),
      count(stats.viewings, "viewing", "viewings"),
      figure(stats.averageRating?.oneDecimal ?? "–", "stars on average"),
      count(stats.longestStreak?.days ?? 0, "day in a row", "days in a row"),
      count(stats.firstWatches, "first watch", "first watches"),
      count(stats.rewatches, "rewatch", "rewatches"),
      count(stats.newFilms, "new film", "new films"),
      count(stats.discoveries, "discovery", "discoveries"),
    ]
  }

  private var panels: [HTML] {
    [
      stats.year == nil ? section("Year by year", chart(yearColumns)) : section("Month by month", chart(monthColumns)),
      section("Your stars", chart(ratingColumns)),
      section("Genres", bars(stats.genres.prefix(8))),
      section("Directors", bars(stats.directors.prefix(8))),
      section("Actors", bars(stats.actors.prefix(8))),
      section("Decades", bars(stats.decades)),
      section("Languages", bars(stats.languages.prefix(8))),
      section("Countries", bars(stats.countries.prefix(8))),
      section("Tags", bars(stats.tags.prefix(8).map(\.tally))),
      section("Company", company),
      section(
        "Watched most", list(stats.mostWatched.map(\.film)) { film in "\(String(stats.viewings(of: film))) times" }),
      section("You liked them more than the crowd", list(stats.aboveCrowd, figure: verdicts)),
      section("The crowd liked them more", list(stats.belowCrowd, figure: verdicts)),
    ]
  }

  /// The viewings in any company, and then those with each person, if the statistics name any.
  private var company: HTML {
    let labels = [stats.inCompany].compactMap { $0 } + stats.company.prefix(8)
    return labels.map(\.tally).map { tally in
      let figure = [tally.count.grouped, tally.average.map { "★ " + $0.oneDecimal }].dotted
      return Template.bar(["share": tally.count * 100 / stats.viewings, "name": tally.name, "figure": figure])
    }.html
  }

  private var yearColumns: [Column] {
    stats.years.suffix(12).map { year in Column(label: "’" + String(year.date.year).suffix(2), count: year.viewings) }
  }

  private var monthColumns: [Column] {
    zip(CalendarDate.monthNames, stats.months).map { name, month in
      Column(label: String(name.prefix(3)), count: month.viewings)
    }
  }

  private var ratingColumns: [Column] {
    guard stats.averageRating != nil else { return [] }
    return stats.ratings.enumerated().map { index, count in
      Column(label: Rating(halves: index + 1)?.description ?? "", count: count)
    }
  }

  private func verdicts(on film: FilmRow) -> String {
    "\(film.rating?.symbols ?? "") · \(film.score?.oneDecimal ?? "")"
  }

  private func chart(_ columns: [Column]) -> HTML? {
    guard let most = columns.map(\.count).max(), most > 0 else { return nil }
    let drawn = columns.map {
      Template.column(["count": $0.count, "height": $0.count * 130 / most, "label": $0.label])
    }
    return Template.chart(["columns": drawn])
  }

  private func bars(_ tallies: some Collection<Stats.Tally>) -> HTML {
    let most = tallies.map(\.count).max() ?? 1
    return tallies.map { Template.bar(["share": $0.count * 100 / most, "name": $0.name, "figure": $0.count.grouped]) }
      .html
  }

  private func list(_ films: [FilmRow], figure: (FilmRow) -> String) -> HTML {
    films.map { Template.bar(["share": 0, "name": $0.film.label, "figure": figure($0)]) }.html
  }

  private var calendar: HTML? {
    guard let year, let newYear = CalendarDate(year: year)?.dayNumber, !stats.calendar.isEmpty else { return nil }
    let firstMonday = newYear - CalendarDate.weekday(ofDay: newYear)
    let days = (firstMonday..<newYear + 366).map { day in
      let date = CalendarDate(dayNumber: day)
      guard date.year == year else { return Template.otherDay() }
      let count = stats.calendar[date] ?? 0
      return Template.day(["level": min(count, 3), "date": date.description, "count": count])
    }
    return Template.calendar(["words": "Films on \(stats.calendar.count.counted("day"))", "days": days])
  }
}
