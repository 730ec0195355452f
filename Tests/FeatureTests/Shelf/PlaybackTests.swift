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
    #expect(playback.secondsPlayed == 800)
    #expect(playback.elapsed == 750)
  }

  @Test func `a jump counts for nothing, whether it was told of or not`() {
    var playback = Playback(partCount: 1, lengths: [1_000])
    playback.move(to: 5, bySeeking: true)
    playback.move(to: 999, bySeeking: false)
    #expect(playback.secondsPlayed == 0)
    #expect(playback.isAtEnd)
  }

  @Test func `a part that was never opened counts as unplayed, and a cut-off one by its claimed length`() {
    var playback = Playback(partCount: 2, lengths: [])
    playback.learn(length: 100)
    play(0...50, in: &playback)
    playback.learn(length: 50)
    #expect(playback.length == 200)
    #expect([playback.goToNextPart(), playback.goToNextPart()] == [true, false] && playback.elapsed == 0)
  }

  @Test func `a position that release 1 stored is still read`() throws {
    let stored = #"{"part":1,"parts":[{"length":60,"played":[[0,60]]},{"played":[[0,10.5]]}],"position":10.5}"#
    let playback = try stored.decodedJSON(as: Playback.self)
    #expect(playback.elapsed == 70.5)
    #expect(playback.secondsPlayed == 70.5)
  }

  @Test func `the lengths of only some parts are not used`() {
    #expect(Playback(partCount: 2, lengths: [100]).length == nil)
  }

  @Test(arguments: [
    // The runtime in minutes, the copy's length and the seconds played.
    (120, 7_200, 5_760, true), (120, 7_200, 5_700, false),
    // PAL is 4% faster, and a shorter cut is still the film.
    (120, 6_912, 5_540, true), (120, 6_000, 5_600, true),
    // A longer cut is judged by its own length.
    (120, 12_000, 7_200, false),
    // A theme and a recording that was cut off are not the film.
    (120, 3, 3, false), (120, 4_500, 4_500, false),
    // A short film's runtime is rounded.
    (1, 46, 46, true), (3, 125, 110, true), (1, 3, 3, false),
    // Without a runtime, the copy's length is all there is.
    (0, 600, 480, true), (0, 600, 300, false),
  ])
  func `a film is seen when about its length was played`(minutes: Int, copy: Int, played: Int, isSeen: Bool) {
    var playback = Playback(partCount: 1, lengths: [Double(copy)])
    play(0...played, in: &playback)
    #expect(FilmLength(minutes: minutes).isSeen(in: playback) == isSeen)
  }

  @Test func `a copy is compared with the runtime, or else with the longest copy`() {
    let copies = [3, 4_000, 7_000].map { Playback(partCount: 1, lengths: [$0]) }
    #expect(copies.map(FilmLength(minutes: 120).fit) == [.farShorter, .shorter, .whole])
    #expect(copies.map(FilmLength(minutes: nil, copies: [3, 7_000]).fit) == [.farShorter, .whole, .whole])
  }

  @Test func `a copy of unknown length is judged by the runtime, or else not at all`() {
    var playback = Playback(partCount: 1, lengths: [])
    play(0...500, in: &playback)
    #expect(FilmLength(minutes: 10).isSeen(in: playback))
    #expect(!FilmLength(minutes: 20).isSeen(in: playback))
    #expect(!FilmLength(minutes: nil).isSeen(in: playback))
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
