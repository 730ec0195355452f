import Foundation
import Testing

@testable import Markdown
@testable import TestSupport

struct MarkdownTests {
  static let rel = #"rel="nofollow noopener noreferrer""#

  @Test(arguments: [
    "5* film, 4* sound", "<3", "#cinema", "# 1 of the year", "M*A*S*H", "f**k this, f**k that", "a_snake_case name",
    "One\n\n    Indented", "1979. What a year", "Title\n-----", "Title\n=====", #"¯\_(ツ)_/¯"#, "AT&T &copy;",
    "[1]: see", "[sic](really)", "<b>tag</b>", "<!-- aside -->", "***", "***½ out of *****", "^_^ and ^_^", ">_< >_<",
    ">:(", "don`t and can`t", #"C:\films\ :-\"#, "+ acting\n+ score", "- Roger Ebert", "~5 or ~6",
    "One\nTwo\n\n\nThree",
    "~~~", "```\nnever closed", "[x](javascript:alert(1))",
  ])
  func `ordinary prose keeps every character`(text: String) {
    #expect(Markdown(text).plainText == text)
  }

  @Test(arguments: [
    ("*a* **b** ~~c~~ `<d>`", "<p><em>a</em> <strong>b</strong> <del>c</del> <code>&#60;d&#62;</code></p>"),
    ("One\r\nTwo", "<p>One<br>Two</p>"), ("# Title", "<h4>Title</h4>"), ("*M*A*S*H*", "<p><em>M*A*S*H</em></p>"),
    ("*Alien*s", "<p><em>Alien</em>s</p>"), ("**Plot:**none", "<p><strong>Plot:</strong>none</p>"),
    ("これは**傑作**だ", "<p>これは<strong>傑作</strong>だ</p>"),
    ("> Theirs\nMine", "<blockquote><p>Theirs</p></blockquote><p>Mine</p>"),
    ("- a\n- b\nAfter", "<ul><li>a</li><li>b</li></ul><p>After</p>"),
    ("2. b\n1. a", #"<ol><li value="2">b</li><li value="1">a</li></ol>"#),
    ("```\n a *b*\n```", "<pre><code> a *b*</code></pre>"), ("a\u{1b}\u{202e}b", "<p>ab</p>"),
    ("<script>", "<p>&#60;script&#62;</p>"),
    ("![still](https://a.org/x.jpg)", #"<p><a href="https://a.org/x.jpg" \#(rel)>still</a></p>"#),
    (#"[a](https://a.org/"x'&y)"#, #"<p><a href="https://a.org/%22x%27&amp;y" \#(rel)>a</a></p>"#),
    ("(https://a.org/_b_c).", #"<p>(<a href="https://a.org/_b_c" \#(rel)>https://a.org/_b_c</a>).</p>"#),
  ])
  func `markup becomes safe HTML`(text: String, html: String) {
    #expect(Markdown(text).html == html)
  }

  @Test(arguments: [("> ", 50_000), ("*a _b ", 1_000), ("*a ", 100_000), ("[", 100_000), ("- ", 50_000)])
  func `a deep or huge text keeps its words`(opening: String, count: Int) {
    let text = String(repeating: opening, count: count) + "core" + String(repeating: " b_ a*", count: 1_000)
    #expect(Markdown(text).plainText.contains("core"))
  }

  @Test func `a plain sentence reads as the parser would read it`() {
    var random = Seeded(1)
    let pieces = ["a", " word", " ", ".", "1.", "-", "--", "!", "(", ")", "'", "\"", ";", "*"]
    let texts = (0..<500).map { _ in "A" + random.text(from: pieces, upTo: 6) }
    #expect(texts.count(where: Markdown.isPlainSentence) > 50)
    for text in texts { #expect(Markdown(text).blocks == Markdown.parsedBlocks(of: text), "\(text)") }
  }

  @Test(arguments: 1...5 * effort)
  func `any text gives only known tags and safe links, and loses no word`(seed: Int) {
    var random = Seeded(seed)
    let pieces = [
      "*", "**", "_", "~~", "`", "\n```\n", "\n> ", "\n- ", "\n  1. ", "\n# ", "[", "![", "](https://a.org/", ")",
      "](javascript:", "<img src=x>", "\n", " ", " word ", "&#60;", String(Unicode.Scalar(0xfdd0 as UInt16)!),
    ]
    let known = #/</?(p|br|hr|em|strong|del|code|pre|blockquote|ul|ol|li|h[4-6]|a)>|<li value="\d+">/#
      .matchingSemantics(.unicodeScalar)
    let link = #/<a href="https://[^"<>' ]*" rel="nofollow noopener noreferrer">/#.matchingSemantics(.unicodeScalar)
    for _ in 0..<200 {
      let text = random.text(from: pieces, upTo: 20)
      let markdown = Markdown(text)
      #expect(
        markdown.html.matches(of: known).count + markdown.html.matches(of: link).count
          == markdown.html.utf8.count { $0 == UInt8(ascii: "<") }, "\(text)")
      #expect(markdown.plainText.ranges(of: "word").count == text.ranges(of: "word").count, "\(text)")
    }
  }
}
