import MovieSwiftCore
import Platform

extension Template {
  static let link: Template = Template("link")
  static let wall: Template = Template("wall")
  static let badge: Template = Template("badge")
  static let aside: Template = Template("aside")
  fileprivate static let section: Template = Template("section")
  fileprivate static let poster: Template = Template("poster")
  fileprivate static let blankPoster: Template = Template("blank-poster")
  fileprivate static let stars: Template = Template("stars")
  fileprivate static let heart: Template = Template("heart")
  fileprivate static let card: Template = Template("card")
  fileprivate static let cardFace: Template = Template("card-face")
  fileprivate static let logo: Template = Template("tmdb-logo")
}

/// Draws films the same way on the site and in the year in review, wherever their posters and pages are.
package struct FilmMarkup: Sendable {
  /// Returns a poster's address for TMDB's path, or nil if the poster is not available.
  let posterAddress: @Sendable (String) -> String?
  /// Returns the address of a film's page, or nil if films have no pages.
  let pageAddress: @Sendable (MovieID) -> String?

  package init(
    posterAddress: @escaping @Sendable (String) -> String?, pageAddress: @escaping @Sendable (MovieID) -> String?
  ) {
    self.posterAddress = posterAddress
    self.pageAddress = pageAddress
  }

  package static func wall(of cards: [HTML]) -> HTML { Template.wall(["cards": cards]) }

  package func poster(of film: FilmRow) -> HTML {
    guard let source = film.posterPath.flatMap(posterAddress) else {
      let hue = abs(film.id.number % 360) * 47 % 360
      return Template.blankPoster(["hue": hue, "title": film.title])
    }
    return Template.poster(["source": source])
  }

  package func card(of film: FilmRow, rank: Int? = nil, facts: any HTMLConvertible) -> HTML {
    let face = Template.cardFace(["poster": poster(of: film), "title": film.title])
    let linked = pageAddress(film.id).map { Template.link(["address": $0, "body": face]) }
    return Template.card(["rank": rank, "face": linked ?? face, "facts": facts])
  }
}

package func marks(_ rating: Rating?, isLiked: Bool = false) -> HTML {
  [rating.map { Template.stars(["words": $0.words, "stars": $0.symbols]) }, isLiked ? Template.heart() : nil].html
}

/// Returns a titled section, or no markup if the body is empty.
package func section(_ title: any HTMLConvertible, _ body: HTML?) -> HTML {
  guard let body, !body.isEmpty else { return .empty }
  return Template.section(["title": title, "body": body])
}

/// Returns the notice that TMDB's terms ask for, with TMDB's logo if the user has provided it.
func tmdbCredit(_ notice: String, logoAddress: String?) -> HTML {
  [logoAddress.map { Template.logo(["source": $0]) }, notice.html].html
}

extension [HTML] {
  /// The pieces that are not empty, with the text between each two.
  func joined(by separator: String) -> HTML {
    HTML(trusted: filter { !$0.isEmpty }.map(\.bytes).joined(separator: separator.html.bytes))
  }
}

extension Int {
  /// These minutes as a film's length, such as "1h 57m", which is never broken across lines.
  package var unbrokenRunningTime: String { runningTime.split(separator: " ").joined(separator: "\u{a0}") }
}
