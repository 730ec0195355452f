import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct NotesImportTests {
  let box = Sandbox()

  @Test func `a vault is imported without its hidden folders, and importing it again changes nothing`() async throws {
    box.write("vault/Heat.md", "---\nyear: 1995\nrating: 4\nwatched: 2021-05-03\n---\nLong.\n")
    box.write("vault/.trash/Brick.md", "---\nyear: 2006\nwatched: 2021-05-04\n---\n")
    #expect(await box.ok("import", box.home + "/vault").err.contains(".trash/"))
    #expect(try box.films() == ["Heat, seen, 4, on 2021-05-03 Long."])
    let again = await box.ok("import", box.home + "/vault", "--json")
    #expect(again.out.filter { $0 != " " }.contains("\"changed\":false"))
  }
}
