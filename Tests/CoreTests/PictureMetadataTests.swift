import Testing

@testable import MovieSwiftCore

struct PictureMetadataTests {
  @Test func `a JPEG loses its Exif, and keeps its colours and its picture`() {
    let exif: [UInt8] = [0xff, 0xe1, 0, 5, 71, 80, 83]
    let rest: [UInt8] = [0xff, 0xe2, 0, 3, 1, 0xff, 0xda, 0xff, 0xe1, 0, 2, 0xff, 0xd9]
    #expect(PictureMetadata.removed(from: [0xff, 0xd8] + exif + rest) == [0xff, 0xd8] + rest)
  }

  @Test func `a PNG loses its texts`() {
    let chunk = { (name: String) -> [UInt8] in [0, 0, 0, 1] + Array(name.utf8) + [7, 0, 0, 0, 0] }
    let start: [UInt8] = [0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10] + chunk("IHDR")
    #expect(PictureMetadata.removed(from: start + chunk("tEXt") + chunk("IDAT")) == start + chunk("IDAT"))
  }

  @Test func `a length that runs past the end changes nothing`() {
    let broken: [UInt8] = [0xff, 0xd8, 0xff, 0xe1, 0xff, 0xff, 1]
    #expect(PictureMetadata.removed(from: broken) == broken)
  }
}
