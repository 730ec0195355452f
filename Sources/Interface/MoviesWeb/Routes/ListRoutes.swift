import MovieSwiftCore
import MoviesCollection
import MoviesServices
import MoviesSite
import Platform
import ServerKit

extension Route {
  static let lists: [Route] = [
    .get("/lists") { visit in try visit.listsPage() },
    .post("/lists") { visit in
      let name = try visit.required("name")
      return try await .redirect(to: visit.address(.list(name), after: visit.services.lists.create(name)))
    },
    .get("/list") { visit in try visit.listPage(visit.library.list(named: visit.required("name"))) },
    .post("/add") { visit in
      let list = try visit.library.list(named: visit.required("list"))
      let movies = try await visit.services.details.completing([visit.movie(visit.filmID(in: "film"))])
      return try await visit.goingBack(after: visit.services.lists.add(movies.map(\.film), toListNamed: list.name))
    },
    .post("/remove") { visit in
      let list = try visit.library.list(named: visit.required("list"))
      let film = try await visit.movie(visit.filmID(in: "film")).film
      return try await visit.goingBack(after: visit.services.lists.remove([film], from: list))
    },
  ]
}

extension Visit {
  fileprivate func listsPage() throws -> WebResponse {
    let finder = services.finder
    let all = try library.lists().dropFirst(BuiltInList.allCases.count) + [ListInfo(.liked), ListInfo(.seen)]
    let (lists, links) = paged { limit in Array(all.prefix(limit)) }
    let markup = markup
    let covers = try zip(lists, finder.progress(of: lists)).map { list, progress in
      templates["list-cover"]([
        "address": Address.list(list.name), "name": list.title, "facts": words(for: progress, of: list),
        "posters": ((try? finder.films(on: list, Ordering(limit: 4))) ?? []).map(markup.poster),
      ])
    }
    return try page(
      "Lists", under: .lists, heading("Lists"), templates["lists"](["lists": covers]), links, templates["new-list"]())
  }

  fileprivate func listPage(_ list: ListInfo) throws -> WebResponse {
    let isBuiltIn = if case .builtIn = list.id { true } else { false }
    let orders = [
      ("", isBuiltIn ? "Latest first" : "In order"), ("title", "Title"), ("release", "Year"), ("runtime", "Length"),
      ("score", "Score"),
    ]
    let key = self["sort"].flatMap(SortKey.init)
    let (films, links) = try paged { limit in
      try services.finder.films(on: list, Ordering(key, reversed: key == nil && isBuiltIn, limit: limit))
    }
    let choices = orders.map { value, name in
      templates["choice"]([
        "address": Address.list(list.name).with("sort", value.nonEmpty), "name": name,
        "current": value == key?.rawValue ?? "" ? "page" : "false",
      ])
    }
    let isEditable = list.query == nil && list.id != .builtIn(.seen)
    let entries = films.map { film in
      row(
        of: film, rank: isBuiltIn || list.query != nil ? nil : film.place?.position, text: film.place?.note.map(prose),
        actions: logButton(for: film), isEditable ? listButton("remove", "✕", film: film.film, list: list) : nil)
    }
    let isWishlist = list.id == .builtIn(.wishlist)
    let buttons = [
      isEditable ? linkButton("Add a film", to: Address("search", ["list": list.name])) : nil,
      isWishlist ? linkButton("Pick for tonight", to: Address("pick")) : nil,
    ]
    return try page(
      list.title, under: isWishlist ? .wishlist : .lists,
      heading(
        list.title, facts: words(for: services.finder.progress(of: list), of: list), text: list.description.map(prose)),
      templates["buttons"](["buttons": buttons]), templates["choices"](["label": "Order", "choices": choices]),
      rows(entries), links)
  }

  private func words(for progress: ListProgress, of list: ListInfo) -> String {
    guard case .custom = list.id, progress.count > 0 else { return progress.count.counted("film") }
    return "\(progress.seen.grouped) of \(progress.count.counted("film")) seen"
  }
}
