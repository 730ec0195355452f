import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import MoviesReaders
@testable import TestSupport

struct MarkdownFromHTMLTests {
  @Test(arguments: [
    ("2 * 3 < 7 &amp; more", "2 * 3 < 7 & more"), ("<b>Bold </b>and <EM>not</EM>", "**Bold** and *not*"),
    ("<i>One\n\nTwo</i>", "*One*\n\n*Two*"), ("<i>Never closed", "*Never closed*"),
    ("<i>M*A*S*H</i>", #"*M\*A\*S\*H*"#),
    ("<blockquote>One<br>Two</blockquote>Mine", "> One\n> Two\n\nMine"),
    (#"<a href="/film/heat/">Heat</a>"#, "[Heat](https://letterboxd.com/film/heat/)"),
    ("<a href='https://example.org/a (b)'></a>", "[https://example.org/a%20%28b%29](https://example.org/a%20%28b%29)"),
    ("<ol><li>One<li>Two</ol>", "1. One\n2. Two"),
  ])
  func `markup becomes Markdown`(html: String, markdown: String) {
    #expect(MarkdownFromHTML.convert(html) == markdown)
  }

  @Test(arguments: 1...5 * effort)
  func `no word is lost, however the tags are nested`(seed: Int) {
    var random = Seeded(seed)
    let tags = ["i", "b", "a", "blockquote", "li", "ul", "h1", "p"].flatMap { ["<\($0)>", "</\($0)>"] }
    for _ in 0..<200 {
      let html = (0..<12).map { random.chance(2) ? random.pick(tags) : " w\($0) " }.joined()
      #expect(
        MarkdownFromHTML.convert(html).matches(of: /w\d+/).map(\.0) == html.matches(of: /w\d+/).map(\.0), "\(html)")
    }
  }
}
