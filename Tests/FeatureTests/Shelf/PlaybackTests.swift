import Testing

@testable import MovieSwiftCore
@testable import MoviesShelf

struct PlaybackTests {
  func play(_ seconds: ClosedRange<Int>, in playback: inout Playback) {
    playback.move(to: Double(seconds.lowerBound), bySeeking: true)
    for second in seconds { playback.move(to: Double(second), bySeeking: false) }
  }

  @Test func `sittings add up, and what is played twice counts once`() {
    var playback = Playback(partCount: 1, lengths: [1_000])
    for span in [0...300, 200...500, 700...800, 450...750] { play(span, in: &playback) }
    #expect(playback.share == 0.8 && playback.elapsed == 750)
  }

  @Test func `a jump counts for nothing, whether it was told of or not`() {
    var playback = Playback(partCount: 1, lengths: [1_000])
    playback.move(to: 5, bySeeking: true)
    playback.move(to: 999, bySeeking: false)
    #expect(playback.share == 0 && playback.isAtEnd)
  }

  @Test func `a part that was never opened counts as unplayed, and a cut-off one by its claimed length`() {
    var playback = Playback(partCount: 2, lengths: [])
    playback.learn(length: 100)
    play(0...50, in: &playback)
    playback.learn(length: 50)
    #expect(playback.share == 0.25)
    #expect([playback.goToNextPart(), playback.goToNextPart()] == [true, false] && playback.elapsed == 0)
  }

  @Test func `mpv's messages are read, and a path is never an option`() {
    #expect(MPV.event(in: #"{"event":"property-change","id":2,"name":"time-pos","data":1.5}"#) == .position(1.5))
    #expect(MPV.event(in: #"{"request_id":0,"error":"success"}"#) == nil)
    #expect(
      MPV.target(CopyFiles.Part(path: "/--vo=x.mkv", size: 1, modified: 1), of: .video).suffix(2) == [
        "--", "/--vo=x.mkv",
      ])
  }

  @Test func `mediainfo's answer gives the streams, and none for junk`() throws {
    let answer = """
      [{"media": {"@ref": "/a", "track": [{"@type": "General", "Duration": "61.5"},
        {"@type": "Video", "Width": "3840", "Height": "1600", "transfer_characteristics": "PQ"},
        {"@type": "Audio", "Language": "en-US"}, {"@type": "Audio", "Language": "en"}, {"@type": "Text", "Language": "de"}]}},
       {"media": {"@ref": "/junk", "track": [{"@type": "General"}]}}, {"media": null}]
      """
    let found = MediaInfo.streams(inAnswer: Array(answer.utf8))
    let film = try #require(found["/a"])
    #expect(
      film.lengths == [61.5] && film.resolution == 2_160 && film.isHDR && film.audio == ["en"]
        && film.subtitles == ["de"])
    #expect(found["/junk"] == CopyFiles.Streams())
    #expect([(1_440, 1_080), (1_280, 536), (720, 576)].map(MediaInfo.resolution) == [1_080, 720, 576])
  }
}
