import Platform
import Testing

@testable import MovieSwiftCore
@testable import MoviesSources
@testable import TestSupport

struct NewPlaysTests {
  /// One film at a server that counts plays, with what a library and a machine remember of it.
  private struct Follower {
    var provenance = Provenance()
    var drift: CountDrift?
    var isFirstReading = true

    var days: [String] { provenance.traces.compactMap(\.lastSeen.date?.description) }

    mutating func read(count: Int, _ time: String, wasStopped: Bool = false) {
      let counter = ServerFilm.Counter(count: count, last: Play(onWallClock: time), wasLastStopped: wasStopped)
      let film = ServerFilm(clue: FilmClue(title: "Alien"), counter: counter)
      let plays = NewPlays(of: film, after: provenance, drift: drift, isFirstReading: isFirstReading)
      provenance.traces += plays.viewings.map { Trace(.watched($0)) }
      provenance.playCount = plays.count ?? provenance.playCount
      drift = plays.drift
      isFirstReading = false
    }
  }

  @Test func `a new time alone is no viewing`() {
    var follower = Follower()
    follower.read(count: 1, "2024-03-01 21:00:00")
    follower.read(count: 1, "2024-03-05 21:00:00")
    #expect(follower.days == ["2024-03-01"])
  }

  @Test func `a count that rises twice around midnight is one viewing`() {
    var follower = Follower()
    follower.read(count: 1, "2024-03-01 23:55:00")
    follower.read(count: 2, "2024-03-02 00:05:00")
    #expect(follower.days == ["2024-03-01"])
  }

  @Test func `the time of a stopped rewatch does not date the past`() {
    var follower = Follower()
    follower.read(count: 1, "2024-03-01 21:00:00", wasStopped: true)
    #expect(follower.days.isEmpty)
  }

  @Test func `a play after the film was marked unwatched is a viewing`() {
    var follower = Follower()
    follower.read(count: 3, "2024-03-01 21:00:00")
    follower.read(count: 0, "")
    follower.read(count: 1, "2024-04-01 21:00:00")
    #expect(follower.days == ["2024-03-01", "2024-04-01"])
  }

  @Test func `a count that a rebuilt server gets back is no viewing`() {
    var follower = Follower()
    follower.read(count: 1, "2024-03-01 21:00:00")
    follower.read(count: 1, "2024-03-05 21:00:00")
    follower.read(count: 0, "")
    follower.read(count: 1, "2024-03-05 21:00:00")
    #expect(follower.days == ["2024-03-01"])
  }

  @Test func `however plays, stops, unmarkings and rebuilds follow each other, the finished plays are logged`() {
    var random = Seeded(4)
    for _ in 0..<100 * effort {
      var follower = Follower()
      var count = 0
      var time = ""
      var finished: [String] = []
      for offset in 0..<20 {
        let day = someDay.adding(days: offset).description
        switch random.number(0...3) {
        case 0:
          count += 1
          time = day + " 21:00:00"
          finished.append(day)
        case 1: time = day + " 21:00:00"
        case 2: (count, time) = (0, "")
        default: follower.read(count: 0, "")
        }
        for _ in 0..<random.number(1...2) { follower.read(count: count, time) }
      }
      #expect(follower.days == finished)
    }
  }
}
