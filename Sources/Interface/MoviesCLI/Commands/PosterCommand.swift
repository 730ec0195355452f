import CommandKit
import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

extension MoviesCommand {
  private static let path: Option = Option("path", "Print the cached file's path.")

  static let poster: Self = Command(
    "poster", "Draw a film's poster, or print its file's path.", details: "The poster is fetched on first use.",
    arguments: [.film], options: [path], examples: ["poster Alien", "poster tmdb:348 --path"]
  ) { call, session in
    let services = try session.services
    var movie = try await session.film(call[0], for: .looking)
    if movie.posterPath == nil { movie = try await services.details.movie(movie.id) }
    if !call.has(path), session.posterSize != nil {
      let size = TerminalSize.poster(
        columns: min(session.console.width, max(8, (session.world.streams.size.rows - 2) * 4 / 3)))
      return try session.console.show(
        await session.picture(movie.posterPath, title: movie.film.label, size: size) ?? [])
    }
    guard let poster = movie.posterPath else {
      if movie.fetchedAt == nil, movie.id.tmdbID != nil, !movie.isGone {
        throw services.api.unavailableReason
          ?? Problem.unreachable()
      }
      let advice =
        movie.id.tmdbID == nil
        ? "Give it one with `movies edit \(movie.id) --poster FILE`." : "Run `movies refresh` once TMDB has one."
      throw Problem(.notFound, "\(movie.film.label) has no poster.", advice)
    }
    let file = try await services.pictures.file(at: poster)
    try services.pictures.trim(sparing: [poster])
    try session.console.show(
      json: { JSON.object(["id": movie.id, "path": file]) }, records: { [[file]] }, page: { [Line(file)] })
  }
}
