import MovieSwiftCore
import MoviesCatalog
import MoviesNews
import Platform

/// News and the calendar, as a home page or a server needs them.
extension Services {
  /// Fetches what is due, and files what is new as unread. Call it offline too: a release day that has come and a loan
  /// that is overdue are found here. It can take a minute the first time.
  @discardableResult
  package func checkForNews(progress: ProgressHandler) async throws -> NewsCheck {
    try await news.check(progress: progress)
  }

  /// Returns what the checks have found and the user has not read. It is quick, and uses no network. Whoever shows an
  /// item that `needsStreamingCredit` must show `About.streamingCredit` with it.
  package func unreadNews() throws -> [NewsItem] { try news.items() }

  package func markNewsRead(_ ids: [NewsItem.ID]) async throws { try await news.markRead(ids) }

  /// Returns the calendar as an .ics file, from what is known here. It uses no network and writes nothing.
  package func calendarFile() throws -> [UInt8] { ICalendar.bytes(of: try news.calendar(), at: clock.now()) }
}
