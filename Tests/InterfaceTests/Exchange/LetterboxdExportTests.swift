import Foundation
import Testing

@testable import MovieSwiftCore

struct LetterboxdExportTests {
  let box = Sandbox()

  init() async {
    await box.ok("watch", "Heat", "--on", "2014", "--note", "From some time that year", "--tag", "cinema")
    await box.ok("rate", "Alien", "4")
    await box.ok("note", "Alien", "Only for me")
    await box.ok("list", "add", "Space", "Alien", "Aliens")
    await box.ok("note", "Aliens", "The loud one", "--list", "Space")
  }

  @discardableResult
  func export(_ flags: String...) async -> Sandbox.Output {
    await box.run(["export", "--format", "letterboxd", "-o", box.home + "/lb"] + flags)
  }

  @Test func `a review with no full date goes as an undated review`() async throws {
    await export()
    #expect(try box.read("lb/diary.csv").contains(",,false,,From some time that year"))
  }

  @Test func `a list's notes go in its file`() async throws {
    await export()
    #expect(try box.read("lb/list-space.csv").contains(/Directors,Review\s+348,.*,\s+679,.*,The loud one/))
  }

  @Test func `a private note goes only if asked`() async throws {
    #expect(await export().err.contains("1 private note"))
    #expect(try !box.read("lb/watched.csv").contains("Only for me"))
    await export("--notes")
    #expect(try box.read("lb/watched.csv").contains(",4,Only for me"))
  }

  @Test func `an undated review from Letterboxd goes back, without what the user added to it`() async throws {
    let header = "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date\n"
    await box.ok(
      "import", box.write("reviews.csv", header + "2020-01-01,Alien,1979,https://boxd.it/aaa,,,Said in public,,\n"))
    await export()
    #expect(try box.read("lb/watched.csv").contains(",4,Said in public"))
    #expect(try !box.read("lb/watched.csv").contains("Only for me"))
  }

  @Test func `importing the export changes nothing, even after its texts were rewritten`() async throws {
    await export("--notes")
    let exported = try box.state()
    await box.ok("import", box.home + "/lb")
    #expect(try box.state().records == exported.records)
    #expect(try box.state().customLists == exported.customLists)

    await box.ok("diary", "edit", "last", "--note", "Rewritten")
    await box.ok("note", "Aliens", "Rewritten", "--list", "Space")
    await export("--notes", "--list", "wishlist")
    let edited = try box.state()
    await box.ok("import", box.home + "/lb")
    #expect(try box.state().records == edited.records)
    #expect(try box.state().customLists == edited.customLists)
  }

  @Test func `another library reads the reviews and the list's notes from it`() async throws {
    await export()
    let other = Sandbox()
    await other.ok("import", box.home + "/lb")
    let state = try other.state()
    #expect(state.records[.tmdb(949)]?.viewings.map(\.note) == ["From some time that year"])
    #expect(state.customLists.values.first?.contents.entries.map(\.note) == [nil, "The loud one"])
    #expect(state.records[.tmdb(679)]?.note == nil)
  }
}
