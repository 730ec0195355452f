import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct EncodedJSONTests {
  @Test(arguments: 1...5 * effort)
  func `an object splits into the fields that a decoder finds, and no part of it does`(seed: Int) throws {
    var random = Seeded(seed)
    for _ in 0..<50 {
      let pieces = ["{", "}", "[", "]", "\\\"", ","]
      let pairs = (0..<random.number(0...4)).map {
        ("\($0)" + random.text(from: pieces), ["a": [random.text(from: pieces)]])
      }
      let object = Dictionary(uniqueKeysWithValues: pairs)
      let bytes = Array(
        try JSONSerialization.data(withJSONObject: object, options: random.chance(2) ? .prettyPrinted : []))
      let fields = try EncodedJSON(bytes[...]).fields()
      #expect(try fields.mapValues { try $0.decoded() } == object)
      #expect(try fields.mapValues { try $0.text().decodedJSON() } == object)
      #expect(throws: DecodingError.self) { try EncodedJSON(bytes[..<random.pick(bytes.indices)]).fields() }
    }
  }

  @Test(arguments: ["[]", #"{"a": 1} x"#, #"{"a" 1}"#, #"{, "a": 1}"#, #"{"a": 1,}"#])
  func `what is not one object is refused`(text: String) {
    #expect(throws: DecodingError.self) { try EncodedJSON(ArraySlice(text.utf8)).fields() }
  }
}
