import MovieSwiftCore
import MoviesServices
import MoviesViews
import Platform
import TerminalKit

/// One of the long parts of a film's page, in each form of output.
struct FilmPart {
  let addFields: (JSON) -> JSON
  let records: [[String]]
  let lines: [Line]

  init(_ name: String, of extras: MovieExtras, services: Services, width: Int) async throws {
    switch name {
    case "cast":
      let json = { (credit: MovieExtras.Credit) in
        JSON.object(["id": "person:\(credit.person)", "name": credit.name, "role": credit.role])
      }
      let groups = [(kind: "cast", role: "Character", credits: extras.cast), ("crew", "Job", extras.crew)].filter {
        !$0.credits.isEmpty
      }
      addFields = { $0.adding(["cast": extras.cast.map(json), "crew": extras.crew.map(json)]) }
      records = groups.flatMap { group in
        group.credits.map { ["person:\($0.person)", $0.name, $0.role.field, group.kind] }
      }
      lines = Layout.stack(groups.map { creditsTable($0.credits, role: $0.role).lines(width: width) })
    case "reviews":
      let json = extras.reviews.map {
        JSON.object(["author": $0.author, "date": $0.date, "score": $0.score, "text": $0.text, "url": $0.address])
      }
      addFields = { $0.adding(["reviews": json]) }
      records = extras.reviews.map { [$0.author, $0.date.field, $0.score.field, $0.text] }
      lines = reviewsPage(extras.reviews, width: width)
    case "videos":
      addFields = {
        $0.adding(["videos": extras.videos.map { JSON.object(["kind": $0.kind, "name": $0.name, "url": $0.address]) }])
      }
      records = extras.videos.map { [$0.kind, $0.name, $0.address] }
      lines = linksPage(
        extras.videos.map { ($0.name == $0.kind ? $0.name : "\($0.kind): \($0.name)", $0.address) }, width: width)
    case "images":
      let base = await services.pictures.originalBase()
      let json = extras.images.map {
        JSON.object(["kind": $0.kind, "width": $0.width, "height": $0.height, "url": base + $0.path])
      }
      addFields = { $0.adding(["images": json]) }
      records = extras.images.map { [$0.kind, $0.width.field, $0.height.field, base + $0.path] }
      lines = linksPage(
        extras.images.map { ("\($0.kind), \($0.width.field) × \($0.height.field)", base + $0.path) }, width: width)
    default:
      let region = services.settings.region
      let offers = extras.offers[region] ?? []
      let json = offers.flatMap { offer in offer.services.map { JSON.object(["kind": offer.kind, "service": $0]) } }
      addFields = { $0.adding(["region": region, "offers": json, "source": "JustWatch"]) }
      records = offers.flatMap { offer in offer.services.map { [offer.kind, $0, region] } }
      lines = offersPage(offers, region: region, own: services.settings.services, width: width)
    }
  }
}
