import Testing

@testable import MovieSwiftCore
@testable import MoviesNews

struct TrackedFilmTests {
  @Test func `the first look only takes note`() {
    var film = TrackedFilm.wantedFromStart
    let releases = [NewsDay.release(.theatrical, -3), NewsDay.release(.digital, 40)]
    let events = film.see(onDay: 0, services: ["MUBI"], releases: releases)
    #expect(events.isEmpty)
  }

  @Test func `an offer is told each time that it comes or goes`() {
    var film = TrackedFilm.wantedFromStart
    let offers: [[String]] = [[], ["MUBI", "Hulu"], ["MUBI"], [], ["MUBI"]]
    let told = offers.enumerated().map { day, services in film.see(onDay: day, services: services).map(\.kind) }
    #expect(told == [[], [.streaming], [], [.left], [.streaming]])
  }

  @Test func `a service's plans count as one service`() {
    var film = TrackedFilm.wantedFromStart
    film.see(onDay: 0)
    let arrival = film.see(onDay: 1, services: ["Netflix Standard with Ads", "Netflix"])
    let onePlanLess = film.see(onDay: 2, services: ["Netflix"])
    #expect(arrival.map(\.service) == ["Netflix"])
    #expect(onePlanLess.isEmpty)
  }

  @Test func `an answer that lacks its parts changes nothing`() {
    var film = TrackedFilm.wantedFromStart
    let releases = [NewsDay.release(.theatrical, 20)]
    film.see(onDay: 0, services: ["MUBI"], releases: releases)
    let partial = film.see(onDay: 1, services: nil, releases: nil, firstRelease: 5)
    let whole = film.see(onDay: 2, services: ["MUBI"], releases: releases)
    #expect(partial.isEmpty)
    #expect(whole.isEmpty)
  }

  @Test func `a date is told when it is set, when it moves, and once when it arrives`() {
    var film = TrackedFilm.wantedFromStart
    film.see(onDay: 0)
    let set = film.see(onDay: 1, releases: [NewsDay.release(.digital, 10)])
    let moved = film.see(onDay: 2, releases: [NewsDay.release(.digital, 12)])
    let waiting = [11, 12, 13].map { day in film.wait(untilDay: day).map(\.kind) }
    #expect(set.map(\.kind) == [.dated])
    #expect(moved.map(\.movedFrom) == [NewsDay.date(10)])
    #expect(waiting == [[], [.released], []])
  }

  @Test(arguments: [(-5, true), (-400, false)])
  func `a release that TMDB adds afterwards is news only if it is recent`(day: Int, isNews: Bool) {
    var film = TrackedFilm.wantedFromStart
    film.see(onDay: 0)
    let events = film.see(onDay: 1, releases: [NewsDay.release(.physical, day)])
    #expect(events.map(\.kind) == (isNews ? [.released] : []))
  }

  @Test func `a past date that is corrected is not told again`() {
    var film = TrackedFilm.wantedFromStart
    film.see(onDay: 0, releases: [NewsDay.release(.theatrical, -4)])
    let events = film.see(onDay: 1, releases: [NewsDay.release(.theatrical, -2)])
    #expect(events.isEmpty)
  }

  @Test func `a date that TMDB drops and restores is no news`() {
    var film = TrackedFilm.wantedFromStart
    let releases = [NewsDay.release(.theatrical, 20)]
    film.see(onDay: 0, releases: releases, firstRelease: -2)
    let dropped = film.see(onDay: 1, firstRelease: -2)
    let restored = film.see(onDay: 2, releases: releases, firstRelease: -2)
    #expect(dropped.isEmpty)
    #expect(restored.isEmpty)
  }

  @Test func `a general release is preferred to a limited one, and a premiere never counts`() {
    let releases = [NewsDay.release(.premiere, 1), NewsDay.release(.limited, 5), NewsDay.release(.theatrical, 9)]
    #expect(ReleaseDay.days(among: releases, orElse: nil).map(\.day) == [NewsDay.date(9)])
    #expect(ReleaseDay.days(among: Array(releases.prefix(2)), orElse: nil).map(\.day) == [NewsDay.date(5)])
  }

  @Test func `the first release stands in only where the region has no date that counts`() {
    let first = NewsDay.date(3)
    let standIn = ReleaseDay(kind: .cinema, day: first, isRegional: false)
    #expect(ReleaseDay.days(among: [NewsDay.release(.television, 9)], orElse: first) == [standIn])
    #expect(ReleaseDay.days(among: [NewsDay.release(.digital, 9)], orElse: first).map(\.kind) == [.digital])
    #expect(ReleaseDay.days(among: [], orElse: CalendarDate(year: 2030)).isEmpty)
  }
}
