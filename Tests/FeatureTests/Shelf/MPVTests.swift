import Platform
import Testing

@testable import MovieSwiftCore
@testable import MoviesShelf
@testable import TestSupport

struct MPVTests {
  @Test(
    arguments: [
      (#""name":"time-pos","data":1.5"#, .position(1.5)), (#""name":"time-pos""#, nil),
      (#""name":"path","data":"/a""#, .path("/a")), (#""name":"file-format","data":"mkv_oc/mkv""#, .isCut(true)),
      (#""name":"eof-reached","data":false"#, nil), (#""name":"eof-reached","data":true"#, .reachedEnd),
      (#""name":"options/sid","data":"no""#, .option(name: "sid", value: "no")),
      (#""name":"options/script","data":"x""#, nil),
    ] as [(String, MPVEvent?)])
  func `a change of a property is read`(fields: String, event: MPVEvent?) {
    #expect(MPVEvent(line: #"{"event":"property-change",\#(fields)}"#) == event)
  }

  @Test func `any path comes back from mpv as it was`() throws {
    var random = Seeded(1)
    for _ in 0..<200 {
      let path = random.text()
      let line = try String(json: ["event": "property-change", "name": "path", "data": path])
      #expect(MPVEvent(line: line) == .path(path))
    }
  }

  @Test func `only a file that really is Matroska may follow references`() throws {
    let folder = TemporaryFolder()
    func options(_ name: String, _ bytes: [UInt8]) throws -> [String] {
      let path = folder.path + "/" + name
      try Files.create(path, with: bytes)
      return MPV.target(CopyFiles.Part(path: path, size: bytes.count, modified: 1), of: .video).options
    }
    #expect(try options("film.avi", [0x1a, 0x45, 0xdf, 0xa3, 1]).contains("--access-references=yes"))
    #expect(try options("list.mkv", Array("#EXTM3U".utf8)).isEmpty)
  }

  @Test(arguments: [
    ("NSR02 BDMV", true), ("NSR02 \0B\0D\0M\0V", true), ("NSR03", true), ("NSR02 VIDEO_TS", false),
    ("NSR03 VIDEO_TS BDMV", false), ("", false),
  ])
  func `a small image is told by what is in it`(header: String, isBluRay: Bool) {
    #expect(DiscImage.isBluRay(header: Array(header.utf8), size: 4_000_000_000) == isBluRay)
  }

  @Test func `an image that no DVD could hold is a Blu-ray`() {
    #expect(DiscImage.isBluRay(header: [], size: 25_000_000_000))
  }

  @Test(arguments: [
    ("~/bin/mpv --fs", ["/home/a/bin/mpv", "--fs"]), ("'~/My Apps/mpv'", ["/home/a/My Apps/mpv"]),
    (#"mpv --title="A B" $(x)"#, ["mpv", "--title=A B", "$(x)"]), ("mpv --title=Bob's", ["mpv", "--title=Bob's"]),
  ])
  func `the player's setting is split into words`(setting: String, words: [String]) {
    #expect(PlayerCommand(setting, home: "/home/a").words == words)
  }

  @Test func `any quoted words come back as they were`() {
    var random = Seeded(2)
    for _ in 0..<200 {
      let words = (0..<random.number(1...3)).map { _ in random.text().unicodeScalars.filter { $0 != "\0" } }
      let quoted = words.map { "'" + $0.map { $0 == "'" ? #"'\''"# : String($0) }.joined() + "'" }
      #expect(Subprocess.words(in: quoted.joined(separator: " ")) == words.map { String($0) })
    }
  }

  @Test(arguments: [
    ("mpv", true), ("/opt/x/mpv --fs", true), ("nice -n 5 mpv", true), ("io.mpv.Mpv", true),
    ("flatpak run --user io.mpv.Mpv//stable", true), ("vlc", false), ("smplayer -backend mpv", false),
    ("vlc --config=/a/mpv", false), ("", false),
  ])
  func `mpv is recognised however it is started`(setting: String, isMPV: Bool) {
    #expect(PlayerCommand(setting, home: nil).isMPV == isMPV)
  }
}
