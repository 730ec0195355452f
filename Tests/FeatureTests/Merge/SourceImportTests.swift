import Testing

@testable import MovieSwiftCore
@testable import MoviesImport
@testable import MoviesMerge
@testable import MoviesReaders

struct SourceImportTests {
  let three = ratings("2021-01-01,Alien,1979,https://boxd.it/a,3")
  let five = ratings("2022-01-01,Alien,1979,https://boxd.it/a,5")

  func standing(of reading: Reading, after earlier: Reading...) throws -> SourcePermissions.Standing? {
    var state = try earlier.reduce(MoviesState()) { state, file in try state.after(state.plan(importing: file)) }
    let batch = ImportBatch(reading, lists: reading.lists, after: &state) { _, _ in }
    return batch.sourceImports.first?.permissions.standing
  }

  @Test func `an export that was made later is newer, and may remove`() throws {
    #expect(try standing(of: Reading(five, day: 2), after: Reading(three, day: 1)) == .newer(.allowed))
  }

  @Test func `an export that was made earlier is older`() throws {
    #expect(try standing(of: Reading(three, day: 1), after: Reading(five, day: 2)) == .older)
  }

  @Test func `the same export again is a repeat`() throws {
    #expect(try standing(of: Reading(three), after: Reading(three)) == .repeated(isOlder: false))
  }

  @Test func `an export that comes again after a newer one is an older repeat`() throws {
    let first = try Reading(three, day: 1)
    #expect(try standing(of: first, after: first, Reading(five, day: 2)) == .repeated(isOlder: true))
  }

  @Test func `a later export that lacks most of the earlier one is suspect`() throws {
    let more = (1...9).map { "2019-01-0\($0),More \($0),2000,https://boxd.it/m\($0),3" }
    let whole = ratings(more.joined(separator: "\n"))
    #expect(try standing(of: Reading(ratings(), day: 2), after: Reading(whole, day: 1)) == .newer(.suspect))
  }

  @Test func `a table that gained a row is edited`() throws {
    let row = "Alien,1979,2020-01-02,4,"
    let longer = try Reading(table(row, "Aliens,1986,2020-01-03,3,"))
    #expect(try standing(of: longer, after: Reading(table(row))) == .edited)
  }

  @Test func `a table with the same name and other films may only add`() throws {
    let other = try Reading(table("Aliens,1986,2020-01-03,3,"))
    #expect(try standing(of: other, after: Reading(table("Alien,1979,2020-01-02,4,"))) == .older)
  }
}
