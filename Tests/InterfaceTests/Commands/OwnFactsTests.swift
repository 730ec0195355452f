import Foundation
import MovieSwiftCore
import Testing

@testable import TestSupport

/// What `edit` says of a film that TMDB lacks.
struct OwnFactsTests {
  static let allFacts = "director:lee director-gender:female runtime:65 country:ie language:irish genre:drama"
  let box = Sandbox()

  init() async {
    let poster = box.write("poster.jpg", samplePoster)
    await box.ok("watch", "Tides (2025)", "--local")
    await box.ok(
      "edit", "Tides", "--director", "Ann Lee", "--director-gender", "female", "--runtime", "1h05", "--country",
      "Ireland,fr", "--language", "Irish", "--genre", "drama", "--poster", poster)
    try? FileManager.default.removeItem(atPath: poster)
  }

  private func titles(_ query: String = allFacts, in box: Sandbox) async -> [String] {
    await box.ok("find", "--query", query).titles
  }

  private func poster(in box: Sandbox) async -> Data? {
    await box.run("poster", "Tides", "--path", "--offline").lines.first.flatMap {
      FileManager.default.contents(atPath: $0)
    }
  }

  private func joinedLaptop() async throws -> Sandbox {
    let laptop = Sandbox()
    for machine in [box, laptop] { await machine.join() }
    try await settle(box, laptop)
    return laptop
  }

  @Test func `the facts count in queries`() async { #expect(await titles(in: box) == ["Tides"]) }

  @Test(arguments: ["director", "director-gender", "runtime", "country", "language", "genre"])
  func `none removes a fact, and undo brings it back`(field: String) async {
    await box.ok("edit", "Tides", "--" + field, "none")
    #expect(await titles(field + ":none", in: box) == ["Tides"])
    await box.ok("undo")
    #expect(await titles(in: box) == ["Tides"])
  }

  @Test(arguments: [("--runtime", "soon"), ("--country", "korea"), ("--language", "qq"), ("--genre", "zzz")])
  func `a bad value changes nothing`(flag: String, value: String) async {
    #expect(await box.run("edit", "Tides", "--director", "Bo", flag, value).code != 0)
    #expect(await titles(in: box) == ["Tides"])
  }

  @Test func `a picture that is cut short is refused`() async {
    let half = box.write("half.jpg", samplePoster.prefix(samplePoster.count / 2))
    #expect(await box.run("edit", "Tides", "--poster", half).code == 2)
    #expect(await poster(in: box) == samplePoster)
  }

  @Test func `a film of TMDB's is refused`() async {
    await box.ok("watch", "Heat")
    #expect(await box.run("edit", "Heat", "--runtime", "3").code == 2)
  }

  @Test func `the poster outlives the cache`() async {
    #expect(await poster(in: box) == samplePoster)
    await box.ok("cache", "clear")
    #expect(await poster(in: box) == samplePoster)
  }

  @Test func `without a poster, the advice is to give one`() async {
    await box.ok("edit", "Tides", "--poster", "none")
    #expect(await box.run("poster", "Tides").err.contains("`movies edit local:1 --poster FILE`"))
  }

  @Test func `a backup holds the facts and the poster`() async {
    await box.ok("backup", box.home + "/backup.json")
    let other = Sandbox()
    await other.ok("restore", box.home + "/backup.json")
    #expect(await titles(in: other) == ["Tides"])
    #expect(await poster(in: other) == samplePoster)
  }

  @Test func `the JSON export brings the facts to the right film of another library`() async {
    await box.ok("export", "--format", "json", "--output", box.home + "/films.json")
    let other = Sandbox()
    await other.ok("watch", "Another (2020)", "--local")
    await other.ok("import", box.home + "/films.json")
    #expect(await titles(in: other) == ["Tides"])
  }

  @Test func `importing an older export changes no fact, and brings none back`() async throws {
    await box.ok("export", "--format", "json", "--output", box.home + "/films.json")
    await box.ok("edit", "Tides", "--runtime", "20", "--director", "none")
    await box.ok("import", box.home + "/films.json")
    #expect(await titles("runtime:20 director:none", in: box) == ["Tides"])
    #expect(await poster(in: box) == samplePoster)
  }

  @Test func `the facts and the poster travel through a shared folder`() async throws {
    let laptop = try await joinedLaptop()
    #expect(await titles(in: laptop) == ["Tides"])
    #expect(await poster(in: laptop) == samplePoster)
  }

  @Test func `two machines can set different facts at once, and agree on one that both set`() async throws {
    let laptop = try await joinedLaptop()
    await box.ok("edit", "Tides", "--runtime", "30", "--genre", "comedy")
    laptop.now += 60
    await laptop.ok("edit", "Tides", "--director", "Bo", "--genre", "horror")
    try await settle(box, laptop)
    #expect(await titles("runtime:30 director:bo", in: box) == ["Tides"])
    #expect(try box.state().ownFacts == laptop.state().ownFacts)
  }

  @Test func `forgetting the film takes its facts on both machines, and undo brings them back`() async throws {
    let laptop = try await joinedLaptop()
    await box.ok("forget", "Tides")
    try await settle(box, laptop)
    #expect(try laptop.state().ownFacts.isEmpty)
    await box.ok("undo")
    try await settle(box, laptop)
    #expect(await titles(in: laptop) == ["Tides"])
    #expect(await poster(in: laptop) == samplePoster)
  }

  @Test func `after a match TMDB's facts count on both machines, and after undo the user's`() async throws {
    let laptop = try await joinedLaptop()
    await box.ok("match", "Tides", "--to", "tmdb:348")
    try await settle(box, laptop)
    #expect(await titles("director:ridley runtime:117", in: box) == ["Alien"])
    #expect(await titles("director:lee or runtime:65", in: laptop) == [])
    await box.ok("undo")
    try await settle(box, laptop)
    #expect(await titles(in: laptop) == ["Tides"])
  }
}
