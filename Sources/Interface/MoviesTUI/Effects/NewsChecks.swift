import MovieSwiftCore
import MoviesServices
import Platform

extension BrowserEffect {
  static let newsID: String = "news"
  private static let newsPause: Duration = .seconds(3_600)

  /// Checks for news again and again. A check that fails is no news, and the next one makes up for it.
  static var newsChecks: Self {
    Effect(id: newsID) { services, dispatch in
      while true {
        _ = try? await services.checkForNews { _, _, _ in }
        try dispatch(.collectionChanged)
        try await Task.sleep(for: newsPause)
      }
    }
  }
}
