import Testing

@testable import MoviesShelf

struct PlaybackTrackerTests {
  var tracker = PlaybackTracker(Playback(partCount: 1, lengths: [])) { $0 == "/ours" }

  @discardableResult mutating func send(_ events: [MPVEvent]) -> [MPV.Request] {
    events.compactMap { tracker.handle($0) }
  }

  func playing(_ seconds: ClosedRange<Int>) -> [MPVEvent] { seconds.map { .position(Double($0)) } }

  @Test mutating func `the next file on the playlist is not counted, and mpv is told to quit`() {
    send([.opening, .path("/ours"), .length(100)] + playing(0...2) + [.closed(reason: "stop")])
    let requests = send([.opening, .length(500), .path("/next"), .option(name: "aid", value: "3")] + playing(0...500))
    #expect(requests == [.subscribe, .quit])
    #expect(tracker.playback.secondsPlayed == 2)
    #expect(tracker.playback.length == 100)
    #expect(tracker.playback.options == nil)
    #expect(tracker.ending == .left(for: "/next"))
  }

  @Test(arguments: [[MPVEvent.reachedEnd], [.closed(reason: "eof")], [.closed(reason: "stop"), .idle]])
  mutating func `mpv is told to quit when our file is over`(events: [MPVEvent]) {
    #expect(send([.idle, .path("/ours")] + playing(0...2)).isEmpty)
    #expect(send(events) == [.quit])
  }

  @Test mutating func `our file is followed again when it is reopened`() {
    send([.path("/ours")] + playing(0...2) + [.closed(reason: "stop"), .opening, .path("/ours")] + playing(5...8))
    #expect(tracker.playback.secondsPlayed == 5)
  }

  @Test mutating func `a seek does not count, even if it lands past its target`() {
    send(playing(0...1) + [.seekBegan, .position(2), .position(9), .seekEnded] + playing(10...11))
    #expect(tracker.playback.secondsPlayed == 2)
  }

  @Test(arguments: [[MPVEvent.isCut(true), .length(60)], [.length(60), .isCut(true)]])
  mutating func `the length of a cut replaces that of the file`(events: [MPVEvent]) {
    tracker = PlaybackTracker(Playback(partCount: 1, lengths: [100])) { _ in true }
    send(events)
    #expect(tracker.playback.length == 60)
  }

  @Test mutating func `a length that grows is unknown until the end`() {
    send([.length(5)] + playing(0...4) + [.length(10)] + playing(5...10))
    #expect(tracker.playback.length == nil)
    #expect(!tracker.playback.isAtEnd)
    send([.reachedEnd])
    #expect(tracker.playback.length == 10)
  }

  @Test mutating func `the last choice of each track is kept`() {
    send([("aid", "1"), ("aid", "2"), ("sid", "no"), ("aid", "auto")].map { .option(name: $0, value: $1) })
    #expect(tracker.playback.options == ["aid": "2", "sid": "no"])
  }
}
