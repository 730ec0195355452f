import MovieSwiftCore
import Platform

extension Template {
  fileprivate static let excerpt: Template = Template("excerpt")
}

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
      let poster = firstPoster(of: entries.lazy.map(\.film))
      let preview = LinkPreview(title: title, description: entries.count.counted("viewing"), poster: poster)
      let heading = [heading(preview), years].html
      return pages(tab.page, preview: preview, under: tabs[0].page, heading: heading, items: entries) { part in
        let byMonth = Dictionary(grouping: part, by: \.viewing.date?.month)
        return part.map(\.viewing.date?.month).uniqued().map { month in
          let name = month.map { CalendarDate.monthNames[$0 - 1] } ?? (year == nil ? "No date" : "Some time that year")
          return section(name, Template.rows(["rows": byMonth[month]?.map { row(of: $0, root: "") }]))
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
      let poster = review.films.compactMap(\.posterPath).first { posters[$0] != nil }
      let preview = LinkPreview(title: review.title, description: review.summary, poster: poster)
      return page(tab.page, preview: preview, under: tabs[0].page, body: [years, review.body(markup())])
    }
  }

  /// Returns a viewing with the start of its review, for a page from which `root` leads to the site's top folder.
  func row(of entry: SiteContent.Entry, root: String) -> HTML {
    let (film, viewing) = (content.films[entry.film].row, entry.viewing)
    let warning = viewing.isSpoiler && viewing.note != nil ? Template.aside(["text": "The review has spoilers."]) : nil
    return Template.row([
      "poster": markup(root: root).poster(of: film), "rank": "", "address": root + SiteMap.file(of: film.id),
      "title": film.film.label, "facts": facts(of: viewing, root: root),
      "text": warning ?? viewing.excerpt(Self.excerptLength).map { Template.excerpt(["text": $0]) },
    ])
  }

  /// Returns the viewing in one line, such as "★★★★ 1 March 2024 · a rewatch · with Sam · #cinema".
  func facts(of viewing: Viewing, root: String) -> HTML {
    let words = [
      viewing.date?.words, viewing.isRewatch ? "a rewatch" : nil,
      viewing.company.nonEmpty.map { "with " + $0.listed() },
    ]
    let links = viewing.tags.map { tag in tags.link(to: tag, text: "#" + tag, root: root) }
    let privacy = viewing.isPrivate ? Template.badge(["text": "Private"]) : nil
    return [privacy, marks(viewing.rating), ([words.dotted.html] + links).joined(by: " · ")].html
  }
}

extension CalendarDate {
  /// The date as in "1 March 2024", "March 2024" or "2024".
  package var words: String {
    [day.map(String.init), month.map { Self.monthNames[$0 - 1] }, String(year)].compactMap { $0 }.joined(separator: " ")
  }
}
