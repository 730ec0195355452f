import MovieSwiftCore
import Testing

@testable import TestSupport

struct LengthTests {
  @Test(arguments: [
    ("90", 90), ("90m", 90), ("90 min", 90), ("90 Minutes", 90), ("2h", 120), ("2 hours", 120), ("1.5h", 90),
    ("1,5h", 90), ("1h30", 90), ("1h 30m", 90), ("1 hr 5 mins", 65), ("1:30", 90), ("0:07", 7),
  ])
  func `a length is read as people type it`(text: String, minutes: Int) { #expect(Length.minutes(in: text) == minutes) }

  @Test(arguments: ["", "h", "m", "long", "-5", "1.5", "1h60", "1.5h30", "1 30", "1:2:3", "99999999999999999999h"])
  func `other text is no length`(text: String) { #expect(Length.minutes(in: text) == nil) }

  @Test func `hours and minutes add up, however they are written`() {
    var random = Seeded(1)
    for _ in 1...500 {
      let (hours, minutes) = (random.number(0...30), random.number(0...59))
      let text = "\(hours)\(random.pick(["h", "H ", " hours ", ":"]))\(minutes)\(random.pick(["", "m", " min"]))"
      #expect(Length.minutes(in: text) == hours * 60 + minutes, "\(text)")
    }
  }

  @Test func `no text gives a length below zero`() {
    var random = Seeded(2)
    for _ in 1...2_000 {
      let text = random.text(from: ["1", "30", "h", "m", ":", ".", "-", " "])
      #expect((Length.minutes(in: text) ?? 0) >= 0, "\(text)")
    }
  }
}
