import MovieSwiftCore
import Platform

extension Template {
  fileprivate static let page: Template = Template("page")
  fileprivate static let tab: Template = Template("tab")
  fileprivate static let currentTab: Template = Template("current-tab")
  fileprivate static let pager: Template = Template("pager")
  fileprivate static let filter: Template = Template("filter")
  static let heading: Template = Template("heading")
}

/// Makes a site's files from its content, with no side effects.
struct SitePages: Sendable {
  private typealias Work = @Sendable () -> [SiteFile]

  /// A page with more items than this is split into parts, so that each loads quickly on a phone.
  private static let partSize: Int = 240

  let content: SiteContent
  let map: SiteMap
  /// The file of each poster that the site has, by TMDB's path.
  let posters: [String: String]
  private let filters: HTML
  private let notice: String
  private let logo: [UInt8]?
  private let filmTabs: HTML

  init(_ content: SiteContent, posters: [String: String], logo: [UInt8]? = nil) {
    self.logo = logo
    self.content = content
    self.posters = posters
    map = SiteMap(content)
    filters = SearchData.filters(for: content).map { Template.filter(["value": $0.rawValue, "name": $0.label]) }.html
    let showsServices = content.films.contains { !$0.services.isEmpty }
    notice = About.tmdbNotice + (showsServices ? " " + About.streamingCredit : "")
    filmTabs = Self.links(to: map.tabs, root: "../", current: nil)
  }

  var files: [SiteFile] {
    let assets =
      [SiteFile("site.css", WebFiles.siteStyle), SiteFile("site.js", WebFiles.script)]
      + (logo.map { [SiteFile(SiteMap.logo, $0)] } ?? [])
    let search: Work = { [SiteFile("search.js", SearchData.script(of: content, map: map, posters: posters))] }
    let lists = content.lists.indices.map { list -> Work in { listPages(list) } }
    let sections: [Work] = [{ diaryPages }, { allFilmsPages }, { [homePage] + indexOfLists + shelfPages + yearPages }]
    let films = content.films.chunks(of: 250).map { films -> Work in { films.map(filmPage) } }
    let work = (map.isOneList ? [] : sections) + [search] + lists + films
    return assets + work.parallelMap(inRunsOf: 1) { $0() }.joined()
  }

  /// Returns the film markup for a page from which `root` is the relative path to the site's top folder.
  func markup(root: String = "") -> FilmMarkup {
    FilmMarkup(
      posterAddress: { [posters] in posters[$0].map { root + $0 } }, pageAddress: { root + SiteMap.file(of: $0) })
  }

  func page(_ name: String, part: Int = 1, title: String, under tab: String? = nil, body: any HTMLConvertible)
    -> SiteFile
  {
    let html = Template.page([
      "title": title, "root": "", "list": map.isWall(name) ? name : "",
      "tabs": Self.links(to: map.tabs, root: "", current: tab ?? name),
      "filters": filters, "body": body, "notice": credit(root: ""),
    ])
    return SiteFile(SiteMap.file(name, part: part), html.bytes)
  }

  func page(of film: FilmRow, body: HTML) -> SiteFile {
    let html = Template.page([
      "title": film.film.label, "root": "../", "list": "", "tabs": filmTabs, "filters": filters, "body": body,
      "notice": credit(root: "../"),
    ])
    return SiteFile(SiteMap.file(of: film.id), html.bytes)
  }

  /// Returns one page for each part of `items`, or a single page if there are no items.
  func pages<Item>(
    _ name: String, title: String, under tab: String? = nil, heading: HTML, items: [Item],
    body: (ArraySlice<Item>) -> HTML
  ) -> [SiteFile] {
    let parts = items.chunks(of: Self.partSize).nonEmpty ?? [[]]
    return zip(1..., parts).map { number, part in
      let links = (1...parts.count).map { other in
        let template = other == number ? Template.currentTab : Template.tab
        return template(["address": SiteMap.file(name, part: other), "name": other])
      }
      let pager = parts.count > 1 ? Template.pager(["label": "Pages", "tabs": links]) : .empty
      return page(name, part: number, title: title, under: tab, body: [heading, body(part), pager])
    }
  }

  func pager(_ label: String, to pages: [SiteMap.Tab], current: String? = nil) -> HTML {
    Template.pager(["label": label, "tabs": Self.links(to: pages, root: "", current: current)])
  }

  private func credit(root: String) -> HTML { tmdbCredit(notice, logoAddress: logo.map { _ in root + SiteMap.logo }) }

  private static func links(to pages: [SiteMap.Tab], root: String, current: String?) -> HTML {
    pages.map { tab in
      let template = tab.page == current ? Template.currentTab : Template.tab
      return template(["address": root + SiteMap.file(tab.page), "name": tab.name])
    }.html
  }
}

extension [String?] {
  /// The non-empty strings, joined by dots into one line of facts.
  var dotted: String { compactMap { $0?.nonEmpty }.joined(separator: " · ") }
}
