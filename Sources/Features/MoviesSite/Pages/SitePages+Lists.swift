import Markdown
import MovieSwiftCore
import Platform

extension Template {
  static let rows: Template = Template("rows")
  static let row: Template = Template("row")
  fileprivate static let progress: Template = Template("progress")
  fileprivate static let longDescription: Template = Template("long-description")
  fileprivate static let lists: Template = Template("lists")
  fileprivate static let listCover: Template = Template("list-cover")
}

/// The pages that are walls of films, and the home page, which shows a little of each.
extension SitePages {
  var homePage: SiteFile {
    let preview = { (films: [Int]) in films.isEmpty ? nil : wall(of: films.prefix(6)) }
    let linkedSection = { (name: String, page: String?, body: HTML?) in
      page.map { section(Template.link(["address": SiteMap.file($0), "body": name]), body) } ?? .empty
    }
    let wishlist = content.lists.firstIndex { $0.id == .builtIn(.wishlist) }
    let sections = [
      linkedSection(
        "Lately", map.diaryYears.first.map(SiteMap.diary), preview(content.diary.prefix(100).map(\.film).uniqued())),
      linkedSection(
        "Wishlist", wishlist.map { map.listPages[$0] },
        wishlist.flatMap { preview(content.lists[$0].entries.map(\.film)) }),
      linkedSection("Lists", SiteMap.lists, covers(of: otherLists.prefix(6))),
      linkedSection("On the shelf", SiteMap.shelf, preview(owned)),
      section("Years in review", content.years.isEmpty ? nil : pager("Years", to: yearTabs)),
    ].html
    let all = linkedSection(
      "Films", SiteMap.films, content.films.isEmpty ? nil : wall(of: content.films.indices.prefix(24)))
    let counts = [content.films.count.counted("film"), content.diary.nonEmpty?.count.counted("viewing")]
    let title = identity.title ?? "My films"
    let poster = firstPoster(of: content.diary.lazy.map(\.film)) ?? firstPoster(of: content.films.indices)
    return page(
      SiteMap.home, preview: LinkPreview(title: title, description: counts.dotted, poster: poster),
      body: [heading(title, facts: counts.dotted), sections.isEmpty ? all : sections])
  }

  var indexOfLists: [SiteFile] {
    guard map.tabs.contains(where: { $0.page == SiteMap.lists }) else { return [] }
    let films = otherLists.lazy.flatMap { content.lists[$0].entries }.map(\.film)
    let preview = LinkPreview(
      title: "Lists", description: otherLists.count.counted("list"), poster: firstPoster(of: films))
    return pages(SiteMap.lists, preview: preview, heading: heading(preview), items: otherLists) {
      covers(of: $0) ?? .empty
    }
  }

  var shelfPages: [SiteFile] {
    guard let owned = owned.nonEmpty else { return [] }
    let preview = LinkPreview(title: "Shelf", description: owned.count.counted("film"), poster: firstPoster(of: owned))
    return pages(SiteMap.shelf, preview: preview, heading: heading(preview), items: owned) { part in
      let cards = part.map { index in
        let film = content.films[index]
        return markup().card(of: film.row, facts: film.copies.map(\.briefWords).uniqued().joined(separator: ", "))
      }
      return Template.wall(["cards": cards])
    }
  }

  var allFilmsPages: [SiteFile] {
    let films = Array(content.films.indices)
    let facts = films.count.counted("film") + ", by title"
    let preview = LinkPreview(title: "Films", description: facts, poster: firstPoster(of: films))
    return pages(SiteMap.films, preview: preview, heading: heading(preview), items: films) { wall(of: $0) }
  }

