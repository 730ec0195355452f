import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct ReviewTests {
  let box = Sandbox()

  @Test func `a review keeps its emphasis, its quotation and its link`() async throws {
    let html =
      #"<i>Cold</i>.<blockquote>Be ready.</blockquote>See <a href=""https://example.org/a?b=1&amp;c"">this</a>."#
    await box.importing(["reviews.csv": reviewsHeader + ",Heat,1995,https://boxd.it/1,4,,\"\(html)\",,2020-01-01"])
    let review = try box.state().records[.tmdb(949)]?.viewings.first?.note
    #expect(review == "*Cold*.\n\n> Be ready.\n\nSee [this](https://example.org/a?b=1&c).")
  }

  @Test func `Trakt's notes are read, and a row with nothing to import stops no removal`() async throws {
    let film = { (id: Int) in #""type": "movie", "movie": {"title": "Any", "ids": {"tmdb": \#(id)}}"# }
    func export(rating ids: [Int], on day: Int) async -> [String: Any] {
      let ratings = ids.map {
        #"{"rated_at": "2020-01-0\#($0 == 194 ? day : 1)T12:00:00Z", "rating": 8, \#(film($0))}"#
      }
      return await box.importing([
        "ratings-movies.json": "[" + ratings.joined(separator: ",") + "]",
        "notes-movies.json": #"[{"attached_to": {"type": "movie"}, \#(film(949)), "note": {"notes": "Ask Sam"}}]"#,
        "lists-list-7-people.json":
          #"[{"listed_at": "2020-01-01T12:00:00Z", "type": "person", "person": {"name": "A"}}]"#,
      ])
    }
    _ = await export(rating: [348, 679, 949, 694, 975, 238], on: 1)
    #expect(try box.state().records[.tmdb(949)]?.note == "Ask Sam")
    _ = await export(rating: [679, 949, 694, 975, 238, 194], on: 5)
    #expect(try box.state().records[alien.id]?.rating == nil)
  }
}
