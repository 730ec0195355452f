import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct ImportLimitTests {
  let box = Sandbox(token: nil)

  func refusal(of path: String) async -> String {
    let output = await box.run("import", path, "--list", "seen")
    return output.code == 1 ? output.err : "exit \(output.code)"
  }

  @Test func `lines of titles past the limit are refused`() async {
    let path = box.write("a.txt", String(repeating: "Up (2009)\r", count: 120_001))
    #expect(await refusal(of: path).contains("120,000 rows"))
  }

  @Test(arguments: [0, 1, 40])
  func `a row of 1,001 columns is refused for that, wherever it stands`(row: Int) async {
    var lines = ["Title,Year"] + Array(repeating: "Heat,1995", count: 40)
    lines[row] += String(repeating: ",x", count: 998)
    await box.ok("import", box.write("fits.csv", lines.joined(separator: "\n")), "--list", "seen")
    lines[row] += ",x"
    #expect(await refusal(of: box.write("wide.csv", lines.joined(separator: "\n"))).contains("1,000 columns"))
  }

  @Test func `eight nested folders are read and nine refused, in a folder or a zip`() async {
    box.write("eight/1/2/3/4/5/6/7/8/watched.csv", "Title,Year\na,\n")
    box.write("nine/1/2/3/4/5/6/7/8/9/watched.csv", "Title,Year\na,\n")
    await box.shell("for name in eight nine; do (cd $name; python3 -m zipfile -c ../$name.zip 1); done")
    for ending in ["", ".zip"] {
      await box.ok("import", box.home + "/eight" + ending)
      #expect(await box.run("import", box.home + "/nine" + ending).err.contains("8 nested folders"))
    }
  }

  @Test func `the viewings in our own JSON count as rows`() async {
    let viewings = String(repeating: "{},", count: 120_000) + "{}"
    let film = #"{"id": "local:1", "title": "A", "viewings": [\#(viewings)]}"#
    let path = box.write("own.json", #"{"format": "movies-export", "version": 1, "films": [\#(film)]}"#)
    #expect(await box.run("import", path).err.contains("120,000 rows"))
  }

  @Test func `a few rows with too many tags are refused`() async {
    let row = "Heat,2020-01-01,\"" + String(repeating: "a,", count: 333_334) + "\"\n"
    let path = box.write("tags.csv", "Title,WatchedDate,Tags\n" + String(repeating: row, count: 3))
    #expect(await refusal(of: path).contains("1,000,000 tags"))
  }

  @Test func `a title over the limit is skipped for that, in lines and in our own JSON`() async {
    let title = String(repeating: "x", count: 501)
    let json =
      #"{"format": "movies-export", "version": 1, "films": [{"id": "local:2", "title": "Short", "rating": 4}, {"id": "local:1", "title": "\#(title)"}]}"#
    for path in [box.write("watched.txt", "Heat (1995)\n\(title)\n"), box.write("own.json", json)] {
      #expect(await box.ok("import", path, "--json").out.contains("over 500 characters"))
    }
  }

  @Test func `edit takes a title of 500 characters, and no longer one`() async {
    await box.ok("watch", "Our Wedding", "--local")
    await box.ok("edit", "local:1", "--title", String(repeating: "x", count: 500))
    let output = await box.run("edit", "local:1", "--title", String(repeating: "x", count: 501))
    #expect(output.code == 2)
    #expect(output.err.contains("500 characters"))
  }
}
