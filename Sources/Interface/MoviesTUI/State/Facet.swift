import MovieSwiftCore
import MoviesCompare
import MoviesViews
import Platform

/// A way to narrow a page that is chosen from a few, where a filter is typed.
enum Facet: Equatable, Sendable {
  /// A person's films in one of their roles.
  case role(String)
  /// The statistics of one year.
  case year(Int)
  /// A pick that suits this kept friend too.
  case friend(String)
  /// One part of a comparison with a friend.
  case section(TasteComparison.Section)

  var role: String? { if case .role(let role) = self { role } else { nil } }
  var year: Int? { if case .year(let year) = self { year } else { nil } }
  var friend: String? { if case .friend(let name) = self { name } else { nil } }
  var section: TasteComparison.Section? { if case .section(let section) = self { section } else { nil } }

  /// The facet's name in a picker.
  var label: String {
    switch self {
    case .role(let role): role
    case .year(let year): String(year)
    case .friend(let name): name
    case .section(let section): section.title
    }
  }

  /// The facet as it is said beside the page's title.
  var phrase: String {
    switch self {
    case .role: "as " + label
    case .year: "in " + label
    case .friend: "with " + label
    case .section: label.lowercased()
    }
  }
}

extension BrowserState {
  /// Offers the page's facets, under a first choice that stands for none of them.
  mutating func pickFacet(titled title: String, orNone noneLabel: String) {
    let facets = page.content.value?.facets ?? []
    let choices = [Picker.Choice.noFacet(label: noneLabel)] + facets.map(Picker.Choice.facet)
    let cursor = facets.firstIndex { facet in facet == page.facet }.map { index in index + 1 } ?? 0
    overlay = .picker(Picker(title: title, all: choices, cursor: cursor))
  }

  mutating func setFacet(_ facet: Facet?) {
    // The film that was picked for other company must not stay on show while the new one is worked out.
    if page.source == .pick, facet != page.facet { page.content = Loadable() }
    page.facet = facet
    page.offset = 0
  }
}
