import MovieSwiftCore
import Platform

/// What a site holds, and what writing it did.
package struct SiteReport: Sendable {
  package let identity: SiteIdentity
  package let films: Int
  package let lists: [String]
  package let viewings: Int
  /// The number of private entries that the site would have had, if it were not for others.
  package let privateViewings: Int
  package let posters: Int
  /// The number of posters that TMDB has but the cache does not.
  package let missingPosters: Int
  package let written: Int
  package let unchanged: Int
  package let removed: Int
  /// Files that no longer belong, and stay because someone changed them.
  package let spared: [String]
}

/// A site that is ready to be written.
package struct SitePlan: Sendable {
  let path: String
  let folder: SiteFolder
  let visibility: SiteVisibility
  let identity: SiteIdentity
  let content: SiteContent

  /// What it shows that the site now in its folder does not, in words.
  package var newlyShown: [String] { folder.scope?.additions(of: visibility) ?? [] }
  package var posterPaths: [String] { content.films.compactMap(\.row.posterPath).uniqued() }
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

  package func plan(for visibility: SiteVisibility, naming: SiteIdentity.Edit, into path: String) throws -> SitePlan {
    let folder = try SiteFolder(at: path)
    let content = try library.read {
      try SiteContent(for: visibility, library: library, finder: finder, services: services, today: clock.today)
    }
    return SitePlan(
      path: path, folder: folder, visibility: visibility, identity: folder.identity.applying(naming), content: content)
  }

  /// `logo` is TMDB's, as SVG. If a page of a fuller site has to stay, this throws once the rest is written.
  package func write(_ plan: SitePlan, logo: [UInt8]?) throws -> SiteReport {
    let (content, wanted) = (plan.content, plan.posterPaths)
    let cached = wanted.parallelMap { path in
      SiteMap.file(ofPoster: path).flatMap { name in posters.file(for: path).map { SiteFile(name, copying: $0) } }
    }
    let names = zip(wanted, cached).compactMap { path, file in file.map { (path, $0.path) } }
    let pages = SitePages(
      content, identity: plan.identity, posters: Dictionary(uniqueKeysWithValues: names), logo: logo)
    let noMedia = SiteFile("posters/" + SiteFolder.noMediaName, Array("These are posters, and no photos.\n".utf8))
    let pictures = cached.compactMap { $0 } + (names.isEmpty ? [] : [noMedia])
    let outcome = try plan.folder.write(pictures + pages.files, showing: SiteScope(plan.visibility), as: plan.identity)
    if !plan.visibility.isYourself, !outcome.spared.isEmpty { throw Self.leftover(outcome.spared, in: plan.path) }
    return SiteReport(
      identity: plan.identity, films: content.films.count, lists: content.lists.map(\.name),
      viewings: content.diary.count, privateViewings: content.hiddenViewings, posters: names.count,
      missingPosters: wanted.count - names.count, written: outcome.written, unchanged: outcome.unchanged,
      removed: outcome.removed, spared: outcome.spared)
  }

  private static func leftover(_ files: [String], in folder: String) -> Problem {
    let named = files.prefix(5).map { "\(folder)/\($0)" } + (files.count > 5 ? ["\(files.count - 5) more"] : [])
    return Problem(
      .failed,
      "The site is written, but the folder may show more than you named. What someone changed in an earlier site is "
        + "still there: \(named.listed()).",
      "Move that away before you share the folder.")
  }
}
