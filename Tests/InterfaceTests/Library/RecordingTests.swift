import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

@Suite(.needsReferenceData)
struct RecordingTests {
  @Test func `every film on the starter shelf has its right id`() async throws {
    let server = await Reference.startStandIn()
    defer { server.stop() }
    let box = Reference.sandbox(url: server.url)
    let shelf = StarterFilms.all
    #expect(shelf.count == StarterFilms.table.split(separator: "\n").count && Set(shelf.map(\.id)).count == shelf.count)
    let films =
      await box.run(["list", "add", "All", "--json", "--online"] + shelf.map(\.id.description)).object["films"]
      as? [[String: Any]] ?? []
    #expect(films.map { $0["title"] as? String } == shelf.map(\.title))
    #expect(films.map { $0["year"] as? Int } == shelf.map(\.year))
    #expect(films.allSatisfy { $0["overview"] is String })
  }
}
