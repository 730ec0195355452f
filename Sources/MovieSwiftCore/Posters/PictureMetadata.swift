/// A photograph can say where and by whom it was taken, and a poster may be published with a site.
enum PictureMetadata {
  /// These JPEG segments hold Exif and XMP, IPTC, and comments.
  private static let jpegMarkers: Set<UInt8> = [0xe1, 0xed, 0xfe]
  private static let startOfScan: UInt8 = 0xda
  private static let pngChunks: Set<String> = ["eXIf", "iTXt", "tEXt", "zTXt"]

  /// Returns a JPEG or a PNG without those parts. The picture itself is not coded again.
  static func removed(from bytes: [UInt8]) -> [UInt8] {
    let isJPEG = bytes.first == 0xff
    var kept = Array(bytes.prefix(isJPEG ? 2 : 8))
    var rest = bytes.dropFirst(kept.count)
    while let part = isJPEG ? jpegSegment(Array(rest.prefix(4))) : pngChunk(Array(rest.prefix(8))),
      part.length <= rest.count
    {
      if !part.isMetadata { kept += rest.prefix(part.length) }
      rest = rest.dropFirst(part.length)
    }
    return kept + rest
  }

  private static func jpegSegment(_ head: [UInt8]) -> (length: Int, isMetadata: Bool)? {
    guard head.count == 4, head[0] == 0xff, head[1] != startOfScan else { return nil }
    return (2 + number(head[2...]), jpegMarkers.contains(head[1]))
  }

  private static func pngChunk(_ head: [UInt8]) -> (length: Int, isMetadata: Bool)? {
    guard head.count == 8 else { return nil }
    return (12 + number(head[..<4]), pngChunks.contains(String(decoding: head[4...], as: UTF8.self)))
  }

  private static func number(_ bigEndian: ArraySlice<UInt8>) -> Int { bigEndian.reduce(0) { $0 << 8 | Int($1) } }
}
