import Testing

@testable import MovieSwiftCore
@testable import MoviesCollection
@testable import TestSupport

struct GoalPaceTests {
  let today = CalendarDate("2026-03-15")!

  func days(from: String?, to: String?) throws -> String {
    let goal = try GoalDraft(name: "Weekly", count: 52, from: from, to: to).goal(changing: nil, today: today)
    return "\(goal.from) \(goal.to)"
  }

  @Test(arguments: [
    (0, "2026-12-30", "not begun; it starts in 2 days"), (0, "2027-01-01", "on pace; 1.0 a week needed"),
    (20, "2027-07-03", "6 behind; 1.2 a week needed"), (30, "2027-07-03", "4 ahead; 0.8 a week needed"),
    (51, "2027-12-31", "on pace; 1 to go today"), (52, "2028-01-01", "reached"), (50, "2028-01-01", "ended, 2 short"),
  ])
  func `the pace follows the days that have gone`(done: Int, day: String, words: String) throws {
    let goal = try GoalDraft(name: "Weekly", count: 52, from: "2027").goal(changing: nil, today: today)
    #expect(GoalPace(of: goal, done: done, today: CalendarDate(day)!).words == words)
  }

  @Test func `a goal is for this year unless it says when`() throws {
    #expect(try days(from: nil, to: nil) == "2026-01-01 2026-12-31")
    #expect(try days(from: "2027", to: nil) == "2027-01-01 2027-12-31")
    #expect(try days(from: "today", to: nil) == "2026-03-15 2026-12-31")
    #expect(try days(from: "2028-02", to: "2028-02") == "2028-02-01 2028-02-29")
    #expect(try days(from: nil, to: "2024-06") == "2024-01-01 2024-06-30")
  }

  @Test func `a change keeps what it does not name`() throws {
    let old = try GoalDraft(name: "Noir", count: 5, query: "tag:noir", from: "2027").goal(changing: nil, today: today)
    let recounted = try GoalDraft(name: "Noir", count: 9).goal(changing: old, today: today)
    #expect(recounted.words == "9 films in 2027, counting only tag:noir")
    #expect(try GoalDraft(name: "Noir", query: "").goal(changing: old, today: today).words == "5 films in 2027")
  }

  @Test func `any dates that are taken are whole days that run forwards`() throws {
    var random = Seeded(1)
    var goals = AcceptedInputs()
    let dates = ["2026", "2027-02", "2028/02/29", "2027-02-29", "today", "9999", "", "Dec 20", "2026-13", "-1"]
    for _ in 0..<200 * effort {
      let draft = GoalDraft(name: "Any", count: 1, from: random.pick(dates), to: random.pick(dates))
      guard let goal = try goals.read({ try draft.goal(changing: nil, today: today) }) else { continue }
      #expect(goal.from.day != nil)
      #expect(goal.to.day != nil)
      #expect(goal.from <= goal.to)
    }
    goals.expect(atLeast: 10)
  }
}
