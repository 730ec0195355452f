import MovieSwiftCore
import Platform

extension Template {
  fileprivate static let film: Template = Template("film")
  fileprivate static let entries: Template = Template("entries")
  fileprivate static let entry: Template = Template("entry")
  fileprivate static let tmdbLink: Template = Template("tmdb-link")
}

/// A film's own page.
extension SitePages {
  func filmPage(_ film: SiteContent.Film) -> SiteFile {
    let row = film.row
    let credits = row.directors.map { directors.link(to: $0, text: $0, root: "../") }.joined(by: ", ")
    let kind = [row.runtime?.unbrokenRunningTime, row.genres.joined(separator: ", ")].dotted
    let origin = [
      film.origin?.countries.map(Countries.name(of:)).joined(separator: ", "),
      film.origin?.language.map(Codes.name(ofLanguage:)),
    ]
    let badges = [row.isSeen ? "Seen" : nil, row.isWished ? "On the wishlist" : nil].compactMap { $0 } + film.remarks
    let body = Template.film([
      "poster": markup(root: "../").poster(of: row), "title": row.title, "original": film.originalTitle,
      "facts": [row.year.html, credits, kind.html].joined(by: " · "), "origin": origin.dotted,
      "marks": marks(row.rating, isLiked: row.isLiked), "badges": badges.map { Template.badge(["text": $0]) },
      "overview": film.overview, "sections": history(of: film),
    ])
    let preview = LinkPreview(title: row.film.label, description: summary(of: film), poster: row.posterPath)
    return page(of: row.id, preview: preview, body: body)
  }

  /// Returns the start of the newest review that anyone may read, or else what the film is.
  private func summary(of film: SiteContent.Film) -> String {
    for viewing in film.viewings where !viewing.isPrivate {
      if let excerpt = viewing.excerpt(LinkPreview.descriptionLength) { return excerpt }
    }
    let row = film.row
    return [row.directors.joined(separator: ", "), row.runtime?.runningTime, row.genres.joined(separator: ", ")].dotted
  }

  private func history(of film: SiteContent.Film) -> [HTML] {
    let viewings = film.viewings.map { viewing in
      let head = facts(of: viewing, root: "../")
      return Template.entry([
        "head": head.isEmpty && viewing.note == nil ? "Some time".html : head, "text": viewing.review,
      ])
    }
    let titleWithoutDiary = film.viewings.contains { $0.note != nil } ? "Reviews" : "Tags"
    return [
      entries("Note", film.note.map { [Template.entry(["head": "", "text": prose($0)])] } ?? []),
      entries(content.diary.isEmpty ? titleWithoutDiary : "Viewings", viewings),
      entries("Copies", film.copies.map { Template.entry(["head": $0.words, "text": prose($0.note)]) }),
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
    return Template.entry([
      "head": [link, (list.isRanked ? " · number \(place.position)" : "").html], "text": prose(note),
    ])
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
  package var words: String { [format ?? "A copy", edition, place, barcode, loan?.words].dotted }
}
