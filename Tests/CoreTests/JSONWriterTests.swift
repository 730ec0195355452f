import Foundation
import MovieSwiftCore
import Testing

@testable import TestSupport

struct JSONWriterTests {
  @Test func `any text is read back as it was, and holds nothing that a terminal would obey`() throws {
    var random = Seeded(1)
    for _ in 0..<500 * effort {
      let text = random.text()
      let json = JSON.fields([(text, .array([.string(text), .literal(try String(json: text))]))]).text
      #expect(try json.decodedJSON() == [text: [text, text]])
      #expect(!json.unicodeScalars.contains { $0.isInstruction })
    }
  }

  @Test func `every instruction is escaped`() {
    let instructions = (0...0xffff as ClosedRange<UInt32>).compactMap(Unicode.Scalar.init).filter(\.isInstruction)
    #expect(instructions.filter { JSON.string(String($0)).text.unicodeScalars.contains($0) } == [])
  }

  @Test func `a long document goes out in pieces that add up to it`() throws {
    var (writer, pieces) = (JSONWriter(), [[UInt8]]())
    try writer.array { writer in
      for number in 1...30_000 {
        writer.newLine()
        writer.write(number.json)
        try writer.pass { pieces.append($0) }
      }
    }
    try writer.finish { pieces.append($0) }
    #expect(pieces.count > 2)
    #expect(try JSONDecoder().decode([Int].self, from: Data(pieces.joined())) == Array(1...30_000))
  }
}
