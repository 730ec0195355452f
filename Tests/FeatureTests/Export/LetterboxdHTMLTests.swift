import Foundation
import Markdown
import Testing

@testable import MovieSwiftCore
@testable import MoviesExport
@testable import MoviesReaders
@testable import TestSupport

struct LetterboxdHTMLTests {
  @Test(arguments: [
    ("_a_ **b** ~~c~~", "<i>a</i> <b>b</b> ~~c~~"), ("# Title\n- a\n- b", "<b>Title</b>\n- a\n- b"),
    ("> One\n> Two\n\nMine", "<blockquote>One\nTwo</blockquote>\n\nMine"), ("<3 AT&T M*A*S*H", "<3 AT&T M*A*S*H"),
    ("<b> &lt;", "&lt;b> &amp;lt;"),
    (#""[It](https://a.org/it's)""#, "“<a href='https://a.org/it%27s'>It</a>”"),
  ])
  func `a review goes with only the tags that Letterboxd takes`(review: String, cell: String) {
    #expect(LetterboxdExport.cell(LetterboxdHTML.convert(review)) == cell)
  }

  @Test(arguments: [
    ("<i>M*A*S*H</i>", "<i>M*A*S*H</i>"), ("<em>Alien</em>s", "<i>Alien</i>s"),
    ("<b>Plot:</b>none", "<b>Plot:</b>none"),
    ("<i>One</i><i>Two</i>", "<i>OneTwo</i>"), ("<b><i>Both</i></b>", "<i><b>Both</b></i>"),
    (#"<a href="/film/heat/">[Heat]</a>"#, "<a href='https://letterboxd.com/film/heat/'>[Heat]</a>"),
  ])
  func `what came from Letterboxd goes back with the same markup`(theirs: String, ours: String) {
    #expect(LetterboxdHTML.convert(MarkdownFromHTML.convert(theirs)) == ours)
  }

  @Test(arguments: 1...5 * effort)
  func `a review that comes back from Letterboxd is the same review`(seed: Int) {
    var random = Seeded(seed)
    let starts = ["", "", "", "\n", "\n\n", "> ", "> > ", "- ", "* ", "  - ", "2. ", "# ", "    ", "```\n", "\n---\n"]
    let pieces = [
      "*", "**", "_", "__", "~~", "`", " ", " ", "word", "*it*", "[", "]", "![", "](https://a.org/é_(b)?c&d='e')",
      #"](mailto:a@b.org "title")"#, " https://a.org/x%20y ", "<i>", "&amp;", "<3", #"\*"#, "\"",
    ]
    for _ in 0..<300 {
      let lines = (0..<random.number(1...5)).map { _ in
        let words = [random.text(from: pieces, upTo: 5), "word", random.text(from: pieces, upTo: 5)].joined()
        return random.pick(starts) + words.filter { !$0.isNewline }
      }
      let review = lines.joined(separator: "\n")
      let returned = MarkdownFromHTML.convert(LetterboxdExport.cell(LetterboxdHTML.convert(review)))
      #expect(Field.note.looseDigest(of: returned) == Field.note.looseDigest(of: review), "\(review)")
      #expect(Optional(review).adding(paragraph: returned) == review)
    }
  }

  @Test(arguments: [("***", "****"), ("Fine :)", "Fine :("), ("[a](https://a.org)", "[a](https://b.org)")])
  func `texts that say different things stay different`(one: String, other: String) {
    #expect(Field.note.looseDigest(of: one) != Field.note.looseDigest(of: other))
    #expect(Optional(one).adding(paragraph: other) == one + "\n\n" + other)
  }
}
