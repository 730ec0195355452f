import MovieSwiftCore
import Platform

extension Template {
  fileprivate static let page: Template = Template("page")
  fileprivate static let tab: Template = Template("tab")
  fileprivate static let currentTab: Template = Template("current-tab")
  fileprivate static let pager: Template = Template("pager")
  fileprivate static let filter: Template = Template("filter")
  fileprivate static let siteName: Template = Template("site-name")
  fileprivate static let wishlistTools: Template = Template("wishlist-tools")
  static let heading: Template = Template("heading")
}

/// Makes a site's files from its content, with no side effects.
struct SitePages: Sendable {
  private typealias Work = @Sendable () -> [SiteFile]

  /// A page with more items than this is split into parts, so that each loads quickly on a phone.
  private static let partSize: Int = 240

  let content: SiteContent
  let identity: SiteIdentity
  let map: SiteMap
  /// Each item is an index into the content's films.
  let directors: NameIndex<Int>
  let tags: NameIndex<SiteContent.Entry>
  /// The file of each poster that the site has, by TMDB's path.
  let posters: [String: String]
  private let filters: HTML
  private let notice: String
  private let logo: [UInt8]?
  private let filmTabs: HTML
  private let wishlistPage: String?

  init(_ content: SiteContent, identity: SiteIdentity, posters: [String: String], logo: [UInt8]? = nil) {
    self.logo = logo
    self.content = content
    self.posters = posters
    self.identity = identity
    map = SiteMap(content)
    directors = NameIndex(Array(content.films.indices), in: "director") { content.films[$0].row.directors }
    tags = NameIndex(content.viewings, in: "tag", names: \.viewing.tags)
    wishlistPage = zip(content.lists, map.listPages).first { list, _ in !list.newestFirst.isEmpty }?.1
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
    let people = directors.entries.chunks(of: 250).map { people -> Work in { people.flatMap(directorPages) } }
    let names: [Work] = [{ indexOfDirectors + indexOfTags }, { tags.entries.flatMap(tagPages) }] + people
    let work = (map.isOneList ? [] : sections) + [search] + lists + names + films
    return assets + work.parallelMap(inRunsOf: 1) { $0() }.joined()
  }

  /// Returns the film markup for a page from which `root` is the relative path to the site's top folder.
  func markup(root: String = "") -> FilmMarkup {
    FilmMarkup(
      posterAddress: { [posters] in posters[$0].map { root + $0 } }, pageAddress: { root + SiteMap.file(of: $0) })
  }

  /// Returns TMDB's path of the first poster that the site has for any of the films.
  func firstPoster(of films: some Sequence<Int>) -> String? {
    films.lazy.compactMap { content.films[$0].row.posterPath }.first { posters[$0] != nil }
  }

  func page(_ name: String, part: Int = 1, preview: LinkPreview, under tab: String? = nil, body: any HTMLConvertible)
    -> SiteFile
  {
    let tabs = Self.links(to: map.tabs, root: SiteMap.root(of: name), current: tab ?? name)
    return file(SiteMap.file(name, part: part), wall: map.isWall(name) ? name : "", preview, tabs: tabs, body: body)
  }

  func page(of film: MovieID, preview: LinkPreview, body: HTML) -> SiteFile {
    file(SiteMap.file(of: film), wall: "", preview, tabs: filmTabs, body: body)
  }

  /// `wall` names the films that a filter on the page narrows. It is empty on a page that has none.
  private func file(_ path: String, wall: String, _ preview: LinkPreview, tabs: HTML, body: any HTMLConvertible)
    -> SiteFile
  {
    let root = SiteMap.root(of: path)
    // The home page has the site's title as its heading, and does not say it twice.
    let siteName = identity.title == preview.title ? nil : identity.title
    let html = Template.page([
      "title": [preview.title, siteName].dotted, "root": root, "list": wall,
      "preview": preview.tags(file: path, posterFile: preview.poster.flatMap { posters[$0] }, site: identity),
      "site": siteName.map { Template.siteName(["address": root + SiteMap.file(SiteMap.home), "name": $0]) },
      "tabs": tabs, "filters": filters, "tools": wall == wishlistPage ? Template.wishlistTools() : nil, "body": body,
      "notice": credit(root: root),
    ])
    return SiteFile(path, html.bytes)
  }

  /// Returns one page for each part of `items`, or a single page if there are no items.
  func pages<Item>(
    _ name: String, preview: LinkPreview, under tab: String? = nil, heading: HTML, items: [Item],
    body: (ArraySlice<Item>) -> HTML
  ) -> [SiteFile] {
    let parts = items.chunks(of: Self.partSize).nonEmpty ?? [[]]
    return zip(1..., parts).map { number, part in
      let links = (1...parts.count).map { other in
        let template = other == number ? Template.currentTab : Template.tab
        return template(["address": SiteMap.root(of: name) + SiteMap.file(name, part: other), "name": other])
      }
      let pager = parts.count > 1 ? Template.pager(["label": "Pages", "tabs": links]) : .empty
      return page(name, part: number, preview: preview, under: tab, body: [heading, body(part), pager])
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
  package var dotted: String { compactMap { $0?.nonEmpty }.joined(separator: " · ") }
}
