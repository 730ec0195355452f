import MovieSwiftCore
import Platform

/// What a site in a folder was allowed to show. Its manifest keeps this, so that a later run can't show more unasked.
struct SiteScope: Codable, Equatable, Sendable {
  var isEverything: Bool = false
  /// The lists are nil for a site whose manifest does not name them.
  var lists: [ListID]?
  var extras: [SiteVisibility.Extra] = []
}

extension SiteScope {
  init(_ visibility: SiteVisibility) {
    switch visibility {
    case .yourself: self.init(isEverything: true)
    case .others(let lists, _):
      self.init(lists: lists.map(\.id), extras: SiteVisibility.Extra.allCases.filter(visibility.sees))
    }
  }

  /// Works out the scope of a site whose manifest has none, from the pages that it holds.
  init(ofPages paths: [String], reading read: (String) -> [UInt8]?) {
    // Only a site of everything has years in review.
    self.init(isEverything: paths.contains { $0.hasPrefix("year-") })
    guard !isEverything else { return }
    let pages = paths.filter { $0.hasPrefix("film/") }.compactMap(read)
    let signs: [SiteVisibility.Extra: [String]] = [
      .ratings: ["class=\"stars\"", "class=\"heart\""], .diary: ["<h2>Viewings<"],
      .reviews: ["<h2>Reviews<", "<h2>Viewings<"], .notes: ["<h2>Note<"], .copies: ["<h2>Copies<"],
    ]
    extras = SiteVisibility.Extra.allCases.filter { extra in
      signs[extra, default: []].contains { sign in pages.contains { $0.firstRange(of: sign.utf8) != nil } }
    }
  }

  /// Returns, in words, what `visibility` shows that this scope did not.
  func additions(of visibility: SiteVisibility) -> [String] {
    guard !isEverything else { return [] }
    guard case .others(let newLists, _) = visibility else {
      return ["your whole collection, with your private reviews, notes, tags and loans"]
    }
    let addedLists = newLists.filter { list in lists?.contains(list.id) == false }.map(\.label)
    // With no list, the extras are about every film.
    let coversMoreFilms = newLists.isEmpty && lists?.isEmpty == false
    let addedExtras = SiteScope(visibility).extras.filter { coversMoreFilms || !extras.contains($0) }.map(\.rawValue)
    let extraWords = addedExtras.nonEmpty.map { "your \($0.listed())" + (coversMoreFilms ? " for every film" : "") }
    return addedLists + [extraWords].compactMap { $0 }
  }
}
