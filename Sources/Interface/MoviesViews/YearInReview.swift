import MovieSwiftCore
import Platform

/// The statistics as one web page that needs no other file and runs no script.
package struct YearInReview {
  private let stats: Stats
  private let favourites: [FilmRow]
  /// For one year: the best of each month.
  private let months: [(name: String, films: [FilmRow], count: Int)]

  /// `entries` are the viewings that the statistics count, and `rated` the films to choose favourites from.
  package init(_ stats: Stats, entries: [DiaryEntry], rated: [FilmRow]) {
    self.stats = stats
    let best = { (films: [FilmRow]) in
      films.uniqued(by: \.id).sorted(on: { -Self.standing(of: $0) })
    }
    favourites = Array(best(rated.filter { $0.rating != nil || $0.isLiked }).prefix(12))
    let byMonth = stats.year == nil ? [:] : Dictionary(grouping: entries.reversed()) { $0.viewing.date?.month ?? 13 }
    months = byMonth.sorted(on: \.key).map { month, entries in
      (
        CalendarDate.monthNames[safe: month - 1] ?? "Some time that year", Array(best(entries.map(\.film)).prefix(6)),
        entries.count
      )
    }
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
    let figures = [
      (stats.films.grouped, "films"), (stats.hours.grouped, "hours"), (stats.viewings.grouped, "viewings"),
      (stats.rewatches.grouped, "rewatches"),
      (stats.averageRating?.oneDecimal ?? "–", "stars on average"),
      ((stats.longestStreak?.days ?? 0).grouped, "days in a row"),
    ]
    let periods =
      stats.year == nil
      ? stats.years.suffix(12).map { ("’" + String($0.date.year).suffix(2), $0.viewings) }
      : zip(CalendarDate.monthNames, stats.months).map { (String($0.prefix(3)), $1.viewings) }
    let ratings =
      stats.averageRating == nil
      ? [] : stats.ratings.enumerated().map { (Rating(halves: $0 + 1)?.description ?? "", $1) }
    let charts = [
      section(stats.year == nil ? "Year by year" : "Month by month", columns(periods)),
      section("Your stars", columns(ratings)),
    ]
    let tallies = [
      ("Genres", stats.genres), ("Directors", stats.directors), ("Actors", stats.actors), ("Decades", stats.decades),
      ("Languages", stats.languages),
    ]
    let crowd = [
      ("You liked them more than the crowd", stats.aboveCrowd), ("The crowd liked them more", stats.belowCrowd),
    ]
    let panels =
      tallies.map { section($0, bars($0 == "Decades" ? $1 : Array($1.prefix(8)))) }
      + [section("Watched most", list(stats.mostWatched) { "\($0.remark ?? "") times" })]
      + crowd.map { section($0, list($1) { "\($0.rating?.line.text ?? "") · \($0.score?.oneDecimal ?? "")" }) }
    let diary = months.map { month -> HTML in
      "<h3>\(month.name) <small>\(month.count.counted("viewing"))</small></h3>\(wall(month.films, posters: posters))"
    }
    let page: HTML = """
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
      <title>\(title)</title><style>\(Self.style)</style></head><body><main>
      <header><h1>\(title)</h1><dl>\(figures.map { "<div><dd>\($0)</dd><dt>\($1)</dt></div>" as HTML })</dl></header>
      \(section("Favourites", wall(favourites, posters: posters)))\(section("Day by day", calendar))
      <div class="panels">\(charts + panels)</div>
      \(section("The best of each month", diary))
      <footer>\(About.tmdbNotice)</footer></main></body></html>

      """
    return page.text
  }

  /// Nothing where there is nothing to show.
  private func section(_ title: String, _ body: [HTML]) -> HTML {
    body.isEmpty ? "" : "<section><h2>\(title)</h2>\(body)</section>\n"
  }

  private func wall(_ films: [FilmRow], posters: [String: [UInt8]]) -> [HTML] {
    let figures = films.map { film -> HTML in
      let picture = posters[film.posterPath ?? ""].map { bytes -> HTML in
        "<img alt=\"\" src=\"data:image/\(bytes.first == 0xff ? "jpeg" as HTML : "png");base64,\(Data(bytes).base64EncodedString())\">"
      }
      let marks = (film.rating?.line.text ?? "") + (film.isLiked ? " ♥" : "")
      return
        "<figure>\(picture ?? "<div><bdi>\(film.title)</bdi></div>")<figcaption><bdi>\(film.title)</bdi><span>\(marks)</span></figcaption></figure>"
    }
    return films.isEmpty ? [] : ["<div class=\"wall\">\(figures)</div>"]
  }

  private func columns(_ values: [(String, Int)]) -> [HTML] {
    guard let most = values.map(\.1).max(), most > 0 else { return [] }
    return [
      "<div class=\"columns\">\(values.map { "<div><b>\($1)</b><i style=\"height:\($1 * 130 / most)px\"></i>\($0)</div>" as HTML })</div>"
    ]
  }

  private func bars(_ tallies: [Stats.Tally]) -> [HTML] {
    let most = tallies.map(\.count).max() ?? 1
    return tallies.map {
      "<p class=\"bar\" style=\"--share:\($0.count * 100 / most)%\"><bdi>\($0.name)</bdi><b>\($0.count.grouped)</b></p>"
    }
  }

  private func list(_ films: [FilmRow], figure: (FilmRow) -> String) -> [HTML] {
    films.map { "<p class=\"bar\"><bdi>\($0.film.label)</bdi><b>\(figure($0))</b></p>" }
  }

  private var calendar: [HTML] {
    guard let first = stats.year.flatMap({ CalendarDate(year: $0) })?.dayNumber, !stats.calendar.isEmpty else {
      return []
    }
    let days = (first - CalendarDate.weekday(ofDay: first)..<first + 366).map(CalendarDate.init(dayNumber:)).map {
      date -> HTML in
      let count = stats.calendar[date] ?? 0
      return date.year == stats.year
        ? "<i class=\"n\(min(count, 3))\" title=\"\(date.description): \(count)\"></i>" : "<i></i>"
    }
    return ["<div class=\"calendar\">\(days)</div>"]
  }

  private static let style: HTML = """
    :root{color-scheme:dark;--ink:#ece7dd;--soft:#9aa0ab;--gold:#f2b84b;--card:#1b1f27}
    *{box-sizing:border-box;margin:0}
    body{background:#101318;color:var(--ink);font:16px/1.45 system-ui,sans-serif}
    main{max-width:1040px;margin:auto;padding:0 20px}
    header{padding:64px 0 8px;text-align:center}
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
