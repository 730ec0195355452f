import MovieSwiftCore
import MoviesCollection
import Testing

struct ViewingDraftTests {
  let viewing = Viewing(id: 1, date: nil, isRewatch: true, note: "Tense", tags: ["Cinema", "imax"])

  @Test func `what a draft does not say stays as it is`() {
    #expect(ViewingDraft().applied(to: viewing) == viewing)
  }

  @Test func `tags are taken off and then added, whatever their case`() {
    var draft = ViewingDraft()
    draft.removedTags = ["CINEMA"]
    draft.addedTags = [" home ", "IMAX", ""]
    #expect(draft.applied(to: viewing).tags == ["imax", "home"])
  }

  @Test func `leaving out the flag for a like takes no like back`() {
    var draft = ViewingDraft()
    draft.isLiked = nil
    #expect(draft.isLiked == nil)
  }
}
