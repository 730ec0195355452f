/// When TMDB is asked and when the cache answers, and what the user is told of that.
package struct CachePolicy: Equatable, Sendable {
  package enum Source: Sendable {
    /// A fresh answer is used as it is. A stale one is asked for again, and stands in if TMDB is away.
    case freshCache
    /// Fail rather than use the cache.
    case tmdbOnly
    case cacheOnly
  }

  package enum Notices: Sendable {
    case all
    /// Not the age of an answer that is fresh.
    case troubles
    case none
  }

  /// What is known here, with nothing said of it.
  package static let cacheOnly: CachePolicy = CachePolicy(source: .cacheOnly, notices: .none)

  package var source: Source
  package var notices: Notices

  package init(source: Source = .freshCache, notices: Notices = .all) {
    self.source = source
    self.notices = notices
  }

  /// For a request that is only a means to an end.
  package var incidental: CachePolicy { CachePolicy(source: source, notices: notices == .all ? .troubles : notices) }

  package var silent: CachePolicy { CachePolicy(source: source, notices: .none) }

  /// For what a command can do without: the cache stands in even with --online, and nothing is said of it.
  package var dispensable: CachePolicy {
    CachePolicy(source: source == .tmdbOnly ? .freshCache : source, notices: .none)
  }
}
