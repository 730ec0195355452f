import Foundation
import MoviesServices
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

private let serverKinds = ["jellyfin", "plex", "kodi"]

struct MediaServerTests {
  private typealias Item = FakeMediaServer.Item

  private let box = Sandbox()
  private let media = FakeMediaServer(Item.alien.played("2026-03-01"), .aliens, .heat)

  private func services() throws -> Services {
    var setup = Setup(environment: box.environment, http: CurlSession.shared.send)
    setup.timing = box.timing
    setup.now = { [now = box.now] in now }
    return try setup.open()
  }

  @Test(arguments: serverKinds) func `each sync logs what was finished since`(kind: String) async throws {
    await box.follow(kind, at: media)
    #expect(try box.loggedPlays().isEmpty)
    await box.ok("sync")
    media.items = [Item.alien.played("2026-03-09", count: 2), .aliens, Item.heat.played("2026-03-10")]
    await box.ok("sync")
    #expect(try box.loggedPlays() == ["Alien 2026-03-01", "Alien 2026-03-09", "Heat 2026-03-10"])
  }

  @Test func `a dry run shows the plan and changes nothing`() async throws {
    await box.follow("kodi", at: media)
    #expect(await box.ok("sync", "--dry-run").out.contains("viewing 2026-03-01"))
    #expect(try box.loggedPlays().isEmpty)
  }

  @Test func `three sources of one play are one viewing and one step, which the next sync repeats`() async throws {
    for kind in serverKinds { await box.follow(kind, at: media) }
    await box.ok("sync")
    #expect(try box.loggedPlays() == ["Alien 2026-03-01"])
    await box.ok("undo")
    #expect(try box.loggedPlays().isEmpty)
    await box.ok("sync")
    #expect(try box.loggedPlays() == ["Alien 2026-03-01"])
  }

  @Test(arguments: serverKinds) func `a server that is emptied and rebuilt changes nothing`(kind: String) async throws {
    await box.follow(kind, at: media, "--owned")
    await box.ok("sync")
    let (before, items) = (try box.state(), media.items)
    media.state.change { $0.firstID = 100 }
    for stage in [[], [Item.alien, Item.aliens, Item.heat], items] {
      media.items = stage
      await box.ok("sync")
      #expect(try box.state() == before)
    }
    #expect(await box.ok("history").lines.count == 1)
  }

  @Test func `films that are all marked again at once are not logged again`() async throws {
    let films = (1...12).map { Item(tmdbID: 800_000 + $0, title: "Film \($0)") }
    box.environment["MOVIES_TMDB_TOKEN"] = nil
    media.items = films.map { $0.played("2026-03-01") }
    await box.follow("jellyfin", at: media)
    await box.ok("sync")
    media.items = films.map { $0.played("2026-03-10") }
    await box.ok("sync")
    #expect(try box.loggedPlays().count == 12)
  }

  @Test func `another member's play at Plex is no viewing`() async throws {
    media.state.change { $0.items[0].account = 555 }
    await box.follow("plex", at: media)
    await box.ok("sync")
    #expect(try box.state().records.isEmpty)
  }

  @Test func `a removed viewing stays removed, whichever source reports it`() async throws {
    await box.follow("kodi", at: media)
    await box.ok("sync")
    await box.ok("diary", "remove", "last")
    await box.ok("source", "remove", "kodi")
    for kind in serverKinds { await box.follow(kind, at: media) }
    await box.ok("sync")
    #expect(try box.loggedPlays().isEmpty)
  }

  @Test(arguments: [true, false])
  func `a play past midnight that is also logged by hand is one viewing`(isLoggedFirst: Bool) async throws {
    media.items = [Item.alien.played("2026-03-02", at: "00:40")]
    await box.follow("kodi", at: media)
    if !isLoggedFirst { await box.ok("sync") }
    await box.ok("watch", "tmdb:348", "--on", "2026-03-01", "--rating", "4")
    await box.ok("sync")
    #expect(try box.loggedPlays() == ["Alien 2026-03-01"])
    #expect(try box.state().records[alien.id]?.rating == Rating(stars: 4))
  }

  @Test func `a server's rating never replaces the user's, or comes back once removed`() async throws {
    await box.ok("rate", "tmdb:348", "4")
    media.state.change { for index in 0..<2 { $0.items[index].rating = 8 } }
    await box.follow("kodi", at: media)
    await box.ok("sync")
    #expect(try box.state().records[aliens.id]?.rating == Rating(stars: 4))
    await box.ok("rate", "tmdb:679", "none")
    media.state.change { for index in 0..<2 { $0.items[index].rating = 2 } }
    await box.ok("sync")
    #expect(try box.state().records[alien.id]?.rating == Rating(stars: 4))
    #expect(try box.state().records[aliens.id]?.rating == nil)
  }

  @Test func `a favourite is liked once`() async throws {
    media.state.change { $0.items[0].isFavourite = true }
    await box.follow("jellyfin", at: media)
    await box.ok("sync")
    #expect(try box.state().liked.contains(alien.id))
    await box.ok("list", "remove", "liked", "tmdb:348")
    media.state.change { $0.firstID = 100 }
    await box.ok("sync")
    #expect(try !box.state().liked.contains(alien.id))
  }

