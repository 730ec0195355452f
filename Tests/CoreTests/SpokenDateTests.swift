import MovieSwiftCore
import Testing

@testable import TestSupport

struct SpokenDateTests {
  /// A Sunday.
  let today = someDay

  @Test(arguments: [
    ("last friday", "2026-03-13"), ("Fri", "2026-03-13"), ("sunday", "2026-03-15"), ("last sunday", "2026-03-08"),
    ("monday", "2026-03-09"), ("last night", "2026-03-14"), ("2 days ago", "2026-03-13"), ("a week ago", "2026-03-08"),
    ("three weeks ago", "2026-02-22"), ("3 months ago", "2025-12"), ("last year", "2025"), ("Dec 20", "2025-12-20"),
    ("March 15th", "2026-03-15"), ("16 Mar", "2025-03-16"), ("Feb 29", "2024-02-29"), ("Dec. 20, 2019", "2019-12-20"),
    ("1st of May 2019", "2019-05-01"), ("May 2019", "2019-05"), ("december", "2025-12"), ("last march", "2025-03"),
  ])
  func `a date in words is the latest that has come`(text: String, date: String) throws {
    #expect(try CalendarDate.typed(text, today: today)?.description == date)
  }

  @Test(arguments: [
    "", "tomorrow", "next friday", "Feb 30", "Dec 20 2026", "Dec 20 19", "may june", "-2 days ago", "2 days",
    "9999999999999 weeks ago", "500 years ago", "ma", "last",
  ])
  func `what is no past date is refused`(text: String) {
    #expect(throws: Problem.self) { try CalendarDate.typed(text, today: today) }
  }

  @Test func `whatever words are taken give a real date that has come`() throws {
    var random = Seeded(13)
    var dates = AcceptedInputs()
    let words = [
      "last", "ago", "days", "weeks", "months", "years", "fri", "feb", "dec", "29", "31st", "2", "2024", "a",
    ]
    for _ in 0..<3000 * effort {
      let day = today.adding(days: random.number(-2000...2000))
      let text = (0..<random.number(1...3)).map { _ in random.chance(8) ? random.text() : random.pick(words) }
      let date = try dates.read { try CalendarDate.typed(text.joined(separator: " "), today: day) }
      guard let date else { continue }
      #expect(date <= day, "\(text)")
      #expect(CalendarDate(date.description) == date, "\(text)")
    }
    dates.expect(atLeast: 150)
  }
}
