import MovieSwiftCore
import Platform

/// The site's pages and file names. A file name takes only plain letters and digits from the user's or TMDB's text.
struct SiteMap: Sendable {
  struct Tab: Sendable {
    let name: String
    let page: String
  }

  static let home: String = "index"
  static let lists: String = "lists"
  static let shelf: String = "shelf"
  static let films: String = "films"
  static let logo: String = "tmdb-logo.svg"

  /// The name of each list's first page.
  let listPages: [String]
  /// The diary's years, newest first. Nil stands for the viewings with no date.
  let diaryYears: [Int?]
  let tabs: [Tab]
  /// Whether the site has only one list to show, which then is the home page.
  let isOneList: Bool

  init(_ content: SiteContent) {
    diaryYears = content.diary.map(\.viewing.date?.year).uniqued()
    let hasShelf = content.films.contains { !$0.copies.isEmpty }
    isOneList = content.lists.count == 1 && diaryYears.isEmpty && !hasShelf
    listPages = isOneList ? [Self.home] : Self.pages(forListsNamed: content.lists.map(\.name))
    let wishlist = content.lists.firstIndex { $0.id == .builtIn(.wishlist) && !$0.entries.isEmpty }
    let hasOtherLists = content.lists.contains { $0.id != .builtIn(.wishlist) }
    let sections: KeyValuePairs<String, String?> = [
      "Diary": diaryYears.first.map(Self.diary), "Lists": hasOtherLists ? Self.lists : nil,
      "Wishlist": wishlist.map { [listPages] in listPages[$0] }, "Shelf": hasShelf ? Self.shelf : nil,
      "Films": Self.films,
      "Years": content.years.first?.year.map(Self.year),
    ]
    tabs =
      isOneList
      ? [Tab(name: content.lists[0].name, page: Self.home)]
      : [Tab(name: "Home", page: Self.home)]
        + sections.compactMap { name, page in page.map { Tab(name: name, page: $0) } }
  }

  /// Whether the page shows films that a filter could narrow.
  func isWall(_ page: String) -> Bool {
    [Self.home, Self.shelf, Self.films].contains(page) || listPages.contains(page)
  }

  static func diary(_ year: Int?) -> String { "diary-" + (year.map(String.init) ?? "undated") }

  static func year(_ year: Int) -> String { "year-\(year)" }

  /// The file of a page, or of a later part of a long one.
  static func file(_ page: String, part: Int = 1) -> String { page + (part > 1 ? ".\(part)" : "") + ".html" }

  static func name(of film: MovieID) -> String { film.tmdbID.map(String.init) ?? "local-\(-film.number)" }

  static func file(of film: MovieID) -> String { "film/\(name(of: film)).html" }

  /// Returns the poster's file in the site, or nil if a web host would not serve that name as a picture.
  static func file(ofPoster path: String) -> String? {
    let file = "posters" + path
    let isPicture = [".jpg", ".jpeg", ".png"].contains(where: path.hasSuffix)
    return isPicture && path.hasPrefix("/") && SiteFolder.isPlain(file) ? file : nil
  }

  static func pages(forListsNamed names: [String]) -> [String] {
    var taken: Set<String> = []
    return names.map { name in
      let words = Folding.words(name).filter { word in word.allSatisfy(\.isASCII) }
      let page = String((["list"] + words).joined(separator: "-").prefix(48))
      var number = 1
      while !taken.insert(number == 1 ? page : "\(page)-\(number)").inserted { number += 1 }
      return number == 1 ? page : "\(page)-\(number)"
    }
  }
}
