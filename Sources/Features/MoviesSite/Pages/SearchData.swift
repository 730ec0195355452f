import MovieSwiftCore
import Platform

/// The data that `site.js` searches, in the shape that the script declares.
enum SearchData {
  /// A search filter. Each film's data holds the first letter of every filter that it passes.
  enum Filter: String, CaseIterable {
    case unseen, owned, wishlist
    case mine = "my-services"
    case seen, liked

    var label: String { self == .mine ? "On my services" : rawValue.startingUpper }

    func passes(_ film: SiteContent.Film, showsSeen: Bool) -> Bool {
      switch self {
      case .unseen: showsSeen && !film.row.isSeen
      case .owned: !film.copies.isEmpty
      case .wishlist: film.row.isWished
      case .mine: !film.services.isEmpty
      case .seen: film.row.isSeen
      case .liked: film.row.isLiked
      }
    }
  }

  /// Returns the filters that at least one film passes.
  static func filters(for content: SiteContent) -> [Filter] {
    Filter.allCases.filter { filter in content.films.contains { filter.passes($0, showsSeen: content.showsSeen) } }
  }

  static func script(of content: SiteContent, map: SiteMap, posters: [String: String]) -> [UInt8] {
    var lists = zip(map.listPages, content.lists).map { page, list in
      (
        name: page,
        value: JSON.object(["name": list.name, "films": list.entries.map(\.film), "added": list.newestFirst])
      )
    }
    let owned = content.films.indices.filter { !content.films[$0].copies.isEmpty }
    if !owned.isEmpty { lists.append((SiteMap.shelf, .object(["name": "the shelf", "films": owned]))) }
    let rows = content.films.map { row(of: $0, showsSeen: content.showsSeen, posters: posters) }
    let data = JSON.object(["films": JSON.array(rows), "lists": JSON.fields(lists)]).text
    // Escaping "<" keeps the data from being read as markup if it is ever pasted into a page.
    let pieces = data.utf8.split(separator: UInt8(ascii: "<"), omittingEmptySubsequences: false)
    let bytes = pieces.joined(separator: "\\u003c".utf8)
    return Array("window.searchData = ".utf8) + bytes + ";\n".utf8
  }

  private static func row(of film: SiteContent.Film, showsSeen: Bool, posters: [String: String]) -> JSON {
    let row = film.row
    let poster = row.posterPath.flatMap { posters[$0] == nil ? nil : $0.removingPrefix("/") }
    let marks = Filter.allCases.filter { $0.passes(film, showsSeen: showsSeen) }.map { $0.rawValue.prefix(1) }
    let values: [any JSONConvertible] = [
      SiteMap.name(of: row.id), row.title, row.year ?? 0, poster ?? "", row.directors.joined(separator: ", "),
      row.rating?.stars ?? 0, marks.joined(), film.remarks.joined(separator: "\n"), film.originalTitle ?? "",
    ]
    // Only the wishlist is sorted by these, and the file is large enough without them.
    let forSorting: [any JSONConvertible] =
      row.isWished ? [row.runtime ?? 0, ((row.score ?? 0) * 10).rounded() / 10] : []
    return .array((values + forSorting).map(\.json))
  }
}
