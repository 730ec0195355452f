import Platform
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

  @Test func `spellings of one name share a page, and the commonest name comes first`() {
    let index = NameIndex([["Mann"], ["Agnès Varda", "agnes varda"], ["AGNES VARDA"]], in: "director") { $0 }
    #expect(index.entries.map(\.page) == ["director/agnes-varda", "director/mann"])
    #expect(index.entries.map(\.items.count) == [2, 1])
  }

  @Test func `among very many names, only one with several items has a page`() {
    let names = (0...NameIndex<String>.mostPages).map { "Name \($0)" } + ["Name 7"]
    let index = NameIndex(names, in: "director") { [$0] }
    #expect(index.entries.compactMap(\.page) == ["director/name-7"])
    #expect(index.link(to: "Name 8", text: "Name 8", root: "").text == "Name 8")
  }

  @Test(arguments: 1...10) func `any name gets a plain page that no other name has`(seed: Int) {
    var random = Seeded(seed)
    let names = (0..<(50 * effort)).map { _ in random.text(from: ["..", "con", "<", "宮崎"]) }.uniqued(by: Folding.key)
    let pages = names.map(SiteMap.page(forName:))
    #expect(Set(pages).count == names.count)
    #expect(pages.allSatisfy { SiteFolder.isPlain($0) && $0 != "con" })
  }

  @Test func `an excerpt is plain text that ends with a whole word, and a spoiler has none`() {
    var viewing = Viewing(id: 1, date: nil, note: "A *slow*\n\nand lovely film")
    #expect(viewing.excerpt(100) == "A slow and lovely film")
    #expect(viewing.excerpt(15) == "A slow and…")
    viewing.isSpoiler = true
    #expect(viewing.excerpt(100) == nil)
  }

  @Test(arguments: ["https://a.example/films", " https://a.example/films/ ", "https://a.example/films/index.html"])
  func `a site's address is that of its folder`(typed: String) throws {
    let identity = SiteIdentity().applying(try SiteIdentity.Edit(title: nil, address: typed))
    #expect(identity.address == "https://a.example/films/")
  }

  @Test(arguments: ["a.example", "file:///films", "https://", "https://me:pw@a.example", "https://a.example/?x=1"])
  func `an address that no preview could use is refused`(typed: String) {
    #expect(throws: Problem.self) { try SiteIdentity.Edit(title: nil, address: typed) }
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
