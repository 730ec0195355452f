import MovieSwiftCore
import Platform

/// One page of a server's listing, with whatever the server says of its place in the whole.
struct ListingPage<Item> {
  var items: [Item]
  /// What tells each item from the listing's others.
  var ids: [String]
  var start: Int?
  /// How many items the server says that this page has.
  var size: Int?
  var total: Int?
}

/// Gathers a listing from its pages, and refuses one that is not whole. A server may choose its own size of page.
struct Paging<Item> {
  enum Fault: String, Error {
    case short = "gave fewer items than it says it has"
    case repeated = "gave a page or an item twice"
    case changed = "changed while it was being read"
    case endless = "lists more than 500,000 items"
  }

  private static var mostItems: Int { 500_000 }

  private(set) var items: [Item] = []
  private(set) var isWhole: Bool = false
  private var ids: Set<String> = []
  private var total: Int?

  mutating func add(_ page: ListingPage<Item>) throws(Fault) {
    guard total.agrees(with: page.total) else { throw .changed }
    total = total ?? page.total
    guard page.size.agrees(with: page.items.count) else { throw .short }
    guard !page.items.isEmpty else {
      guard items.count >= total ?? 0 else { throw .short }
      isWhole = true
      return
    }
    // A server that says nothing of pages may have none, and give its whole listing to every request.
    if total == nil, page.start == nil, page.ids.count == ids.count, ids == Set(page.ids) {
      isWhole = true
      return
    }
    guard page.start ?? 0 <= items.count else { throw .short }
    ids.formUnion(page.ids)
    guard page.start.agrees(with: items.count), ids.count == items.count + page.items.count else { throw .repeated }
    items += page.items
    guard max(items.count, total ?? 0) <= Self.mostItems else { throw .endless }
    isWhole = items.count >= total ?? .max
  }
}

extension SourceConnection {
  /// Reads a listing to its end. `page` is given the position of the first item that is wanted.
  func listing<Item>(_ page: (_ start: Int) async throws -> ListingPage<Item>) async throws -> [Item] {
    var paging = Paging<Item>()
    while !paging.isWhole {
      let next = try await page(paging.items.count)
      do { try paging.add(next) } catch {
        throw Problem(
          .unavailable, "\(source.label) \(error.rawValue).", "Sync again once it has finished any scan of its library."
        )
      }
    }
    return paging.items
  }
}
