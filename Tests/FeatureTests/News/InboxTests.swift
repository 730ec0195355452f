import Testing

@testable import MovieSwiftCore
@testable import MoviesNews

struct InboxTests {
  static let film = Film(id: .tmdb(1), title: "Salt")

  static func moved(from old: Int, to new: Int) -> NewsEvent {
    let release = ReleaseDay(kind: .cinema, day: NewsDay.date(new), isRegional: true)
    return NewsEvent(kind: .dated, date: release.day, release: release, movedFrom: NewsDay.date(old))
  }

  static func inbox(with events: [NewsEvent]) -> Inbox {
    var inbox = Inbox()
    for event in events { inbox.add(event, about: film, at: NewsDay.start) }
    return inbox
  }

  @Test func `an offer that comes and goes unread leaves nothing`() {
    let events = [NewsEvent(kind: .streaming, service: "MUBI"), NewsEvent(kind: .left, service: "MUBI")]
    #expect(Self.inbox(with: events).entries.isEmpty)
  }

  @Test func `two unread moves are one, from the day that the user knew`() {
    let inbox = Self.inbox(with: [Self.moved(from: 5, to: 9), Self.moved(from: 9, to: 20)])
    #expect(inbox.entries.map(\.event) == [Self.moved(from: 5, to: 20)])
  }

  @Test func `a date that moves and moves back unread leaves nothing`() {
    #expect(Self.inbox(with: [Self.moved(from: 5, to: 9), Self.moved(from: 9, to: 5)]).entries.isEmpty)
  }

  @Test func `read news is dropped sooner than unread`() {
    var inbox = Self.inbox(with: [NewsEvent(kind: .left, service: "MUBI"), NewsEvent(kind: .left, service: "Hulu")])
    inbox.markRead([1])
    inbox.dropOld(at: NewsDay.time(91))
    #expect(inbox.entries.map(\.id) == [2])
  }
}
