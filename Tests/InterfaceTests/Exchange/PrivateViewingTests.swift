import Foundation
import MovieSwiftCore
import Testing

@testable import TestSupport

/// A private viewing, with its rating and its like, reaches no service.
struct PrivateViewingTests {
  let account = FakeAccount()

  private func letterboxdFiles(of box: Sandbox) async throws -> String {
    await box.ok("export", "--format", "letterboxd", "--output", box.home + "/out")
    return try FileManager.default.contentsOfDirectory(atPath: box.home + "/out").map { try box.read("out/" + $0) }
      .joined()
  }

  @Test func `a film that was only seen in private is in none of Letterboxd's files`() async throws {
    let box = Sandbox()
    await box.ok("watch", "Alien", "--private", "--rating", "2", "--like", "--note", "Secret")
    await box.ok("watch", "Heat")
    let text = try await letterboxdFiles(of: box)
    #expect(text.contains("Heat"))
    #expect(!text.contains("Alien"))
  }

  @Test func `Letterboxd gets the film as it was before a private rewatch`() async throws {
    let box = Sandbox()
    await box.ok("watch", "Heat", "--on", "2019-01-01", "--rating", "3")
    await box.ok("watch", "Heat", "--on", "2020-01-01", "--private", "--rating", "4.5", "--like", "--note", "Secret")
    let text = try await letterboxdFiles(of: box)
    for secret in ["2020-01-01", "4.5", "Secret"] { #expect(!text.contains(secret)) }
    #expect(try box.read("out/watched.csv").contains("Michael Mann,3,"))
    #expect(!FileManager.default.fileExists(atPath: box.home + "/out/list-liked.csv"))
  }

  @Test func `the account gets neither its rating nor its like, until it is made public`() async {
    let box = await account.user()
    await box.ok("watch", "Alien", "--private", "--rating", "2", "--like")
    await box.ok("sync")
    #expect(account.state.value.ratings == [:])
    #expect(account.state.value.sets["favorite", default: []] == [])

    await box.ok("diary", "edit", "last", "--no-private")
    await box.ok("sync")
    #expect(account.state.value.ratings == [348: 4])
    #expect(account.state.value.sets["favorite"] == [348])
  }

  @Test func `the account keeps the rating that it had before a private rewatch`() async {
    let box = await account.user()
    await box.ok("watch", "Heat", "--on", "2019-01-01", "--rating", "3")
    await box.ok("sync")
    await box.ok("watch", "Heat", "--private", "--rating", "5")
    await box.ok("sync")
    #expect(account.state.value.ratings == [949: 6])
  }

  @Test func `the account's rating does not replace a private one`() async throws {
    let box = await account.user()
    await box.ok("watch", "Heat", "--private", "--rating", "5")
    account.state.change { $0.ratings[949] = 4 }
    await box.ok("sync")
    #expect(try box.state().records[.tmdb(949)]?.rating?.stars == 5)
    #expect(account.state.value.ratings == [949: 4])
  }
}
