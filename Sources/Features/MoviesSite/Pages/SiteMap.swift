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
  static let directors: String = "directors"
  static let tags: String = "tags"
  static let logo: String = "tmdb-logo.svg"

  private static let longestName: Int = 48
  /// Windows can't have a file of one of these names, whatever its extension.
  private static let reservedNames: Set<String> = Set(
    ["con", "prn", "aux", "nul"] + (0...9).flatMap { ["com\($0)", "lpt\($0)"] })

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
    let indexes: KeyValuePairs<String, String?> = [
      "Directors": content.films.contains { !$0.row.directors.isEmpty } ? Self.directors : nil,
      "Tags": content.films.contains { film in film.viewings.contains { !$0.tags.isEmpty } } ? Self.tags : nil,
    ]
    let home = Tab(name: isOneList ? content.lists[0].name : "Home", page: Self.home)
    tabs = [home] + (isOneList ? [] : Self.tabs(sections)) + Self.tabs(indexes)
  }

  private static func tabs(_ pages: KeyValuePairs<String, String?>) -> [Tab] {
    pages.compactMap { name, page in page.map { Tab(name: name, page: $0) } }
  }

  /// Whether the page shows films that a filter could narrow.
  func isWall(_ page: String) -> Bool {
    [Self.home, Self.shelf, Self.films].contains(page) || listPages.contains(page)
  }

  static func diary(_ year: Int?) -> String { "diary-" + (year.map(String.init) ?? "undated") }

  static func year(_ year: Int) -> String { "year-\(year)" }

  /// The file of a page, or of a later part of a long one.
  static func file(_ page: String, part: Int = 1) -> String { page + (part > 1 ? ".\(part)" : "") + ".html" }

  /// The relative path from a page to the site's top folder.
  static func root(of page: String) -> String { page.utf8.contains(UInt8(ascii: "/")) ? "../" : "" }

  /// Returns the page of a director or a tag. It depends on no other name, so a link to it lasts as the site grows.
  static func page(forName name: String) -> String {
    let spelled = Folding.words(name).joined(separator: "-")
    let isPlain = spelled.utf8.allSatisfy { $0 < 0x80 } && (1...longestName).contains(spelled.utf8.count)
    if isPlain, !reservedNames.contains(spelled) { return spelled }
    return "name_" + String(Array(Folding.key(name).utf8).stableHash, radix: 16)
  }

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
      let page = String((["list"] + words).joined(separator: "-").prefix(longestName))
      var number = 1
      while !taken.insert(number == 1 ? page : "\(page)-\(number)").inserted { number += 1 }
      return number == 1 ? page : "\(page)-\(number)"
    }
  }
}
