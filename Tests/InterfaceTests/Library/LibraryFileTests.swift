import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct LibraryFileTests {
  let box = Sandbox(token: nil)

  @Test func `twenty processes adding at once to a new library lose nothing`() async throws {
    let ids = StarterFilms.all.prefix(20).map(\.id)
    let output = await box.shell(ids.map { "(movies list add Race \($0) || echo FAILED) &" }.joined() + " wait")
    #expect(!output.out.contains("FAILED"), "\(output.err)")
    #expect(try box.state().customLists.values.map { Set($0.contents.movies) } == [Set(ids)])
  }

  @Test(arguments: ["noise", "one byte", "cut short", "newer", "foreign"])
  func `a file that can't be used is refused and left untouched`(kind: String) async throws {
    await box.ok("list", "add", "Space", "Alien")
    let file = URL(filePath: box.libraryPath)
    switch kind {
    case "noise": try Data(repeating: 7, count: 9000).write(to: file)
    case "one byte": try Data([1]).write(to: file)
    case "cut short": try Data(contentsOf: file).prefix(10_000).write(to: file)
    case "newer": try Database(path: box.libraryPath).script("PRAGMA user_version = 99")
    default: try Database(path: box.libraryPath).script("PRAGMA application_id = 0; PRAGMA user_version = 0")
    }
    let before = try Data(contentsOf: file)
    for command in [["list"], ["list", "add", "Space", "Aliens"]] {
      let output = await box.run(command)
      #expect(output.code == 1 && output.err.contains("left as it is"), "\(output.err)")
    }
    #expect(try Data(contentsOf: file) == before)
  }

  @Test(arguments: ["what?.db", "file:x?mode=memory", "a b#%41"])
  func `a library's name is only a name`(name: String) async {
    await box.ok("--library", "\(box.home)/\(name)", "list", "add", "Space", "Alien")
    #expect(Files.exists("\(box.home)/\(name)"))
  }
}
