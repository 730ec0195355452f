import Testing

@testable import MovieSwiftCore
@testable import MoviesShelf

struct DiskChangesTests {
  func files(_ path: String, size: Int = 100) -> CopyFiles {
    CopyFiles(root: "/films", kind: .video, parts: [.init(path: path, size: size, modified: 1)])
  }

  func scan(finding found: [CopyFiles], after stored: [Copy.ID: CopyFiles], isGone: Bool = false) -> DiskChanges {
    let videos = found.map { ScannedVideo(files: $0, name: nil, isAlone: true, nfoFiles: []) }
    return DiskChanges(videos, with: stored, under: ["/films"]) { _ in isGone }
  }

  @Test func `a renamed file is the same copy`() {
    let changes = scan(finding: [files("/films/Alien.mkv")], after: [1: files("/films/a.mkv")])
    #expect(changes.known.mapValues(\.path) == [1: "/films/Alien.mkv"])
    #expect(changes.moved == [1])
    #expect(changes.missing.isEmpty)
  }

  @Test func `of two new files that are alike, neither is taken for the missing one`() {
    let changes = scan(finding: [files("/films/b.mkv"), files("/films/c.mkv")], after: [1: files("/films/a.mkv")])
    #expect(changes.new.map(\.path) == ["/films/b.mkv", "/films/c.mkv"])
    #expect(changes.missing == [1])
  }

  @Test(arguments: [true, false])
  func `a file from elsewhere has moved here only if it has left its place`(isGone: Bool) {
    let changes = scan(finding: [files("/films/a.mkv")], after: [1: files("/inbox/a.mkv")], isGone: isGone)
    #expect(changes.moved == (isGone ? [1] : []))
  }

  @Test func `a copy in a folder with a longer name is not missed`() {
    #expect(scan(finding: [], after: [1: files("/films/a.mkv"), 2: files("/films 2/b.mkv")]).missing == [1])
  }

  @Test func `a file's streams are kept until it changes`() {
    var old = files("/films/a.mkv")
    old.streams = CopyFiles.Streams()
    #expect(scan(finding: [files("/films/a.mkv")], after: [1: old]).known[1]?.files == old)
    let larger = files("/films/a.mkv", size: 200)
    #expect(scan(finding: [larger], after: [1: old]).known[1]?.files == larger)
  }
}
