import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct PreferTheirsTests {
  let box = Sandbox()

  /// A Letterboxd export made on that day of January, with a few rows that show whose it is.
  @discardableResult
  func importing(day: Int, _ row: String, _ flags: String..., into other: Sandbox? = nil) async -> [String: Any] {
    let box = other ?? box
    let folder = "letterboxd-me-2026-01-0\(day)-12-00-utc"
    let header = "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date"
    let steady = (1...5).map { "2020-01-0\($0),Other \($0),2000,https://boxd.it/o\($0),3,,,,2020-01-0\($0)" }
    let reviews = ([header] + steady + [row]).map { $0.components(separatedBy: ",") }
    let diary = reviews.map { cells in cells.prefix(6) + cells.dropFirst(7) }
    box.write("\(folder)/reviews.csv", reviews.map { $0.joined(separator: ",") }.joined(separator: "\n"))
    box.write("\(folder)/diary.csv", diary.map { $0.joined(separator: ",") }.joined(separator: "\n"))
    let output = await box.run(["import", "\(box.home)/\(folder)", "--json"] + flags)
    #expect(output.code == 0, "\(output.err)")
    return output.object
  }

  func row(_ stars: Int, _ review: String) -> String {
    "2019-05-05,Alien,1979,https://boxd.it/a,\(stars),,\(review),,2019-05-05"
  }

  func viewings(in other: Sandbox? = nil) throws -> [Viewing] {
    try (other ?? box).state().records[alien.id]?.viewings ?? []
  }

  func editViewing(_ flags: String...) async throws {
    let id = try #require(try viewings().first?.id)
    #expect(await box.run(["diary", "edit", String(id)] + flags).code == 0)
  }

  @Test(arguments: [false, true])
  func `the export's rating wins, at once or after the conflict was reported`(wasReported: Bool) async throws {
    await box.ok("rate", "Alien", "2")
    let files: KeyValuePairs = [
      "ratings.csv": "Date,Name,Year,Letterboxd URI,Rating\n2020-01-01,Alien,1979,https://boxd.it/a,4"
    ]
    if wasReported { #expect(await box.importing(files).conflicts.count == 1) }
    #expect(await box.importing(files, "--prefer", "theirs").conflicts == [])
    #expect(try box.state().records[alien.id]?.rating?.stars == 4)
    #expect(await box.importing(files, "--prefer", "theirs")["changed"] as? Bool == false)
  }

  @Test func `replaced text is reported whole, and one undo brings it back`() async throws {
    let mine = "My own words, which run to well over forty letters"
    await importing(day: 1, row(3, "First"))
    try await editViewing("--note", mine, "--rating", "1")
    #expect(await importing(day: 2, row(3, "Second")).conflicts.count == 1)
    #expect(await importing(day: 2, row(3, "Second"), "--prefer", "theirs").warnings.contains(mine))
    #expect(try viewings().map(\.note) == ["Second"])
    #expect(try viewings().map(\.rating?.stars) == [1], "an edit that was in no conflict stays")
    await box.ok("undo")
    #expect(try viewings().map(\.note) == [mine])
  }

  @Test func `a conflict that the export has given up is not settled later`() async throws {
    await importing(day: 1, row(3, ""))
    try await editViewing("--rating", "1")
    await importing(day: 2, row(4, ""))
    await importing(day: 3, row(1, ""))
    try await editViewing("--rating", "5")
    await importing(day: 3, row(1, ""), "--prefer", "theirs")
    #expect(try viewings().map(\.rating?.stars) == [5])
  }

  @Test func `an older export does not settle a newer one's conflict`() async throws {
    await importing(day: 1, row(3, ""))
    try await editViewing("--rating", "1")
    await importing(day: 2, row(4, ""))
    await importing(day: 1, row(3, ""), "--prefer", "theirs")
    #expect(try viewings().map(\.rating?.stars) == [1])
  }

  @Test func `a viewing that left the export goes, though it was edited`() async throws {
    await importing(day: 1, row(3, "First"))
    try await editViewing("--note", "Mine")
    #expect(await importing(day: 2, "").conflicts.count == 1)
    #expect(await importing(day: 2, "", "--prefer", "theirs").warnings.contains("“Mine”"))
    #expect(try viewings() == [])
  }

  @Test func `a removed viewing that changed in the export comes back`() async throws {
    await importing(day: 1, row(3, "First"))
    await box.ok("diary", "remove", String(try #require(try viewings().first?.id)))
    await importing(day: 2, row(3, "Second"), "--prefer", "theirs")
    #expect(try viewings().map(\.note) == ["Second"])
  }

  @Test func `a conflict can be settled on another machine`() async throws {
    let other = Sandbox()
    await other.ok("watch", "Heat")
    await box.join()
    await other.join("--yes")
    await importing(day: 1, row(3, ""))
    try await editViewing("--rating", "1")
    await importing(day: 2, row(4, ""))
    try await settle(box, other)
    await importing(day: 2, row(4, ""), "--prefer", "theirs", into: other)
    #expect(try viewings(in: other).map(\.rating?.stars) == [4])
  }
}
