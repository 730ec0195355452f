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
    await box.ok("import", file(title: bytes), "--encoding", encoding)
    #expect(await box.ok("find").titles == [title])
  }

  static let stalker: [UInt8] = [0xd1, 0xf2, 0xe0, 0xeb, 0xea, 0xe5, 0xf0]

  @Test(arguments: [[0xe9, 0x74, 0xe9], stalker, [0x97, 0x90]])
  func `a file that is not UTF-8 is never guessed at`(title: [UInt8]) async {
    let output = await box.run("import", file(title: title))
    #expect(output.code == 2)
    #expect(output.err.contains("encoding is not known") && output.err.contains("--encoding windows-1252"))
    #expect(await box.ok("find").titles == [])
  }

  @Test func `a terminal shows a line in each encoding, and asks which is right`() async throws {
    let path = file(title: Self.stalker)
    let question = await box.run(["import", path], columns: 80).err
    let number = try #require(question.firstMatch(of: /(?m)^(\d+)  [^\n]*Сталкер/)?.1)
    #expect(await box.run(["import", path], columns: 80, answers: [String(number), "", "y"]).code == 0)
    #expect(await box.ok("find").titles == ["Сталкер"])
  }

  @Test(arguments: [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian])
  func `a byte order mark says what the encoding is`(encoding: String.Encoding) async {
    await box.ok("import", box.write("seen.csv", "\u{feff}Title,Year\nСталкер,1979\n".data(using: encoding)!))
    #expect(await box.ok("find").titles == ["Сталкер"])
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
