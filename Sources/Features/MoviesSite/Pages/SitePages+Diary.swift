import MovieSwiftCore
import Platform

/// The diary, a year to a page, and the years in review.
extension SitePages {
  /// The diary cuts a review to this many characters. The film's own page has all of it.
  private static let excerptLength: Int = 400

  var diaryPages: [SiteFile] {
    let tabs = map.diaryYears.map { SiteMap.Tab(name: $0.map(String.init) ?? "No date", page: SiteMap.diary($0)) }
    let byYear = Dictionary(grouping: content.diary, by: \.viewing.date?.year)
    return zip(map.diaryYears, tabs).flatMap { year, tab in
      let entries = byYear[year] ?? []
      let title = "Diary" + (year.map { " of \($0)" } ?? "")
      let years = tabs.count > 1 ? pager("Years", to: tabs, current: tab.page) : .empty
      let heading = [heading(title, facts: entries.count.counted("viewing")), years].html
      return pages(tab.page, title: title, under: tabs[0].page, heading: heading, items: entries) { part in
        let byMonth = Dictionary(grouping: part, by: \.viewing.date?.month)
        return part.map(\.viewing.date?.month).uniqued().map { month in
          let name = month.map { CalendarDate.monthNames[$0 - 1] } ?? (year == nil ? "No date" : "Some time that year")
          return section(name, Template.rows(["rows": byMonth[month]?.map(row)]))
        }.html
      }
    }
  }

  var yearTabs: [SiteMap.Tab] {
    content.years.compactMap(\.year).map { SiteMap.Tab(name: String($0), page: SiteMap.year($0)) }
  }

  var yearPages: [SiteFile] {
    let tabs = yearTabs
    return zip(content.years, tabs).map { review, tab in
      let years = tabs.count > 1 ? pager("Years", to: tabs, current: tab.page) : .empty
      return page(tab.page, title: review.title, under: tabs[0].page, body: [years, review.body(markup())])
    }
  }

  private func row(_ entry: (film: Int, viewing: Viewing)) -> HTML {
    let film = content.films[entry.film].row
    let excerpt = entry.viewing.note.map { note in
      note.utf8.count > Self.excerptLength && note.count > Self.excerptLength
        ? note.prefix(Self.excerptLength) + "…" : note
    }
    return Template.row([
      "poster": markup().poster(of: film), "rank": "", "address": SiteMap.file(of: film.id), "title": film.film.label,
      "facts": entry.viewing.facts, "class": "text excerpt", "text": excerpt,
    ])
  }
}

extension Viewing {
  /// The viewing in one line, such as "★★★★ 1 March 2024 · a rewatch · #cinema".
  var facts: HTML {
    let day = date.map { date in
      [date.day.map(String.init), date.month.map { CalendarDate.monthNames[$0 - 1] }, String(date.year)]
        .compactMap { $0 }.joined(separator: " ")
    }
    return [marks(rating), ([day, isRewatch ? "a rewatch" : nil] + tags.map { "#" + $0 }).dotted.html].html
  }
}
