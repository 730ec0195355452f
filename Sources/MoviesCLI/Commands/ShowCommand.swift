import CommandKit
import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

extension Option {
  fileprivate static let cast: Option = Option("cast", "The full cast and crew.")
  fileprivate static let reviews: Option = Option("reviews", "Reviews by TMDB's members.")
  fileprivate static let videos: Option = Option("videos", "Trailers and other videos.")
  fileprivate static let images: Option = Option("images", "Posters and backdrops.")
  fileprivate static let offers: Option = Option("where", "Where it streams in your region.")
}

extension MoviesCommand {
  static let show: Self = Command(
    "show", "Show a film's poster, details and your history with it.", arguments: [.film],
    options: [.cast, .reviews, .videos, .images, .offers],
    examples: ["show Alien", "show \"Heat (1995)\" --cast", "show tmdb:348 --where"]
  ) { call, session in
    let part = try call.choice(of: .cast, .reviews, .videos, .images, .offers)
    let clients = try session.clients
    let movie = try await clients.details.shown(session.film(call[0], for: .looking).id)
    let profile = try clients.library.profile(of: movie)
    guard let part else { return try await session.show(profile) }

    let view = try await FilmPart(
      part, of: clients.details.extras(of: movie), clients: clients, width: session.console.width)
    try session.console.show(
      json: { view.addFields(profile.json) }, records: { view.records },
      page: {
        Layout.stack([
          Layout.wrap(movie.film.label, to: session.console.width, .heading),
          view.lines.nonEmpty ?? ["TMDB has no \(part) for it."],
        ])
      })
    if part == Option.offers.name, session.console.format != .page { session.console.remark(About.streamingCredit) }
  }
}

extension Session {
  func show(_ profile: FilmProfile) async throws {
    let (movie, clients) = (profile.movie, try clients)
    let (details, region) = (movie.details ?? MovieDetails(), clients.settings.region)
    let poster = try await picture(movie.posterPath, title: movie.title, size: posterSize)
    try console.show(
      json: {
        profile.json.adding([
          "tagline": details.tagline, "certificate": details.certificates[region], "cast": details.cast,
          "keywords": details.keywords,
          "series": details.series?.name, "language": movie.language, "gone": movie.isGone,
          "viewings": (profile.record?.viewings ?? []).reversed().map(\.json),
        ])
      },
      records: {
        let lists = [movie.genres, details.cast, details.keywords, profile.lists].map { $0.joined(separator: ", ") }
        return [
          profile.row.record + lists
            + [details.certificates[region], details.tagline, movie.overview, profile.record?.note].map(\.field)
        ]
      },
      page: {
        let source = movie.fetchedAt.map { "from TMDB \($0.age(at: clients.now()))" }
        let footer = Line(
          [movie.id.description, movie.imdbID, source].compactMap { $0 }.joined(separator: " · "), .dim)
        return illustrated(poster, width: min(console.width, 130)) {
          Layout.stack([FilmPage(profile, region: region, width: $0).lines, [footer.clipped(to: $0)]])
        }
      })
  }
}

/// One of the long parts of a film's page, in each form of output.
private struct FilmPart {
  let addFields: (JSON) -> JSON
  let records: [[String]]
  let lines: [Line]

  init(_ name: String, of extras: MovieExtras, clients: Clients, width: Int) async throws {
    switch name {
    case Option.cast.name:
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
    case Option.reviews.name:
      let json = extras.reviews.map {
        JSON.object(["author": $0.author, "date": $0.date, "score": $0.score, "text": $0.text, "url": $0.address])
      }
      addFields = { $0.adding(["reviews": json]) }
      records = extras.reviews.map { [$0.author, $0.date.field, $0.score.field, $0.text] }
      lines = reviewsPage(extras.reviews, width: width)
    case Option.videos.name:
      addFields = {
        $0.adding(["videos": extras.videos.map { JSON.object(["kind": $0.kind, "name": $0.name, "url": $0.address]) }])
      }
      records = extras.videos.map { [$0.kind, $0.name, $0.address] }
      lines = linksPage(
        extras.videos.map { ($0.name == $0.kind ? $0.name : "\($0.kind): \($0.name)", $0.address) }, width: width)
    case Option.images.name:
      let base = await clients.originalPictureBase()
      let json = extras.images.map {
        JSON.object(["kind": $0.kind, "width": $0.width, "height": $0.height, "url": base + $0.path])
      }
      addFields = { $0.adding(["images": json]) }
      records = extras.images.map { [$0.kind, $0.width.field, $0.height.field, base + $0.path] }
      lines = linksPage(
        extras.images.map { ("\($0.kind), \($0.width.field) × \($0.height.field)", base + $0.path) }, width: width)
    default:
      let region = clients.settings.region
      let offers = extras.offers[region] ?? []
      let json = offers.flatMap { offer in offer.services.map { JSON.object(["kind": offer.kind, "service": $0]) } }
      addFields = { $0.adding(["region": region, "offers": json, "source": "JustWatch"]) }
      records = offers.flatMap { offer in offer.services.map { [offer.kind, $0, region] } }
      lines = offersPage(offers, region: region, own: clients.settings.services, width: width)
    }
  }
}
