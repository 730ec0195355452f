import Platform
import Testing

@testable import TestSupport

struct FilesTests {
  struct Interruption: Error {}

  let folder = TemporaryFolder()
  var file: String { folder.path + "/file" }

  func text(of path: String) throws -> String { String(decoding: try Files.read(path, limit: 100), as: UTF8.self) }

  func permissions(of path: String) -> mode_t {
    var info = stat()
    stat(path, &info)
    return info.st_mode & 0o777
  }

  @Test(arguments: [
    ("a/b.csv", "b.csv"), ("a/b/", "b"), ("a//b", "b"), ("/", "/"), (".", "."), ("-", "-"), ("~", "~"), ("~x", "~x"),
    ("a b#%41", "a b#%41"), ("a/b%2Fc?d", "b%2Fc?d"),
  ])
  func `a path's name is its last part, as it was written`(path: String, name: String) {
    #expect(Files.name(of: path) == name)
  }

  @Test(arguments: [
    ("/a/b", "/a"), ("a/b", "a"), ("a/b/", "a"), ("a", "."), ("/a", "/"), ("/", "/"), ("../a", ".."), ("~x", "."),
    ("~/a", "./~"), ("a b#%41/c", "a b#%41"), ("link/../a", "link/.."),
  ])
  func `a path's folder is all before its name`(path: String, expected: String) {
    #expect(Files.folder(of: path) == expected)
  }

  @Test func `neither an empty path nor a broken link exists`() {
    symlink("nowhere", file)
    #expect(!Files.exists(file))
    #expect(!Files.exists(""))
    #expect(Files.exists(folder.path + "/"))
  }

  @Test func `new folders are private all the way down, and can be made twice`() throws {
    let inner = folder.path + "/a b#%41/~x/"
    try Files.makeFolder(inner)
    try Files.makeFolder(inner)
    #expect(Files.names(in: folder.path) == ["a b#%41"])
    #expect(permissions(of: folder.path + "/a b#%41") == 0o700)
    #expect(permissions(of: inner) == 0o700)
  }

  @Test func `a folder that is there already keeps its permissions`() throws {
    chmod(folder.path, 0o755)
    try Files.makeFolder(folder.path)
    #expect(permissions(of: folder.path) == 0o755)
  }

  @Test(arguments: [
    ("file", ENOTDIR), ("file/a", ENOTDIR), ("file/a/b", ENOTDIR), (String(repeating: "a", count: 300), ENAMETOOLONG),
  ])
  func `a folder that can't be made fails with the system's reason`(name: String, code: Int32) throws {
    try Files.replace(file, with: [])
    let path = "\(folder.path)/\(name)"
    #expect(throws: FileError(path: path, code: code)) { try Files.makeFolder(path) }
  }

  @Test func `a step up from a link starts where the link leads`() throws {
    try Files.makeFolder(folder.path + "/a/b")
    symlink("a/b", folder.path + "/link")
    #expect(Files.resolvingLinks(folder.path + "/link/..") == Files.resolvingLinks(folder.path) + "/a")
  }

  @Test func `a file past the limit is not read`() throws {
    try Files.replace(file, with: [1, 2, 3])
    #expect(try Files.read(file, limit: 3) == [1, 2, 3])
    #expect(throws: FileError(path: file, code: EFBIG)) { try Files.read(file, limit: 2) }
    #expect(throws: FileError(path: "/dev/zero", code: EFBIG)) { try Files.read("/dev/zero", limit: 2) }
  }

  @Test func `the old file stays until the last piece of the new one is written`() throws {
    try Files.replace(file, with: Array("old".utf8))
    var textMeanwhile = ""
    try Files.replace(file, mode: 0o600) { write in
      try write(Array("one ".utf8))
      try write(Array("two".utf8))
      textMeanwhile = try text(of: file)
    }
    #expect(textMeanwhile == "old")
    #expect(try text(of: file) == "one two")
    #expect(permissions(of: file) == 0o600)
    #expect(Files.names(in: folder.path) == ["file"])
  }

  @Test func `a writer that throws leaves the old file and no draft`() throws {
    try Files.replace(file, with: Array("old".utf8))
    #expect(throws: Interruption.self) {
      try Files.replace(file) { write in
        try write(Array("half".utf8))
        throw Interruption()
      }
    }
    #expect(try text(of: file) == "old")
    #expect(Files.names(in: folder.path) == ["file"])
  }

  @Test func `replacing a link replaces the file that it leads to`() throws {
    try Files.replace(file, with: Array("old".utf8))
    symlink("file", folder.path + "/link")
    try Files.replace(folder.path + "/link", with: Array("new".utf8))
    #expect(try text(of: file) == "new")
  }

  @Test func `a pipe is written to, not renamed over`() throws {
    mkfifo(file, 0o600)
    let reader = open(file, O_RDONLY | O_NONBLOCK | O_CLOEXEC)
    defer { close(reader) }
    try Files.replace(file, with: [1, 2, 3])
    var received = [UInt8](repeating: 0, count: 3)
    #expect(read(reader, &received, 3) == 3)
    #expect(received == [1, 2, 3])
  }

  @Test func `a file that can't be written fails with the system's reason`() {
    let path = folder.path + "/missing/file"
    #expect(throws: FileError(path: path, code: ENOENT)) { try Files.replace(path, with: []) }
  }
}
