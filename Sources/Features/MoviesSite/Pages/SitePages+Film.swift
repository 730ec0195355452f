import MovieSwiftCore
import Platform

extension Template {
  fileprivate static let film: Template = Template("film")
  fileprivate static let badge: Template = Template("badge")
  fileprivate static let entries: Template = Template("entries")
  fileprivate static let entry: Template = Template("entry")
  fileprivate static let tmdbLink: Template = Template("tmdb-link")
}

/// A film's own page.
extension SitePages {
  func filmPage(_ film: SiteContent.Film) -> SiteFile {
    let row = film.row
    let facts: [String?] = [
      row.year.map(String.init), row.directors.joined(separator: ", "),
      row.runtime?.runningTime.replacing(" ", with: "\u{a0}"),
      row.genres.joined(separator: ", "),
    ]
    let badges = [row.isSeen ? "Seen" : nil, row.isWished ? "On the wishlist" : nil].compactMap { $0 } + film.remarks
    let body = Template.film([
      "poster": markup(root: "../").poster(of: row), "title": row.title, "original": film.originalTitle,
      "facts": facts.dotted,
      "marks": marks(row.rating, isLiked: row.isLiked), "badges": badges.map { Template.badge(["text": $0]) },
      "overview": film.overview, "sections": history(of: film),
    ])
    return page(of: row, body: body)
  }

  private func history(of film: SiteContent.Film) -> [HTML] {
    let viewings = film.viewings.map { viewing in
      Template.entry([
        "head": viewing.facts.isEmpty && viewing.note == nil ? "Some time".html : viewing.facts,
        "text": viewing.note,
      ])
    }
    return [
      entries("Note", film.note.map { [Template.entry(["head": "", "text": $0])] } ?? []),
      entries(content.diary.isEmpty ? "Reviews" : "Viewings", viewings),
      entries("Copies", film.copies.map { Template.entry(["head": $0.words, "text": $0.note]) }),
      entries("Lists", film.places.compactMap(entry)),
      film.row.id.tmdbID.map { Template.tmdbLink(["number": $0]) } ?? .empty,
    ]
  }

  /// Returns the film's entry for one list. A built-in list with no note gives nil, since the film's marks show it.
  private func entry(at place: (list: Int, position: Int)) -> HTML? {
    let list = content.lists[place.list]
    let note = list.entries[place.position - 1].note
    if case .builtIn = list.id, note == nil { return nil }
    let link = Template.link(["address": "../" + SiteMap.file(map.listPages[place.list]), "body": list.name])
    return Template.entry(["head": [link, (list.isRanked ? " · number \(place.position)" : "").html], "text": note])
  }

  private func entries(_ title: String, _ entries: [HTML]) -> HTML {
    section(title, entries.nonEmpty.map { Template.entries(["entries": $0]) })
  }
}

extension SiteContent.Film {
  /// The ways that the user can watch the film: their copies and their streaming services.
  var remarks: [String] {
    let owned = copies.nonEmpty.map { "Owned: " + $0.map(\.briefWords).uniqued().joined(separator: ", ") }
    return [owned].compactMap { $0 } + services.map { "On " + $0 }
  }
}

extension Copy.Details {
  fileprivate var words: String { [format ?? "A copy", edition, place, barcode, loan?.words].dotted }
}
