import Platform
import Testing

@testable import MoviesShelf
@testable import TestSupport

struct IgnoreRulesTests {
  /// A path that ends in a slash is a folder's.
  func ignores(_ path: String, by text: String, in dialect: IgnoreRules.Dialect = .jellyfin) -> Bool {
    var rules = IgnoreRules()
    rules.add(IgnoreRules.lines(of: Array(text.utf8)), in: dialect, depth: 1)
    return rules.ignores(["Films"] + path.split(separator: "/").map(String.init), isFolder: path.hasSuffix("/"))
  }

  @Test(arguments: [
    ("*.avi", "a/b.AVI", true), ("*.avi", "a.mkv", false), ("/a.avi", "b/a.avi", false), ("old/*", "old/a.avi", true),
    ("old/*", "b/old/a.avi", false), ("old/", "b/old/", true), ("old/", "old", false), ("a/**/c", "a/x/y/c", true),
    ("a/**", "a/", false), ("*.avi\n!b.avi", "b.avi", false), ("#a", "#a", false), ("Films", "a.avi", false),
    ("\u{feff}a.avi \r\nb.avi\r\n", "a.avi", true), ("[ab].avi", "b.avi", true), ("Ame\u{301}lie*", "Amélie.avi", true),
  ])
  func `patterns are read as git reads them, but in any case`(text: String, path: String, isIgnored: Bool) {
    #expect(ignores(path, by: text) == isIgnored)
  }

  @Test(arguments: [("[Sub]*", "[Sub] a.mkv", true), ("[Sub]*", "Saw.mkv", false), ("!a*", "!a.mkv", true)])
  func `in Plex's patterns only wildcards are special`(text: String, path: String, isIgnored: Bool) {
    #expect(ignores(path, by: text, in: .plex) == isIgnored)
  }

  @Test func `a last exception brings back whatever any patterns left out`() throws {
    var random = Seeded(1)
    var ignoring = AcceptedInputs()
    for _ in 0..<500 * effort {
      let text = random.text(from: ["\n*\n", "\n", "*", "**", "/", "a", "b.avi", "[", "!", "\\"], upTo: 8)
      guard try ignoring.read({ ignores("a/b.avi", by: text) ? text : nil }) != nil else { continue }
      #expect(!ignores("a/b.avi", by: text + "\n!b.avi"), "\(text)")
    }
    ignoring.expect(atLeast: 50)
  }
}
