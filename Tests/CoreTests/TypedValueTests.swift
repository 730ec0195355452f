import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct TypedValueTests {
  let texts: [String] = {
    var random = Seeded(4)
    let pieces = ["1", "2", "0", "5", "10", "2019", "-", "/", ".", ",", "½", "★", "..", "s"]
    return (0..<3000 * effort).map { _ in random.text(from: pieces, upTo: 5) }
  }()

  @Test func `any rating that is taken reads back as itself`() throws {
    var ratings = AcceptedInputs()
    for text in texts {
      guard let rating = try ratings.read({ try Rating.typed(text) }) else { continue }
      #expect(try Rating.typed(rating.description) == rating, "\(text.debugDescription)")
    }
    ratings.expect(atLeast: 90)
  }

  @Test func `any date that is taken has come, and reads back as itself`() throws {
    var dates = AcceptedInputs()
    for text in texts {
      guard let date = try dates.read({ try CalendarDate.typed(text, today: someDay) }) else { continue }
      #expect(date <= someDay, "\(text.debugDescription)")
      #expect(CalendarDate(date.description) == date, "\(text.debugDescription)")
    }
    dates.expect(atLeast: 10)
  }

  @Test func `any years that are taken run forwards`() throws {
    var filters = AcceptedInputs()
    for text in texts {
      let years = try filters.read { () -> [Int]? in
        var filter = DiscoverFilter()
        try filter.setYears(text)
        return [filter.firstYear, filter.lastYear].compactMap { $0 }.nonEmpty
      }
      guard let years else { continue }
      #expect(years == years.sorted(), "\(text.debugDescription)")
    }
    filters.expect(atLeast: 10)
  }
}
