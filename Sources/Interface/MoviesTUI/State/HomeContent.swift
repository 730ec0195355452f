import MovieSwiftCore
import MoviesCollection
import MoviesNews
import MoviesServices

/// What the Home page shows, as the rows that the cursor moves through.
struct HomeContent: Equatable, Sendable {
  enum Section: String {
    case news = "News"
    case toRate = "To rate"
    case tonight = "Pick for tonight"
    case goals = "Goals"
    case lately = "Lately"
  }

  enum Row: Equatable, Sendable {
    case news(NewsItem)
    case toRate(DiaryEntry)
    case tonight(FilmRow)
    case goal(GoalProgress)
    case lately(DiaryEntry)

    var section: Section {
      switch self {
      case .news: .news
      case .toRate: .toRate
      case .tonight: .tonight
      case .goal: .goals
      case .lately: .lately
      }
    }

    var film: FilmRow? {
      switch self {
      case .news(let item): item.film
      case .toRate(let entry), .lately(let entry): entry.film
      case .tonight(let film): film
      case .goal: nil
      }
    }

    var viewing: Viewing? {
      switch self {
      case .toRate(let entry), .lately(let entry): entry.viewing
      case .news, .tonight, .goal: nil
      }
    }

    var goal: GoalProgress? { if case .goal(let progress) = self { progress } else { nil } }

    /// Whether both rows stand for the same thing, even if it has changed since. There is only ever one pick.
    func isSame(as other: Row) -> Bool {
      switch (self, other) {
      case (.news(let item), .news(let other)): item.id == other.id
      case (.toRate(let entry), .toRate(let other)), (.lately(let entry), .lately(let other)):
        entry.viewing.id == other.viewing.id
      case (.tonight, .tonight): true
      case (.goal(let progress), .goal(let other)): progress.goal.name == other.goal.name
      default: false
      }
    }
  }

  /// The most rows of news, of viewings to rate and of the diary, so that no section crowds the others out.
  static let mostRows: Int = 6

  let rows: [Row]
  /// The news that has rows. Only this is marked read, so that none goes unseen.
  let news: [NewsItem]
  /// How much unread news waits behind that.
  let moreNews: Int
  let isLibraryEmpty: Bool

  init(_ home: Home, isLibraryEmpty: Bool) {
    self.isLibraryEmpty = isLibraryEmpty
    news = Array(home.news.prefix(Self.mostRows))
    moreNews = home.news.count - news.count
    var rows = news.map(Row.news) + home.toRate.map(Row.toRate)
    if let film = home.tonight { rows.append(.tonight(film)) }
    self.rows = rows + home.goals.map(Row.goal) + home.lately.map(Row.lately)
  }
}
