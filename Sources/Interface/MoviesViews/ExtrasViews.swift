import MovieSwiftCore
import Platform
import TerminalKit

package func creditsTable(_ credits: [MovieExtras.Credit], role: String) -> Table {
  let rows = credits.map { credit in
    [Line(credit.name, .bold), Line(credit.role ?? ""), Line("person:\(credit.person)", .dim)]
  }
  return Table([.init("Name", shrinksTo: 20), .init(role, shrinksTo: 20), .init("Id", priority: 1)], rows: rows)
}

package func reviewsPage(_ reviews: [MovieExtras.Review], width: Int) -> [Line] {
  Layout.stack(
    reviews.map { review in
      let byline = [
        Line(review.author, .bold), Line(review.score.map { "\($0.oneDecimal)/10" } ?? "", .stars),
        Line(review.date?.description ?? "", .dim),
      ]
      return [byline.joined(by: "  ").clipped(to: width)] + Layout.wrap(review.text, to: min(width, 100))
    })
}

/// Draws each link under its title. An address is never clipped, since it could not then be opened.
package func linksPage(_ links: [(title: String, address: String)], width: Int) -> [Line] {
  links.flatMap { link in [Line(link.title, .bold).clipped(to: width), Line("  " + link.address, .accent)] }
}

/// Draws where a film can be watched, and marks the user's `own` services.
package func offersPage(_ offers: [MovieExtras.Offer], region: String, own: [String], width: Int) -> [Line] {
  let lines = offers.flatMap { offer in
    let names = offer.services.map { service in
      own.contains { Folding.isService($0, service) } ? service + " (yours)" : service
    }
    let kind = offer.kind.startingUpper
    return Layout.hanging(Line(kind, .dim).fitted(to: 8), names.joined(separator: ", "), to: width)
  }
  let credit = Layout.wrap(
    "In \(region); `movies config region` changes that. \(About.streamingCredit)", to: width, .dim)
  return Layout.stack([lines.nonEmpty ?? ["No service offers it."], credit])
}
