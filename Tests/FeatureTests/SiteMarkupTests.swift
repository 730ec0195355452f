import Testing

@testable import MovieSwiftCore
@testable import MoviesSite
@testable import TestSupport

struct SiteMarkupTests {
  @Test func `a template escapes text, keeps markup, and never fills what it was filled with`() {
    let template = Template(source: "<a title=\"{{one}}\">{{two}}{{one}}</a>")
    let filled = template(["one": "\"{{two}}\u{202e}", "two": [HTML(trusted: "<b>".utf8), nil]])
    #expect(filled.text == "<a title=\"&#34;{{two}}\"><b>&#34;{{two}}</a>")
  }

  @Test func `lists get plain names that differ`() {
    let names = ["Space horror", "space/../horror", "千尋", "?", "list 2", "2", "Amélie"]
    #expect(
      SiteMap.pages(forListsNamed: names) == [
        "list-space-horror", "list-space-horror-2", "list", "list-2", "list-list-2", "list-2-2", "list-amelie",
      ])
  }

  @Test(arguments: ["/../a.jpg", "/a.html", "/a/b.jpg", "/.a.jpg", "/a b.jpg", "a.jpg", ""])
  func `only a plain picture's name is a poster's`(path: String) { #expect(SiteMap.file(ofPoster: path) == nil) }

  @Test(arguments: 1...10) func `any text is safe as markup and in a file's name`(seed: Int) {
    var random = Seeded(seed)
    let names = (0..<(50 * effort)).map { _ in random.text(from: ["..", "con", "<", "List"]) }
    let pages = SiteMap.pages(forListsNamed: names)
    #expect(
      Set(pages.map { $0.lowercased() }).count == names.count
        && pages.allSatisfy { SiteFolder.isPlain($0) && !$0.contains(".") })
    for name in names {
      #expect(!name.html.text.unicodeScalars.contains { "<>\"'\u{1b}\u{202e}".unicodeScalars.contains($0) })
    }
  }
}
