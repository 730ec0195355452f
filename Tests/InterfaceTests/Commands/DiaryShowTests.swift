import Foundation
import MoviesViews
import TerminalKit
import Testing

@testable import TestSupport

struct DiaryShowTests {
  let box = Sandbox()

  init() async {
    await box.ok(
      "watch", "Heat", "--on", "2020-01-05", "--note", "He *dies*", "--spoiler", "--with", "Sam", "--private")
    await box.ok("watch", "Heat", "--on", "2021-02-06")
  }

  func page(_ arguments: String...) async -> String { await box.run(arguments, columns: 100).out }

  @Test(arguments: ["Heat (1995)", "2020-01-05", "with Sam", "private", "He *dies*"])
  func `an entry is read whole`(part: String) async {
    #expect(await page("diary", "show", "1").contains(part))
  }

  @Test func `a film stands for its newest viewing, and the others are named`() async {
    let output = await box.ok("diary", "show", "Heat", "--json")
    #expect(output.object["date"] as? String == "2021-02-06")
    #expect(output.err.contains("1 (2020-01-05)"))
  }

  @Test(arguments: [["diary"], ["show", "Heat"]])
  func `a spoiler is folded until it is asked for`(command: [String]) async {
    #expect(await !box.run(command, columns: 100).out.contains("dies"))
    #expect(await box.run(command + ["--spoilers"], columns: 100).out.contains("dies"))
  }

  @Test func `a pipe has the review, and then the company and the marks`() async {
    #expect(await box.ok("diary").rows[1].dropFirst(8) == ["He *dies*", "Sam", "spoiler", "private"])
  }

  @Test func `a script that names a film with two viewings is told their ids`() async {
    let output = await box.run("diary", "remove", "Heat")
    #expect(output.code == 5)
    #expect(output.err.contains("2 (2021-02-06) or 1 (2020-01-05)"))
  }

  @Test func `a terminal asks which viewing`() async {
    await box.run(["diary", "remove", "Heat"], columns: 100, answers: ["2"])
    #expect(await box.ok("diary").rows.map { $0[3] } == ["2021-02-06"])
  }

  @Test func `a film whose title is a number is reached, but never removed in place of an entry`() async {
    await box.ok("watch", "77 (2010)", "--local")
    #expect(await box.ok("diary", "show", "77").titles == ["77"])
    #expect(await box.run("diary", "remove", "77").code == 3)
    await box.ok("diary", "remove", "77 (2010)")
    #expect(await box.ok("diary").titles == ["Heat", "Heat"])
  }

  @Test func `quotations and lists hang, and a link shows its address`() {
    let lines = reviewLines("> one two three four\n- [a](https://a.org) five\n- b", width: 18)
    #expect(lines.map(\.text) == ["│ one two three", "│ four", "• a", "  (https://a.org)", "  five", "• b"])
  }

  @Test(arguments: 2...30)
  func `a review fits any width`(width: Int) {
    let lines = reviewLines("> > 1. 千と千尋 **a long bold run**\n> > 2. https://a.org/a/long/address", width: width)
    #expect(lines.allSatisfy { $0.width <= width })
  }
}
