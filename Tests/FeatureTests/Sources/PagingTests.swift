import Testing

@testable import MoviesSources
@testable import TestSupport

struct PagingTests {
  private func page(_ items: [Int], start: Int? = nil, size: Int? = nil, total: Int? = nil) -> ListingPage<Int> {
    ListingPage(items: items, ids: items.map(String.init), start: start, size: size, total: total)
  }

  private func gathering(_ pages: ListingPage<Int>...) throws -> Paging<Int> {
    var paging = Paging<Int>()
    for page in pages { try paging.add(page) }
    return paging
  }

  @Test func `a listing ends at its total, with no request past it`() throws {
    #expect(try gathering(page([1, 2], total: 3), page([3], total: 3)).isWhole)
  }

  @Test func `with no total, a short page is not the end`() throws {
    #expect(try !gathering(page([1, 2], start: 0), page([3], start: 2)).isWhole)
  }

  @Test func `a server that has no pages gives its listing once`() throws {
    let paging = try gathering(page([1, 2]), page([1, 2]))
    #expect(paging.isWhole)
    #expect(paging.items == [1, 2])
  }

  @Test func `a listing that stops before its total is refused`() {
    #expect(throws: Paging<Int>.Fault.short) { try gathering(page([1, 2], total: 3), page([], total: 3)) }
  }

  @Test func `a page with fewer items than it says is refused`() {
    #expect(throws: Paging<Int>.Fault.short) { try gathering(page([1], size: 2)) }
  }

  @Test func `a repeated page is refused`() {
    #expect(throws: Paging<Int>.Fault.repeated) { try gathering(page([1, 2], total: 4), page([1, 2], total: 4)) }
  }

  @Test func `a total that changes between pages is refused`() {
    #expect(throws: Paging<Int>.Fault.changed) { try gathering(page([1, 2], total: 4), page([4], total: 3)) }
  }

  @Test func `pages of any sizes give each item once, in order`() throws {
    var random = Seeded(1)
    for _ in 0..<200 * effort {
      let all = Array(0..<random.number(0...30))
      let total: Int? = random.chance(2) ? all.count : nil
      var paging = Paging<Int>()
      while !paging.isWhole {
        let start = paging.items.count
        try paging.add(page(Array(all.dropFirst(start).prefix(random.number(1...7))), start: start, total: total))
      }
      #expect(paging.items == all)
    }
  }
}
