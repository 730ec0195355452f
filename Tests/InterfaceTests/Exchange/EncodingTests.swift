import Foundation
import Testing

@testable import TestSupport

struct EncodingTests {
  let box = Sandbox(token: nil)

  func file(title: [UInt8]) -> String { box.write("seen.csv", Array("Title,Year\n".utf8) + title + ",2001\n".utf8) }

  @Test(
    arguments: [
      ("windows-1250", [0xa3, 0xf3, 0x64, 0x9f], "Łódź"), ("SHIFT_JIS", [0x97, 0x90], "乱"),
      ("utf-8", [0xc3, 0xa9, 0x74, 0xc3, 0xa9], "été"),
    ] as [(String, [UInt8], String)])
  func `--encoding says what an import was saved in`(encoding: String, bytes: [UInt8], title: String) async {
    #expect(!(await box.ok("import", file(title: bytes), "--encoding", encoding).err.contains("Windows-1252")))
    #expect(await box.ok("find").titles == [title])
  }

  @Test func `without the flag, a file that is taken for Windows-1252 is said to be`() async {
    let output = await box.ok("import", file(title: [0xe9, 0x74, 0xe9]))
    #expect(output.err.contains("read as Windows-1252; --encoding"))
    #expect(await box.ok("find").titles == ["été"])
  }

  @Test(arguments: [("utf-8", "is not text in utf-8"), ("klingon", "is no encoding"), ("", "is no encoding")])
  func `a wrong encoding is refused`(encoding: String, cause: String) async {
    let output = await box.run("import", file(title: [0xe9, 0x74, 0xe9]), "--encoding", encoding)
    #expect(output.code == 2)
    #expect(output.err.contains(cause))
    #expect(await box.ok("find").titles == [])
  }

  @Test func `a backup with one invalid byte is refused`() async throws {
    await box.ok("list", "add", "Ours", "été", "--local")
    var bytes = Array(await box.ok("backup", "-").out.utf8)
    bytes[try #require(bytes.firstIndex(of: 0xc3))] = 0xff
    let output = await box.run("restore", box.write("backup.json", bytes))
    #expect(output.code == 1)
    #expect(output.err.contains("not UTF-8"))
  }

  @Test func `settings with an invalid byte are refused`() async {
    box.write(".config/movies/config.json", Array(#"{"services": ["Canal "#.utf8) + [0xe9] + #""]}"#.utf8)
    let output = await box.run("config")
    #expect(output.code == 2)
    #expect(output.err.contains("not UTF-8"))
  }
}
