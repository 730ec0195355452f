import MovieSwiftCore
import Platform

/// A goal as the user typed it. What is nil stays as it was, or in a new goal takes its default.
package struct GoalDraft: Sendable {
  package static let counts: ClosedRange<Int> = 1...1_000_000

  package var name: String
  package var count: Int?
  /// Blank text removes the query.
  package var query: String?
  /// Each may be a day, a month or a year. `from` alone runs to the end of its year.
  package var from: String?
  package var to: String?

  package init(name: String, count: Int? = nil, query: String? = nil, from: String? = nil, to: String? = nil) {
    self.name = name
    self.count = count
    self.query = query
    self.from = from
    self.to = to
  }

  func goal(changing old: Goal?, today: CalendarDate) throws(Problem) -> Goal {
    guard let name = name.trimmed.nonEmpty else {
      throw Problem(.badInput, "A goal needs a name.", "Give one, as in \"Films by women\".")
    }
    guard let count = count ?? old?.count else {
      throw Problem(.badInput, "Nothing says how many films the goal is.", "Give a number, as in --count 52.")
    }
    let (first, last) = try days(changing: old, today: today)
    guard first <= last else {
      throw Problem(.badInput, "The goal would end on \(last), before it starts on \(first).", "Give a later end.")
    }
    return Goal(name: name, count: count, query: (query ?? old?.query)?.trimmed.nonEmpty, from: first, to: last)
  }

  private func days(changing old: Goal?, today: CalendarDate) throws(Problem) -> (CalendarDate, CalendarDate) {
    let start = try Self.date(from, today: today)?.firstDay
    let end = try Self.date(to, today: today)?.lastDay
    if let start { return (start, end ?? start.wholeYear.lastDay) }
    guard let end else { return (old?.from ?? today.wholeYear.firstDay, old?.to ?? today.wholeYear.lastDay) }
    return (old?.from ?? min(today, end).wholeYear.firstDay, end)
  }

  /// Words such as "Dec 20" are refused, since elsewhere they mean a day in the past, and here may mean one to come.
  private static func date(_ typed: String?, today: CalendarDate) throws(Problem) -> CalendarDate? {
    guard let text = typed?.trimmed else { return nil }
    if let date = CalendarDate(text.replacing("/", with: "-")) { return date }
    if text.lowercased() == "today" { return today }
    throw Problem(.badInput, "“\(text)” is no date for a goal.", "Give one as in 2027, 2027-03, 2027-03-01 or today.")
  }
}

extension CalendarDate {
  fileprivate var wholeYear: CalendarDate { CalendarDate(year: year) ?? self }
  fileprivate var firstDay: CalendarDate { CalendarDate(year: year, month: month ?? 1, day: day ?? 1) ?? self }

  fileprivate var lastDay: CalendarDate {
    guard day == nil else { return self }
    return (28...31).compactMap { CalendarDate(year: year, month: month ?? 12, day: $0) }.last ?? self
  }
}
