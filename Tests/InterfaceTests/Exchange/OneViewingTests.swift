import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

/// One evening's viewing is one, however many records there are of it.
struct OneViewingTests {
  let box = Sandbox()

  func history(_ times: String...) -> String {
    let plays = times.enumerated().map { number, time in
      #"{"id": \#(number), "watched_at": "\#(time)", "type": "movie", "movie": {"title": "Heat", "ids": {"tmdb": 949}}}"#
    }
    return "[" + plays.joined(separator: ",") + "]"
  }

  var days: [String?] { get throws { try box.state().records[.tmdb(949)]?.viewings.map(\.date?.description) ?? [] } }

  @Test func `a play that was reported three times is one, and a second showing is another`() async throws {
    let thrice = history("2026-01-10T12:04:00Z", "2026-01-10T12:03:00Z", "2026-01-10T12:03:00Z", "2026-01-10T15:30:00Z")
    await box.importing(["watched-history.json": thrice])
    #expect(try days.count == 2)
    #expect(await box.importing(["watched-history.json": thrice])["changed"] as? Bool == false)
  }

  @Test(arguments: [["6/19/25", "6/20/25"], ["6/20/25", "6/19/25"]])
  func `a film that Netflix shows again when it is finished is one, on its first day`(order: [String]) async throws {
    for day in order { await box.importing(["NetflixViewingHistory.csv": "Title,Date\n\"Heat\",\"\(day)\""]) }
    #expect(try days == ["2025-06-19"])
  }

  @Test(arguments: [false, true])
  func `a play that ends after midnight is the diary's entry of the evening`(isDiaryFirst: Bool) async throws {
    box.write("diary.csv", diaryHeader + ",Heat,1995,https://boxd.it/1,5,,,2024-04-01")
    box.write("watched-history.json", history("2024-04-02T07:40:00Z"))
    let files = ["watched-history.json", "diary.csv"]
    for file in isDiaryFirst ? files.reversed() : files {
      #expect(await box.shell("TZ=America/Los_Angeles movies import \(file)").code == 0)
    }
    #expect(try days == ["2024-04-01"])
    #expect(try box.state().records[.tmdb(949)]?.viewings.first?.rating?.stars == 5)
  }

  @Test func `a play of the next afternoon is another viewing`() async throws {
    await box.ok("watch", "Heat", "--on", "2024-04-01")
    box.write("watched-history.json", history("2024-04-02T15:00:00Z"))
    await box.shell("TZ=UTC movies import watched-history.json")
    #expect(try days == ["2024-04-01", "2024-04-02"])
  }

  @Test func `logging a day twice says so, and a terminal asks`() async throws {
    let watch = ["watch", "Heat", "--on", "2024-04-01"]
    #expect(await !box.run(watch).err.contains("already"))
    await box.run(watch, columns: 80, answers: ["n"])
    #expect(try days.count == 1)
    await box.run(watch, columns: 80, answers: ["y"])
    #expect(await box.run(watch).err.contains("already"))
    #expect(try days.count == 3)
  }
}
