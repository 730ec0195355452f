import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

extension Session {
  /// The size of a poster that stands beside text. Nil where the terminal is too small, or there is none.
  var posterSize: TerminalSize? {
    guard let painter = console.painter, painter.method != .none, console.width >= 60 else { return nil }
    return .poster(
      columns: min((console.width * 3 / 10).clamped(to: 16...36), max(8, (world.streams.size.rows - 3) * 4 / 3)))
  }

  /// The picture, or a placeholder with `title` in it. Nil where there is no `size`.
  func picture(_ path: String?, title: String, size: TerminalSize?) async throws -> [Line]? {
    guard let size else { return nil }
    return try await pictures([path], size: size)[path ?? ""] ?? placeholder(title, size: size)
  }

  /// As many as can be had, by TMDB's path.
  func pictures(_ paths: [String?], size: TerminalSize) async throws -> [String: [Line]] {
    guard let painter = console.painter, painter.method != .none else { return [:] }
    let paths = paths.compactMap { $0 }
    let files = try await services.pictures.files(at: paths) { progress("Posters", $0, paths.count) }
    return files.compactMapValues { (try? $0.get()).flatMap { painter.lines(ofFile: $0, size: size) } }
  }

  /// The change is already saved, so a poster that fails is only worth a word.
  func fetchPosters(of movies: [Movie]) async {
    guard let services = try? services, services.api.unavailableReason == nil, !services.api.host.isDown else { return }
    let paths = movies.compactMap(\.posterPath)
    let files = try? await services.pictures.files(at: paths) { progress("Posters", $0, paths.count) }
    guard let failed = files?.values.compactMap(\.problem).nonEmpty else { return }
    console.remark("\(failed.count.counted("poster")) will be fetched later. \(failed[0].cause)")
  }
}

extension Session {
  /// Says what someone who publishes a page must add to meet TMDB's terms.
  func remarkOnMissingLogo() throws {
    guard try services.tmdbLogo() == nil, let path = locations.tmdbLogo.path else { return }
    console.remark(
      "TMDB's terms ask for its logo on what you publish. Save one from \(About.logoPage) as \(path), and run this again."
    )
  }
}
