import CommandKit
import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

extension Option {
  fileprivate static let cast: Option = Option("cast", "The full cast and crew.")
  fileprivate static let reviews: Option = Option("reviews", "TMDB's reviews.")
  fileprivate static let videos: Option = Option("videos", "Trailers and other videos.")
  fileprivate static let images: Option = Option("images", "Posters and backdrops.")
  fileprivate static let offers: Option = Option("where", "Where it streams in your region.")
}

extension MoviesCommand {
  static let show: Self = Command(
    "show", "Show a film's poster, details and your history with it.", arguments: [.film],
    options: [.cast, .reviews, .videos, .images, .offers, .spoilers],
    examples: ["show Past Lives", "show \"Heat (1995)\" --cast", "show tmdb:348 --where"]
  ) { call, session in
    let part = try call.choice(of: .cast, .reviews, .videos, .images, .offers)
    let services = try session.services
    let movie = try await services.details.shown(session.film(call[0], for: .looking).id)
    let profile = try services.library.profile(of: movie)
    guard let part else { return try await session.show(profile, showsSpoilers: call.has(.spoilers)) }

    let view = try await FilmPart(
      part, of: services.details.extras(of: movie, withEnglishReviews: part == Option.reviews.name), services: services,
      width: session.console.width)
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
  /// `more` adds to the JSON.
  func show(_ profile: FilmProfile, showsSpoilers: Bool = false, more: (JSON) -> JSON = { $0 }) async throws {
    let (movie, services) = (profile.movie, try services)
    let (details, region) = (movie.details ?? MovieDetails(), services.settings.region)
    let poster = try await picture(movie.posterPath, title: movie.title, size: posterSize)
    try console.show(
      json: {
        more(profile.json).adding([
          "tagline": details.tagline, "certificate": details.certificates[region], "cast": details.cast,
          "keywords": details.keywords,
          "series": details.series?.name, "language": movie.language, "gone": movie.isGone,
          "viewings": (profile.record?.viewings ?? []).reversed().map(\.json),
          "copies": profile.copies.map { $0.json(film: nil) },
          "unconfirmed": !profile.unconfirmed.isEmpty, "unconfirmed_rows": profile.unconfirmed.map(\.json),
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
        let source = movie.fetchedAt.map { "from TMDB \($0.age(at: services.clock.now()))" }
        let footer = Line(
          [movie.id.description, movie.imdbID, source].compactMap { $0 }.joined(separator: " · "), .dim)
        let (width, isStyled) = (min(console.width, 130), console.isStyled)
        let page = { (width: Int) in
          FilmPage(profile, region: region, width: width, showsSpoilers: showsSpoilers, styled: isStyled)
        }
        guard let writings = page(width).writings.nonEmpty else {
          return illustrated(poster, width: width) { Layout.stack([page($0).lines, [footer.clipped(to: $0)]]) }
        }
        let top = illustrated(poster, width: width) { page($0).linesWithoutWritings }
        return Layout.stack([top, writings, [footer.clipped(to: width)]])
      })
  }
}