  /// Returns a list's pages. A list with notes is drawn as rows, since a wall has no room for them.
  func listPages(_ index: Int) -> [SiteFile] {
    let list = content.lists[index]
    let (words, bar) = progress(of: list)
    let heading = Template.heading([
      "title": list.name, "description": description(of: list), "facts": words, "progress": bar,
    ])
    let isTab = map.tabs.contains { $0.page == map.listPages[index] }
    let hasNotes = list.entries.contains { $0.note != nil }
    let showsLengths = list.id == .builtIn(.wishlist)
    let markup = markup()
    let summary = list.description.map { Markdown($0).plainText.excerpt(LinkPreview.descriptionLength) }
    let poster = firstPoster(of: [list.cover].compactMap { $0 } + list.entries.map(\.film))
    let preview = LinkPreview(title: list.name, description: summary ?? words, poster: poster)
    return pages(
      map.listPages[index], preview: preview, under: isTab ? nil : SiteMap.lists, heading: heading, items: list.entries
    ) { part in
      let items = part.indices.map { place in
        let film = content.films[part[place].film].row
        let rank = list.isRanked ? place + 1 : nil
        let facts = caption(of: film, withLength: showsLengths)
        guard hasNotes else { return markup.card(of: film, rank: rank, facts: facts) }
        return Template.row([
          "poster": markup.poster(of: film), "rank": rank, "address": SiteMap.file(of: film.id), "title": film.title,
          "facts": facts, "text": prose(part[place].note),
        ])
      }
      return hasNotes ? Template.rows(["rows": items]) : Template.wall(["cards": items])
    }
  }

  func heading(_ title: String, facts: String) -> HTML {
    Template.heading(["title": title, "description": "", "facts": facts, "progress": ""])
  }

  /// Returns a heading that says what the page's preview does.
  func heading(_ preview: LinkPreview) -> HTML { heading(preview.title, facts: preview.description) }

  func wall(of films: some Sequence<Int>, root: String, caption: (FilmRow) -> HTML) -> HTML {
    let markup = markup(root: root)
    let cards = films.map { content.films[$0].row }.map { film in markup.card(of: film, facts: caption(film)) }
    return Template.wall(["cards": cards])
  }

  private var owned: [Int] { content.films.indices.filter { !content.films[$0].copies.isEmpty } }

  /// The indices of the lists other than the wishlist: custom lists first, then built-in ones that have films.
  private var otherLists: [Int] {
    let isOwn = { (index: Int) in if case .custom = content.lists[index].id { true } else { false } }
    let builtIn = content.lists.indices.filter { index in
      !isOwn(index) && content.lists[index].id != .builtIn(.wishlist) && !content.lists[index].entries.isEmpty
    }
    return content.lists.indices.filter(isOwn) + builtIn
  }

  private func wall(of films: some Sequence<Int>) -> HTML { wall(of: films, root: "") { caption(of: $0) } }

  /// Returns a card's caption, which has room for the stars or the year but not both.
  private func caption(of film: FilmRow, withLength: Bool = false) -> HTML {
    let length = withLength ? film.runtime?.unbrokenRunningTime : nil
    let facts = film.rating == nil ? [film.year.map(String.init), length, film.isSeen ? "seen" : nil] : [length]
    let words = facts.dotted.nonEmpty.map { $0 + " " } ?? ""
    return [words.html, marks(film.rating, isLiked: film.isLiked)].html
  }

  /// Returns the list's description. A long one is folded away, so that the posters come first.
  private func description(of list: SiteContent.List) -> HTML {
    let isLong = list.description.map { $0.count > 300 || $0.count(where: \.isNewline) > 3 } == true
    return isLong ? Template.longDescription(["body": prose(list.description)]) : prose(list.description)
  }

  private func covers(of lists: ArraySlice<Int>) -> HTML? {
    let covers = lists.map { index in
      let list = content.lists[index]
      let films = ([list.cover].compactMap { $0 } + list.entries.prefix(4).map(\.film)).uniqued().prefix(4)
      let (words, bar) = progress(of: list)
      return Template.listCover([
        "address": SiteMap.file(map.listPages[index]),
        "posters": films.map { markup().poster(of: content.films[$0].row) },
        "name": list.name, "facts": words, "progress": bar,
      ])
    }
    return covers.nonEmpty.map { Template.lists(["lists": $0]) }
  }

  private func progress(of list: SiteContent.List) -> (words: String, bar: HTML) {
    let count = list.entries.count
    guard content.showsSeen, count > 0, case .custom = list.id else { return (count.counted("film"), .empty) }
    let seen = list.entries.count { content.films[$0.film].row.isSeen }
    return ("\(seen.grouped) of \(count.counted("film")) seen", Template.progress(["count": count, "seen": seen]))
  }
}

extension Copy.Details {
  var briefWords: String { (format ?? "a copy") + (loan == nil ? "" : " (lent)") }
}
