import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

/// What is made for others must be the same whether or not the diary has private entries.
struct PrivateEntryTests {
  let box = Sandbox()

  init() async {
    await box.ok("list", "create", "Old", "--query", "year:..2000")
    await box.ok("list", "add", "Space", "Aliens")
    await box.ok("watch", "Alien", "--on", "2024-03-01", "--rating", "3", "--tag", "cinema", "--with", "Zora")
  }

  /// One is of a film that has a public entry, one of a film on a list, and one of a film that is nowhere else.
  func watchPrivately() async {
    for film in ["Alien", "Aliens", "Heat"] {
      await box.ok(
        "watch", film, "--on", "2024-05-01", "--rating", "5", "--like", "--note", "Secret", "--tag", "cinema",
        "--private")
    }
  }

  func siteText(_ flags: String) async -> String {
    await box.shell("rm -rf site")
    #expect(await box.run(["site", box.home + "/site"] + flags.components(separatedBy: " ")).code == 0)
    return await box.shell("find site -name '*.html' -o -name search.js | LC_ALL=C sort | xargs cat").out
  }

  func review(_ words: String...) async throws -> (page: String, remarks: String) {
    let output = await box.run(["stats", "--html", box.home + "/year.html", "--yes"] + words)
    #expect(output.code == 0)
    return (try box.read("year.html"), output.err)
  }

  @Test(arguments: [
    "--with ratings,diary,reviews,tags", "--diary --list Space --with ratings", "--list seen --list liked",
    "--list Old",
  ])
  func `private entries change nothing in a site for others`(flags: String) async {
    let before = await siteText(flags)
    await watchPrivately()
    #expect(await siteText(flags) == before)
    #expect(!before.contains("Zora"))
  }

  @Test func `a site of everything has company, and marks what is private`() async {
    await watchPrivately()
    let text = await siteText("--everything")
    #expect(text.contains("with Zora"))
    #expect(text.contains(">Private<"))
    #expect(!text.contains("content=\"Secret"))
  }

  @Test func `a rewatch does not give a private first watch away`() async throws {
    await box.ok("watch", "Heat", "--on", "2024-01-01", "--private")
    await box.ok("watch", "Heat", "--on", "2024-06-01")
    #expect(await !siteText("--diary").contains("a rewatch"))
    #expect(try await review().page.contains("<b>0</b> <small>rewatches"))
  }

  @Test(arguments: ["--query=", "--year=2024", "tag:cinema"])
  func `private entries change nothing in the page of statistics`(narrowing: String) async throws {
    let before = try await review(narrowing).page
    await watchPrivately()
    let after = try await review(narrowing)
    #expect(after.page == before)
    #expect(after.remarks.contains("leaves out 3 private entries and the names of your company"))
  }

  @Test func `a query can't show a private rating, or name company`() async throws {
    await watchPrivately()
    #expect(try await !review("rating:5").page.contains("Alien"))
    #expect(try await !review("with:Zora").page.contains("Zora"))
  }

  @Test func `a smart list about friends is empty even in a site of everything`() async throws {
    await box.ok("list", "create", "Theirs", "--query", "seen-by:none")
    await box.ok("site", box.home + "/site", "--everything")
    #expect(try box.read("site/list-theirs.html").contains(">0 films<"))
  }

  @Test func `a query about friends is refused for a page`() async {
    #expect(await box.run("stats", "seen-by:none", "--html", box.home + "/year.html").code == 2)
    #expect(!Files.exists(box.home + "/year.html"))
  }

  @Test func `the user's own statistics count private entries, and name company`() async {
    await watchPrivately()
    let rows = await box.ok("stats").rows
    #expect(rows.filter { $0[0] == "company" } == [["company", "Zora", "1", "3.0"]])
    #expect(rows.suffix(3).map { $0[1] + " " + $0[2] } == ["first_watches 3", "new_films 0", "discoveries 3"])
  }
}
