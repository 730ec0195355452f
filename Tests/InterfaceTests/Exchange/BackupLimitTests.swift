import Foundation
import Testing

@testable import MovieSwiftCore
@testable import MoviesExchange
@testable import TestSupport

struct BackupLimitTests {
  let box = Sandbox(token: nil)

  @Test func `a backup over the limit is refused by its size`() async {
    await box.shell("truncate -s \((250 << 20) + 1) large.json")
    let output = await box.run("restore", box.home + "/large.json")
    #expect(output.code == 1)
    #expect(output.err.contains("past the limit of 250 MB"))
  }

  @Test func `objects are counted across pieces, and not inside text`() {
    var size = BackupSize()
    for piece in [#"["{\"#, #""{\\","#, String(repeating: "{},", count: 1_500_000)] { size.add(Array(piece.utf8)) }
    #expect(size.passedLimit == nil)
    size.add(Array("{}]".utf8))
    #expect(size.passedLimit == "1,500,000 JSON objects")
  }

  @Test func `backup warns of a file that restore will refuse, and of no other`() async throws {
    await box.ok("watch", "Our Wedding", "--local")
    #expect(await box.ok("backup", box.home + "/small.json").err == "")
    // A field that no release reads is the quickest way to a large row.
    let padding = "[" + String(repeating: "{},", count: 1_500_000) + "{}]"
    try Library(path: box.libraryPath).database.run(
      "UPDATE record SET body = json_set(body, '$.padding', json(?))", [padding])
    #expect(await box.ok("backup", box.home + "/large.json").err.contains("`movies restore` will refuse it"))
    #expect(await box.run("restore", box.home + "/large.json").err.contains("past the limit of 1,500,000 JSON objects"))
  }
}
