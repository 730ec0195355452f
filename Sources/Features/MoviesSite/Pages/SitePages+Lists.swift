import MovieSwiftCore
import Platform

extension Template {
  static let rows: Template = Template("rows")
  static let row: Template = Template("row")
  fileprivate static let progress: Template = Template("progress")
  fileprivate static let description: Template = Template("description")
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
    return page(
      SiteMap.home, title: "My films",
      body: [heading("My films", facts: counts.dotted), sections.isEmpty ? all : sections])
  }

  var indexOfLists: [SiteFile] {
    guard map.tabs.contains(where: { $0.page == SiteMap.lists }) else { return [] }
    return pages(
      SiteMap.lists, title: "Lists", heading: heading("Lists", facts: otherLists.count.counted("list")),
      items: otherLists
    ) {
      covers(of: $0) ?? .empty
    }
  }

  var shelfPages: [SiteFile] {
    guard let owned = owned.nonEmpty else { return [] }
    return pages(
      SiteMap.shelf, title: "Shelf", heading: heading("Shelf", facts: owned.count.counted("film")), items: owned
    ) { part in
      let cards = part.map { index in
        let film = content.films[index]
        return markup().card(of: film.row, facts: film.copies.map(\.briefWords).uniqued().joined(separator: ", "))
      }
      return Template.wall(["cards": cards])
    }
  }

  var allFilmsPages: [SiteFile] {
    let heading = heading("Films", facts: content.films.count.counted("film") + ", by title")
    return pages(SiteMap.films, title: "Films", heading: heading, items: Array(content.films.indices)) { wall(of: $0) }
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
    let markup = markup()
    return pages(
      map.listPages[index], title: list.name, under: isTab ? nil : SiteMap.lists, heading: heading, items: list.entries
    ) { part in
      let items = part.indices.map { place in
        let film = content.films[part[place].film].row
        let rank = list.isRanked ? place + 1 : nil
        guard hasNotes else { return markup.card(of: film, rank: rank, facts: caption(of: film)) }
        return Template.row([
          "poster": markup.poster(of: film), "rank": rank, "address": SiteMap.file(of: film.id), "title": film.title,
          "facts": caption(of: film), "class": "text", "text": part[place].note,
        ])
      }
      return hasNotes ? Template.rows(["rows": items]) : Template.wall(["cards": items])
    }
  }

  func heading(_ title: String, facts: String) -> HTML {
    Template.heading(["title": title, "description": "", "facts": facts, "progress": ""])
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

  private func wall(of films: some Sequence<Int>) -> HTML {
    let markup = markup()
    return Template.wall([
      "cards": films.map { markup.card(of: content.films[$0].row, facts: caption(of: content.films[$0].row)) }
    ])
  }

  /// Returns a card's caption, which has room for the stars or the year but not both.
  private func caption(of film: FilmRow) -> HTML {
    let words = film.rating == nil ? [film.year.map(String.init), film.isSeen ? "seen" : nil].dotted + " " : ""
    return [words.html, marks(film.rating, isLiked: film.isLiked)].html
  }

  /// Returns the list's description. A long one is folded away, so that the posters come first.
  private func description(of list: SiteContent.List) -> HTML {
    let isLong = list.description.map { $0.count > 300 || $0.count(where: \.isNewline) > 3 } == true
    return (isLong ? Template.longDescription : Template.description)(["text": list.description])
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
