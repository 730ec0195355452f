import Testing

@testable import AccountSync
@testable import MovieSwiftCore
@testable import TestSupport

struct AccountDecodingTests {
  func page(_ fixture: String) throws -> Account.Page { try TMDBFixture.decode(fixture, as: Account.Page.self) }

  @Test func `an account is known by its id and its username`() throws {
    let identity = try TMDBFixture.decode("account", as: Account.Identity.self)
    #expect(identity.id == 7001)
    #expect(identity.username == "quince")
  }

  @Test func `a row with no id drops out, and one with no title is kept without its film`() throws {
    let rows = try page("account-watchlist").rows
    #expect(rows.map(\.id) == [101, 112, 110])
    #expect(rows.map(\.movie?.title) == ["The Salt Orchard", nil, "Late Ferry"])
  }

  @Test func `the totals are TMDB's own, so that missing rows can be noticed`() throws {
    let watchlist = try page("account-watchlist")
    #expect(watchlist.pages == 2)
    #expect(watchlist.total == 25)
  }

  @Test func `a rating may be a half, a whole number or null`() throws {
    #expect(try page("account-ratings").rows.map(\.rating) == [7.5, 10, nil])
  }

  @Test func `a list's id may be a number or a string of digits`() throws {
    #expect(try page("account-lists").rows.map(\.id) == [8001, 8002, 8003])
  }

  @Test func `a list is found by its name in any case`() throws {
    let named = try page("account-lists").rows.filter { list in list.isNamed("rainy DAYS") }
    #expect(named.map(\.id) == [8001])
  }

  @Test func `a list's own page has items and a count in place of paging`() throws {
    let list = try page("account-list")
    #expect(list.rows.count == 3)
    #expect(list.pages == 1)
    #expect(list.total == 3)
  }

  @Test func `a series on a list is no film, even with a film's id or a title`() throws {
    let rows = try page("account-list").rows
    #expect(rows.map(\.isSeries) == [false, true, true])
    #expect(rows.map(\.movie?.id) == [101, nil, nil])
  }

  @Test func `a refusal is never taken for an account or an empty page`() {
    #expect(throws: DecodingError.self) { try TMDBFixture.decode("status-refusal", as: Account.Identity.self) }
    #expect(throws: DecodingError.self) { try page("status-refusal") }
  }
}
