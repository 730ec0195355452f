import MovieSwiftCore
import Platform

/// Films by their directors, or viewings by their tags. Spellings that a query takes for one name share a page.
struct NameIndex<Item: Sendable>: Sendable {
  struct Entry: Sendable {
    let name: String
    var items: [Item] = []
    /// The page's name within the site. It is nil for a name that has no page.
    var page: String?
  }

  /// With more names than this, one that has a single item gets no page. Those pages would be half of a large site.
  static var mostPages: Int { 1_000 }

  /// The names, those with the most items first.
  let entries: [Entry]
  private let pageBySpelling: [String: String]

  /// The pages are in `folder`.
  init(_ items: [Item], in folder: String, names: (Item) -> [String]) {
    var entries: [Entry] = []
    var indexByKey: [String: Int] = [:]
    var indexBySpelling: [String: Int] = [:]
    func index(of name: String) -> Int {
      if let known = indexBySpelling[name] { return known }
      let key = Folding.key(name)
      let index = indexByKey[key] ?? entries.count
      if index == entries.count { entries.append(Entry(name: name)) }
      (indexByKey[key], indexBySpelling[name]) = (index, index)
      return index
    }
    for item in items {
      for index in names(item).map(index).uniqued() { entries[index].items.append(item) }
    }
    for index in entries.indices where entries.count <= Self.mostPages || entries[index].items.count > 1 {
      entries[index].page = folder + "/" + SiteMap.page(forName: entries[index].name)
    }
    pageBySpelling = indexBySpelling.compactMapValues { entries[$0].page }
    self.entries = indexByKey.sorted(on: \.key).map { entries[$0.value] }.sorted(on: { -$0.items.count })
  }

  /// Returns `text` as a link to the name's page, or as it is if the name has none.
  func link(to name: String, text: String, root: String) -> HTML {
    pageBySpelling[name].map { Template.link(["address": root + SiteMap.file($0), "body": text]) } ?? text.html
  }
}
