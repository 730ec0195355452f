import MovieSwiftCore
import MoviesSite
import Platform
import ServerKit

/// Films as rows and cards, each with what can be done about it in one tap.
extension Visit {
  func rows(_ rows: [HTML]) -> HTML? { rows.nonEmpty.map { templates["rows"](["rows": $0]) } }

  func row(of film: FilmRow, rank: Int? = nil, text: (any HTMLConvertible)? = nil, actions: HTML?...) -> HTML {
    templates["row"]([
      "poster": markup.poster(of: film), "rank": rank, "address": Address.film(film.id), "title": film.title,
      "facts": [film.year.map(String.init), film.directors.first, film.runtime?.unbrokenRunningTime].dotted,
      "marks": [marks(film.rating, isLiked: film.isLiked)] + badges(of: film), "text": text?.html, "actions": actions,
    ])
  }

  func wall(of films: [FilmRow], caption: (FilmRow) -> HTML) -> HTML? {
    let markup = markup
    return films.nonEmpty.map { films in FilmMarkup.wall(of: films.map { markup.card(of: $0, facts: caption($0)) }) }
  }

  func badges(of film: FilmRow) -> [HTML] {
    let isWishlist = request.path == "/list" && self["name"].flatMap(BuiltInList.init(named:)) == .wishlist
    let words = [
      film.isSeen && film.rating == nil ? "Seen" : nil, film.isWished && !isWishlist ? "Wanted" : nil,
      film.isOwned ? "Owned" : nil,
    ]
    return words.compactMap { $0 }.map { templates["badge"](["text": $0]) }
  }

  func logButton(for film: FilmRow) -> HTML {
    templates["log-button"](["address": Address.log(film.id), "film": reference(to: film.id), "label": film.film.label])
  }

  /// Returns nil for a film that is wanted already.
  func wishButton(for film: FilmRow) -> HTML? {
    film.isWished ? nil : listButton("add", "Want", film: film.film, list: ListInfo(.wishlist))
  }

  /// A button that posts to `action`, which is "add" or "remove", and comes back to this page.
  func listButton(_ action: String, _ name: String, film: Film, list: ListInfo) -> HTML {
    templates["list-button"]([
      "action": action, "film": reference(to: film.id), "label": film.label, "list": list.name,
      "back": Address(of: request),
      "name": name,
      "meaning":
        "\(name.contains(where: \.isLetter) ? name + ": " : "")\(action) \(film.label) \(action == "add" ? "to" : "from") \(list.label)",
    ])
  }
}
