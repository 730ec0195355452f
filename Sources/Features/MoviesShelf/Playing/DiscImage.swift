import MovieSwiftCore
import Platform

/// Tells the image of a Blu-ray from that of a DVD, which mpv opens in different ways.
enum DiscImage {
  /// An image names its top folders within this many bytes of its start.
  static let headerSize: Int = 2 << 20
  /// No DVD has more bytes than this.
  private static let largestDVD: Int = 8_600_000_000

  static func isBluRay(header: [UInt8], size: Int) -> Bool {
    guard size <= largestDVD else { return true }
    // UDF may store a name with two bytes a letter, of which one is zero.
    let letters = header.filter { $0 != 0 }
    let place = { (name: String) in letters.firstRange(of: Array(name.utf8))?.lowerBound }
    if let dvdFolder = place("VIDEO_TS") { return place("BDMV").map { $0 < dvdFolder } ?? false }
    // NSR03 marks UDF 2 and later. A Blu-ray has UDF 2.50, and a DVD 1.02.
    return place("BDMV") != nil || place("NSR03") != nil
  }
}
