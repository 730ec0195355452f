import Foundation
import Testing

@testable import MovieSwiftCore
@testable import MoviesNews

struct FetchScheduleTests {
  @Test(arguments: [(0, 1), (30, 1), (-30, 1), (31, 3), (-365, 3), (-366, 7)])
  func `a film is checked more often near its release`(release: Int, days: Int) {
    let releases = [ReleaseDay(kind: .cinema, day: NewsDay.date(release), isRegional: true)]
    #expect(FetchSchedule.days(betweenChecksOf: releases, today: NewsDay.date(0)) == days)
  }

  @Test func `old films take turns, and each has one turn in a week`() {
    var film = TrackedFilm.wantedFromStart
    film.see(onDay: 0, firstRelease: -4_000)
    var films = Dictionary(uniqueKeysWithValues: (1...700).map { (MovieID.tmdb($0), film) })
    var asked: [[MovieID]] = []
    for day in 1...7 {
      let schedule = FetchSchedule(clock: WallClock { NewsDay.time(day) })
      let due = films.filter { schedule.isDue($0.key, $0.value) }.map(\.key)
      for id in due { films[id]?.checkedAt = NewsDay.time(day) }
      asked.append(due)
    }
    #expect(asked.flatMap { $0 }.sorted() == films.keys.sorted())
    #expect(asked.allSatisfy { $0.count < 150 })
  }

  @Test func `a run soon after another asks nothing, even across midnight`() {
    for hour in 0..<24 {
      let checked = NewsDay.start.addingTimeInterval(Double(hour) * 3_600)
      var person = TrackedPerson(since: checked)
      person.checkedAt = checked
      let schedule = FetchSchedule(clock: WallClock { checked.addingTimeInterval(7_200) })
      #expect(!schedule.isDue(person))
    }
  }
}
