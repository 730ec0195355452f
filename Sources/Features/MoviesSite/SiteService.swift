import MovieSwiftCore
import Platform

/// What a site holds, and what writing it did.
package struct SiteReport: Sendable {
  package let films: Int
  package let lists: [String]
  package let viewings: Int
  package let posters: Int
  /// The number of posters that TMDB has but the cache does not.
  package let missingPosters: Int
  package let written: Int
  package let unchanged: Int
  package let removed: Int
  /// Files that no longer belong, and stay because someone changed them.
  package let spared: [String]
}

/// Writes the collection, or a part of it, as a static site. It uses no network.
package struct SiteService: Sendable {
  private let library: Library
  private let finder: Finder
  private let posters: PosterCache
  private let services: [String]
  private let clock: WallClock

  package init(library: Library, finder: Finder, posters: PosterCache, settings: Settings, clock: WallClock) {
    self.library = library
    self.finder = finder
    self.posters = posters
    self.clock = clock
    services = settings.services
  }

  package func write(for visibility: SiteVisibility, into path: String) throws -> SiteReport {
    let folder = try SiteFolder(at: path)
    let content = try library.read {
      try SiteContent(for: visibility, library: library, finder: finder, services: services, today: clock.today)
    }
    let wanted = content.films.compactMap(\.row.posterPath).uniqued()
    let cached = wanted.parallelMap { path in
      SiteMap.file(ofPoster: path).flatMap { name in posters.file(for: path).map { SiteFile(name, copying: $0) } }
    }
    let names = zip(wanted, cached).compactMap { path, file in file.map { (path, $0.path) } }
    let pages = SitePages(content, posters: Dictionary(uniqueKeysWithValues: names))
    let outcome = try folder.write(cached.compactMap { $0 } + pages.files)
    return SiteReport(
      films: content.films.count, lists: content.lists.map(\.name), viewings: content.diary.count, posters: names.count,
      missingPosters: wanted.count - names.count, written: outcome.written, unchanged: outcome.unchanged,
      removed: outcome.removed, spared: outcome.spared)
  }
}
