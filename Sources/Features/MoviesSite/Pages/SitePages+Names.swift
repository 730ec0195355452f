import MovieSwiftCore
import Platform

extension Template {
  fileprivate static let names: Template = Template("names")
  fileprivate static let name: Template = Template("name")
}

/// The pages of directors and of tags, and an index of each.
extension SitePages {
  var indexOfDirectors: [SiteFile] {
    index(SiteMap.directors, title: "Directors", of: directors, names: "director", items: "film") { film in film }
  }

  var indexOfTags: [SiteFile] {
    index(SiteMap.tags, title: "Tags", of: tags, names: "tag", items: "viewing", film: \.film)
  }

  func directorPages(_ director: NameIndex<Int>.Entry) -> [SiteFile] {
    guard let page = director.page else { return [] }
    let films = director.items.sorted(on: { -(content.films[$0].row.releaseDate?.packed ?? 0) })
    let seen = films.count { content.films[$0].row.isSeen }
    let facts = [films.count.counted("film"), seen > 0 ? "\(seen.grouped) seen" : nil].dotted
    let preview = LinkPreview(title: director.name, description: facts, poster: firstPoster(of: films))
    return pages(page, preview: preview, under: SiteMap.directors, heading: heading(preview), items: films) { part in
      wall(of: part, root: "../") { film in
        [(film.year.map { "\($0) " } ?? "").html, marks(film.rating, isLiked: film.isLiked)].html
      }
    }
  }

  func tagPages(_ tag: NameIndex<SiteContent.Entry>.Entry) -> [SiteFile] {
    guard let page = tag.page else { return [] }
    let (title, facts) = ("#" + tag.name, tag.items.count.counted("viewing"))
    let preview = LinkPreview(title: title, description: facts, poster: firstPoster(of: tag.items.lazy.map(\.film)))
    return pages(page, preview: preview, under: SiteMap.tags, heading: heading(preview), items: tag.items) { part in
      Template.rows(["rows": part.map { row(of: $0, root: "../") }])
    }
  }

  /// `names` and `items` are the nouns for what is counted. A name with no page of its own leads to its one film.
  private func index<Item>(
    _ page: String, title: String, of index: NameIndex<Item>, names: String, items: String, film: (Item) -> Int
  ) -> [SiteFile] {
    guard let first = index.entries.first else { return [] }
    let facts = index.entries.count.counted(names)
    let preview = LinkPreview(title: title, description: facts, poster: firstPoster(of: first.items.map(film)))
    return pages(page, preview: preview, heading: heading(preview), items: index.entries) { part in
      let links = part.map { entry in
        let address =
          entry.page.map { SiteMap.file($0) } ?? SiteMap.file(of: content.films[film(entry.items[0])].row.id)
        return Template.name(["address": address, "name": entry.name, "count": entry.items.count.counted(items)])
      }
      return Template.names(["names": links])
    }
  }
}
