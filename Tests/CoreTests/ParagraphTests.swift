import MovieSwiftCore
import Testing

struct ParagraphTests {
  @Test(
    arguments: [
      (nil, "ok", nil), ("ok", "ok", nil), ("The book", "The book\n\nok", "The book"),
      ("a\n\nok\n\nb", "a\n\nok\n\nb", "a\n\nb"), ("ok\nthen", "ok\nthen\n\nok", "ok\nthen"),
    ] as [(String?, String, String?)])
  func `only a whole paragraph counts as being there`(note: String?, with: String, without: String?) {
    #expect(note.adding(paragraph: "ok") == with)
    #expect(note.removing(paragraph: "ok") == without)
  }

  @Test func `a paragraph that was respelt for Letterboxd is the same paragraph`() {
    let note: String? = #"=say "hi" \"#
    #expect(note.adding(paragraph: #" =say “hi” \ "#) == note)
  }
}
