import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import MoviesShelf
@testable import TestSupport

struct MissingFilesTests {
  let folder = TemporaryFolder()

  /// Whether the first of the missing files counts as deleted.
  func isGone(_ missing: String..., beside found: [String] = ["Heat.mkv"]) -> Bool {
    let copies = (missing + found).map { name in
      CopyFiles(root: folder.path, kind: .video, parts: [.init(path: folder.path + "/" + name, size: 1, modified: 1)])
    }
    let stored = Dictionary(uniqueKeysWithValues: zip(1..., copies))
    return MissingFiles(stored: stored) { id, _ in id > missing.count }.isGone(copies[0])
  }

  @Test(arguments: ["Alien.mkv", "Alien/Alien.mkv"])
  func `a film that is missing from beside another was deleted`(path: String) { #expect(isGone(path)) }

  @Test func `where nothing is found, the drive may be away`() { #expect(!isGone("Alien.mkv", beside: [])) }

  @Test func `a missing folder of several films may be a drive`() {
    #expect(!isGone("usb/Alien.mkv", "usb/Aliens.mkv"))
  }

  @Test func `an empty folder may be where a drive is mounted`() throws {
    try Files.makeFolder(folder.path + "/usb")
    #expect(!isGone("usb/Alien.mkv"))
  }

  @Test func `a broken link may lead to a drive`() throws {
    try FileManager.default.createSymbolicLink(atPath: folder.path + "/usb", withDestinationPath: folder.path + "/away")
    #expect(!isGone("usb/Alien.mkv"))
  }
}