  @Test func `a play ends a wish, unless the wish came later`() async throws {
    await box.ok("list", "add", "wishlist", "tmdb:348", "tmdb:949")
    media.items = [Item.alien.played("2026-03-01"), Item.heat.played(CalendarDate(box.now).description)]
    await box.follow("kodi", at: media)
    await box.ok("sync")
    #expect(try box.state().wishlist.entries.map(\.movie) == [alien.id])
  }

  @Test func `a film that leaves the server takes its copy, and leaves its viewing`() async throws {
    await box.follow("kodi", at: media, "--owned")
    await box.ok("sync")
    media.items = [.aliens, .heat]
    await box.ok("sync")
    #expect(await box.ok("find", "is:owned").titles.sorted() == ["Aliens", "Heat"])
    #expect(try box.loggedPlays() == ["Alien 2026-03-01"])
  }

  @Test func `where most films leave, their copies wait for a yes`() async throws {
    await box.follow("kodi", at: media, "--owned")
    await box.ok("sync")
    media.items = [.heat]
    #expect(await box.ok("sync").err.contains("--yes"))
    #expect(try box.state().copies.count == 3)
    await box.ok("sync", "--yes")
    #expect(try box.state().copies.count == 1)
  }

  @Test(arguments: serverKinds, FakeMediaServer.Fault.allCases)
  func `a bad answer is named, gives nothing and stops no other source`(kind: String, fault: FakeMediaServer.Fault)
    async throws
  {
    await box.follow(kind, at: media)
    await box.ok("source", "add", "file", box.write("notes.txt", "Heat (1995) 2026-03-05\n"))
    media.state.change { $0.fault = fault }
    let output = await box.run("sync", "--verbose")
    #expect(output.code == 4)
    #expect(output.err.contains("“\(kind)”"))
    #expect(!(output.out + output.err).contains(FakeMediaServer.secret))
    #expect(!media.server.requests.contains { $0.path == "/elsewhere" })
    #expect(try box.loggedPlays() == ["Heat 2026-03-05"])
    #expect(await box.ok("source", "--json").objects.first?["error"] is String)
  }

  @Test func `a silent server times out`() async throws {
    await box.follow("kodi", at: media)
    media.server.handle { _ in .stall }
    box.timing.budget = .milliseconds(50)
    #expect(await box.run("sync").err.contains("timed out"))
  }

  @Test(arguments: serverKinds) func `a wrong secret adds no source`(kind: String) async throws {
    let output = await box.run(["source", "add", kind, media.url, "--user", "ada", "--secret-stdin"], input: "wrong")
    #expect(output.code == 4)
    #expect(await box.ok("source").lines.isEmpty)
  }

  @Test func `secrets are in one file, which only its owner can read`() async throws {
    for kind in serverKinds { await box.follow(kind, at: media) }
    await box.join()
    await box.ok("sync")
    await box.ok("backup", box.home + "/backup.json")
    let found = await box.shell("grep -rl hunter2 . | xargs stat -c '%a %n'")
    #expect(found.out == "600 ./.config/movies/sources.json\n")
  }

  @Test func `two machines agree on a server's count`() async throws {
    let other = Sandbox()
    for machine in [box, other] {
      await machine.join()
      await machine.follow("kodi", at: media, "--owned")
      await machine.ok("sync")
    }
    try await settle(box, other)
    media.items[0] = Item.alien.played("2026-03-05", count: 2)
    await box.ok("sync")
    media.items[0] = Item.alien.played("2026-03-09", count: 2)
    other.fetch(from: box)
    await other.ok("sync")
    try await settle(box, other)
    #expect(try other.loggedPlays() == ["Alien 2026-03-01", "Alien 2026-03-05"])
    #expect(try other.state().copies.count == 3)
  }

  @Test func `a play read on one machine and logged by hand on another is one viewing`() async throws {
    let other = Sandbox()
    for machine in [box, other] { await machine.join() }
    await box.follow("kodi", at: media)
    await box.ok("sync")
    await other.ok("watch", "tmdb:348", "--on", "2026-03-01", "--note", "Still tense")
    try await settle(box, other)
    #expect(try box.state().records[alien.id]?.viewings.map(\.note) == ["Still tense"])
  }

  @Test func `recent viewings wait for stars until they are rated or dismissed`() async throws {
    media.items = [Item.alien.played("2019-01-01"), Item.aliens.played("2026-03-10"), Item.heat.played("2026-03-12")]
    await box.follow("kodi", at: media)
    let services = try self.services()
    #expect(try await services.syncSourcesUnattended()?.isChanged == true)
    let waiting = try services.viewingsToRate(limit: 5)
    try #require(waiting.map(\.film.title) == ["Heat", "Aliens"])
    await box.ok("rate", "tmdb:679", "4")
    try await services.dismissViewingToRate(waiting[0].viewing.id)
    #expect(try services.viewingsToRate(limit: 5).isEmpty)
  }

  @Test func `an unattended sync leaves an undone one alone`() async throws {
    await box.follow("kodi", at: media)
    await box.ok("sync")
    await box.ok("undo")
    #expect(try await services().syncSourcesUnattended()?.isChanged == false)
  }
}
