import MovieSwiftCore
import Platform

/// What a site in a folder was allowed to show. Its manifest keeps this, so that a later run can't show more unasked.
struct SiteScope: Codable, Equatable, Sendable {
  var isEverything: Bool = false
  /// The lists are nil for a site whose manifest does not name them.
  var lists: [ListID]?
  var extras: [SiteVisibility.Extra] = []
  /// This is nil in a manifest from a release that could not share the whole diary beside lists.
  var hasWholeDiary: Bool?
}

extension SiteScope {
  init(_ visibility: SiteVisibility) {
    switch visibility {
    case .yourself: self.init(isEverything: true)
    case .others(let lists, _, let hasWholeDiary):
      self.init(
        lists: lists.map(\.id), extras: SiteVisibility.Extra.allCases.filter(visibility.sees),
        hasWholeDiary: hasWholeDiary)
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
      .tags: ["href=\"../tag/"],
    ]
    extras = SiteVisibility.Extra.allCases.filter { extra in
      signs[extra, default: []].contains { sign in pages.contains { $0.firstRange(of: sign.utf8) != nil } }
    }
  }

  /// Whether the extras are about some films only.
  private var isNarrowed: Bool { lists?.isEmpty == false || hasWholeDiary == true }

  /// Returns, in words, what `visibility` shows that this scope did not.
  func additions(of visibility: SiteVisibility) -> [String] {
    guard !isEverything else { return [] }
    guard case .others(let newLists, _, let wantsWholeDiary) = visibility else {
      return ["your whole collection, with your private entries, reviews, notes, tags, company and loans"]
    }
    let addedLists = newLists.filter { list in lists?.contains(list.id) == false }.map(\.label)
    let wanted = SiteScope(visibility)
    let hadWholeDiary = hasWholeDiary == true || lists?.isEmpty == true && extras.contains(.diary)
    let addedDiary = wantsWholeDiary && !hadWholeDiary ? "your whole diary" : nil
    let coversMoreFilms = isNarrowed && !wanted.isNarrowed
    let newExtras = wanted.extras.filter { $0 != .diary || !wantsWholeDiary }
    let addedExtras = newExtras.filter { coversMoreFilms || !extras.contains($0) }.map(\.rawValue)
    let extraWords = addedExtras.nonEmpty.map { "your \($0.listed())" + (coversMoreFilms ? " for every film" : "") }
    return addedLists + [addedDiary, extraWords].compactMap { $0 }
  }
}
