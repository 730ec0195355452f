import MovieSwiftCore
import MoviesCollection
import MoviesNews
import Platform

/// What the home page shows, in the terminal and in the web app alike.
package struct Home: Equatable, Sendable {
  package let news: [NewsItem]
  /// The viewings that a source brought, and that still wait for their stars.
  package let toRate: [DiaryEntry]
  /// A film from the wishlist. It stays the same all day, unless the wishlist changes.
  package let tonight: FilmRow?
  /// The goals that have not ended.
  package let goals: [GoalProgress]
  /// The latest viewings, newest first.
  package let lately: [DiaryEntry]
}

extension Services {
  /// It uses no network, and changes nothing.
  package func home(latest count: Int) throws -> Home {
    let today = clock.today
    var seeded = self
    seeded.random = { Double(today.description.utf8.reversed().stableHash % 1_000_003) / 1_000_003 }
    return try library.read {
      Home(
        news: try unreadNews(), toRate: try viewingsToRate(limit: count),
        tonight: try seeded.suggestions.pick(.everything, count: 1).films.first,
        goals: try goals.all().filter { $0.goal.to >= today }, lately: try finder.diary(limit: count))
    }
  }
}
