/// Decides whether TMDB or the cache answers a request, and what the user is told about it.
package struct CachePolicy: Equatable, Sendable {
  package enum Source: Sendable {
    /// A fresh cached answer is used. A stale one is fetched again, and is used only if TMDB is unreachable.
    case freshCache
    /// A request fails rather than use the cache.
    case tmdbOnly
    case cacheOnly
  }

  package enum Notices: Sendable {
    case all
    /// The user hears of fallbacks and warnings, but not of the age of a fresh answer.
    case troubles
    case none
  }

  /// Uses only the cache, with no notices.
  package static let cacheOnly: CachePolicy = CachePolicy(source: .cacheOnly, notices: .none)

  package var source: Source
  package var notices: Notices

  package init(source: Source = .freshCache, notices: Notices = .all) {
    self.source = source
    self.notices = notices
  }

  /// The policy for a request that is only a step towards the answer, whose age the user need not hear.
  package var incidental: CachePolicy { CachePolicy(source: source, notices: notices == .all ? .troubles : notices) }

  package var silent: CachePolicy { CachePolicy(source: source, notices: .none) }

  /// The policy for data that a command can do without. It is silent, and uses the cache even with --online.
  package var dispensable: CachePolicy {
    CachePolicy(source: source == .tmdbOnly ? .freshCache : source, notices: .none)
  }
}
