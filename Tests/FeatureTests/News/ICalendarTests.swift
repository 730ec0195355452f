import Foundation
import Testing

@testable import MovieSwiftCore
@testable import MoviesNews
@testable import TestSupport

struct ICalendarTests {
  static func lines(ofReleaseOn day: String, kind: ReleaseDay.Kind = .cinema) throws -> [String] {
    let release = ReleaseDay(kind: kind, day: try #require(CalendarDate(day)), isRegional: true)
    let event = CalendarEvent(release, of: FilmRow(Movie(id: .tmdb(7), title: "Salt, Pepper")))
    return String(decoding: ICalendar.bytes(of: [event], at: NewsDay.start), as: UTF8.self)
      .components(separatedBy: "\r\n")
  }

  @Test(arguments: [
    "DTSTART;VALUE=DATE:20261231", "DTEND;VALUE=DATE:20270101", "DTSTAMP:20260315T120000Z",
    #"SUMMARY:Salt\, Pepper out in cinemas"#,
  ])
  func `an event takes its whole day`(line: String) throws {
    let lines = try Self.lines(ofReleaseOn: "2026-12-31")
    #expect(lines.contains(line))
  }

  @Test func `an id stays when the date moves, and differs between kinds`() throws {
    let events = [
      try Self.lines(ofReleaseOn: "2027-01-08"), try Self.lines(ofReleaseOn: "2027-05-01"),
      try Self.lines(ofReleaseOn: "2027-01-08", kind: .disc),
    ]
    let ids = events.flatMap { lines in lines.filter { $0.hasPrefix("UID:") } }
    #expect(ids == ["UID:tmdb-7-cinema@movies", "UID:tmdb-7-cinema@movies", "UID:tmdb-7-disc@movies"])
  }

  @Test func `text can't end its line or its value`() {
    #expect(ICalendar.escaped("a;b,c\\d\r\nEND:VEVENT\n\u{1b}") == #"a\;b\,c\\d\nEND:VEVENT\n "#)
  }

  @Test(arguments: 0..<20)
  func `folded text has short whole lines, and unfolds to itself`(seed: Int) {
    var random = Seeded(seed)
    let text = "SUMMARY:" + ICalendar.escaped(random.text(upTo: 200))
    let lines = ICalendar.folded(text).split(separator: UInt8(ascii: "\n")).map { Array($0.dropLast()) }
    let unfolded: [UInt8] = lines[0] + lines.dropFirst().flatMap { $0.dropFirst() }
    #expect(lines.allSatisfy { $0.count <= 75 })
    #expect(lines.allSatisfy { String(validating: $0, as: UTF8.self) != nil })
    #expect(unfolded == Array(text.utf8))
  }
}
