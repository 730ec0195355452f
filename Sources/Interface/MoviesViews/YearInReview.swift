import MovieSwiftCore
import MoviesCollection
import Platform

/// The statistics as one web page that needs no other file and runs no script.
package struct YearInReview {
  private struct Month {
    let name: String
    let films: [FilmRow]
    let viewings: Int
  }

  private struct Column {
    let label: String
    let count: Int
  }

  private let stats: Stats
  private let favourites: [FilmRow]
  /// For one year: the best of each month.
  private let months: [Month]

  /// `entries` are the viewings that the statistics count, and `rated` the films to choose favourites from.
  package init(_ stats: Stats, entries: [DiaryEntry], rated: [FilmRow]) {
    self.stats = stats
    favourites = Self.best(12, of: rated.filter { film in film.rating != nil || film.isLiked })
    months = stats.year == nil ? [] : Self.months(of: entries)
  }

  private static func months(of entries: [DiaryEntry]) -> [Month] {
    let byMonth = Dictionary(grouping: entries.reversed()) { entry in entry.viewing.date?.month }
    func month(_ number: Int?, named name: String) -> Month? {
      guard let entries = byMonth[number] else { return nil }
      return Month(name: name, films: best(6, of: entries.map(\.film)), viewings: entries.count)
    }
    let known = CalendarDate.monthNames.enumerated().map { index, name in month(index + 1, named: name) }
    return (known + [month(nil, named: "Some time that year")]).compactMap { $0 }
  }

  private static func best(_ count: Int, of films: [FilmRow]) -> [FilmRow] {
    let ranked = films.uniqued(by: \.id).sorted(on: { film in -standing(of: film) })
    return Array(ranked.prefix(count))
  }

  /// By stars, then by being liked, then by having a poster to show.
  private static func standing(of film: FilmRow) -> Int {
    (film.rating?.halves ?? 0) * 4 + (film.isLiked ? 2 : 0) + (film.posterPath == nil ? 0 : 1)
  }

  /// The films whose posters the page shows.
  package var films: [FilmRow] { (favourites + months.flatMap(\.films)).uniqued(by: \.id) }

  /// `posters` are picture files, by TMDB's path.
  package func html(posters: [String: [UInt8]]) -> String {
    let title = stats.year.map { "\($0) in film" } ?? "A life in film"
    let diary = months.map { month -> HTML in
      let heading: HTML = "<h3>\(month.name) <small>\(month.viewings.counted("viewing"))</small></h3>"
      return "\(heading)\(wall(month.films, posters: posters))"
    }
    let page: HTML = """
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
      <title>\(title)</title><style>\(Self.style)</style></head><body><main>
      <header><h1>\(title)</h1>\(aside(stats.query))<dl>\(figures)</dl>\(aside(stats.hoursCaveat))</header>
      \(section("Favourites", wall(favourites, posters: posters)))\(section("Day by day", calendar))
      <div class="panels">\(panels)</div>
      \(section("The best of each month", diary))
      <footer>\(About.tmdbNotice)</footer></main></body></html>

      """
    return page.text
  }

  private func aside(_ text: String?) -> HTML { text.map { "<p><small>\($0)</small></p>" } ?? "" }

  private var figures: [HTML] {
    func figure(_ value: String, _ meaning: String) -> HTML { "<div><dd>\(value)</dd><dt>\(meaning)</dt></div>" }
    return [
      figure(stats.films.grouped, "films"),
      figure(stats.hours.grouped, "hours"),
      figure(stats.viewings.grouped, "viewings"),
      figure(stats.rewatches.grouped, "rewatches"),
      figure(stats.averageRating?.oneDecimal ?? "–", "stars on average"),
      figure((stats.longestStreak?.days ?? 0).grouped, "days in a row"),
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
      section(
        "Watched most", list(stats.mostWatched.map(\.film)) { film in "\(String(stats.viewings(of: film))) times" }),
      section("You liked them more than the crowd", list(stats.aboveCrowd, figure: verdicts)),
      section("The crowd liked them more", list(stats.belowCrowd, figure: verdicts)),
    ]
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
    "\(film.rating?.line.text ?? "") · \(film.score?.oneDecimal ?? "")"
  }

  /// Nothing where there is nothing to show.
  private func section(_ title: String, _ body: [HTML]) -> HTML {
    body.isEmpty ? "" : "<section><h2>\(title)</h2>\(body)</section>\n"
  }

  private func wall(_ films: [FilmRow], posters: [String: [UInt8]]) -> [HTML] {
    let figures = films.map { film -> HTML in
      let title: HTML = "<bdi>\(film.title)</bdi>"
      let picture = posters[film.posterPath ?? ""].map(image) ?? "<div>\(title)</div>"
      let marks = (film.rating?.line.text ?? "") + (film.isLiked ? " ♥" : "")
      return "<figure>\(picture)<figcaption>\(title)<span>\(marks)</span></figcaption></figure>"
    }
    return films.isEmpty ? [] : ["<div class=\"wall\">\(figures)</div>"]
  }

  private func image(_ bytes: [UInt8]) -> HTML {
    let format = bytes.first == 0xff ? "jpeg" : "png"
    return "<img alt=\"\" src=\"data:image/\(format);base64,\(Data(bytes).base64EncodedString())\">"
  }

  private func chart(_ columns: [Column]) -> [HTML] {
    guard let most = columns.map(\.count).max(), most > 0 else { return [] }
    let drawn = columns.map { column -> HTML in
      let height = column.count * 130 / most
      return "<div><b>\(column.count)</b><i style=\"height:\(height)px\"></i>\(column.label)</div>"
    }
    return ["<div class=\"columns\">\(drawn)</div>"]
  }

  private func bars(_ tallies: some Collection<Stats.Tally>) -> [HTML] {
    let most = tallies.map(\.count).max() ?? 1
    return tallies.map { tally in
      let share = tally.count * 100 / most
      return "<p class=\"bar\" style=\"--share:\(share)%\"><bdi>\(tally.name)</bdi><b>\(tally.count.grouped)</b></p>"
    }
  }

  private func list(_ films: [FilmRow], figure: (FilmRow) -> String) -> [HTML] {
    films.map { row in "<p class=\"bar\"><bdi>\(row.film.label)</bdi><b>\(figure(row))</b></p>" }
  }

  private var calendar: [HTML] {
    guard let year = stats.year, let newYear = CalendarDate(year: year)?.dayNumber, !stats.calendar.isEmpty else {
      return []
    }
    let firstMonday = newYear - CalendarDate.weekday(ofDay: newYear)
    let days = (firstMonday..<newYear + 366).map { day -> HTML in
      let date = CalendarDate(dayNumber: day)
      guard date.year == year else { return "<i></i>" }
      let count = stats.calendar[date] ?? 0
      return "<i class=\"n\(min(count, 3))\" title=\"\(date.description): \(count)\"></i>"
    }
    return ["<div class=\"calendar\">\(days)</div>"]
  }

  private static let style: HTML = """
    :root{color-scheme:dark;--ink:#ece7dd;--soft:#9aa0ab;--gold:#f2b84b;--card:#1b1f27}
    *{box-sizing:border-box;margin:0}
    body{background:#101318;color:var(--ink);font:16px/1.45 system-ui,sans-serif}
    main{max-width:1040px;margin:auto;padding:0 20px}
    header{padding:64px 0 8px;text-align:center}
    header p{margin-top:16px}
    h1{font:700 clamp(40px,10vw,92px)/1.05 Georgia,serif;color:var(--gold)}
    h2{margin-bottom:16px;font-size:13px;letter-spacing:.14em;text-transform:uppercase;color:var(--soft)}
    h3{margin:26px 0 10px;font:700 22px Georgia,serif}
    small,dt,footer{font:13px system-ui,sans-serif;color:var(--soft)}
    dl{display:grid;grid-template-columns:repeat(6,1fr);gap:20px 8px;margin-top:36px}
    dd{font:700 32px Georgia,serif}
    section{margin-top:48px;min-width:0}
    .panels{display:grid;grid-template-columns:1fr 1fr;gap:0 48px}
    .wall{display:grid;grid-template-columns:repeat(6,minmax(0,1fr));gap:16px 14px}
    figure img,figure div{display:grid;place-items:center;width:100%;aspect-ratio:2/3;object-fit:cover;overflow:hidden}
    figure img,figure div{border-radius:6px;background:var(--card);box-shadow:0 4px 14px #0008}
    figure div{padding:8px;text-align:center;color:var(--soft);overflow-wrap:anywhere}
    figcaption{margin-top:6px;font-size:13px}
    figcaption bdi,.bar bdi{display:block;overflow:hidden;white-space:nowrap;text-overflow:ellipsis}
    figcaption span{color:var(--gold)}
    .columns{display:flex;align-items:end;gap:4px;height:175px;font-size:11px;text-align:center;color:var(--soft)}
    .columns div{flex:1;min-width:0}
    .columns i{display:block;min-height:2px;margin:2px 0 4px;border-radius:3px 3px 0 0;background:var(--gold)}
    .bar{display:flex;justify-content:space-between;gap:12px;margin-bottom:4px;padding:5px 10px;border-radius:4px}
    .bar{background:linear-gradient(90deg,#2d5560 var(--share,0%),var(--card) 0)}
    .bar b{white-space:nowrap}
    .calendar{display:grid;grid:repeat(7,1fr)/auto-flow 1fr;gap:clamp(1px,.3vw,3px)}
    .calendar i{aspect-ratio:1;border-radius:20%}
    .n0{background:var(--card)}.n1{background:#8a6a2c}.n2{background:#c8963a}.n3{background:#ffd27a}
    footer{padding:56px 0 40px;text-align:center}
    @media(max-width:700px){.panels{grid-template-columns:1fr}.wall,dl{grid-template-columns:repeat(3,minmax(0,1fr))}}
    """
}
