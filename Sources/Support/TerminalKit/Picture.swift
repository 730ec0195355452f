import CPNG
import CTurboJPEG
import Platform

/// A decoded picture. A pixel has four bytes, because libchafa shears rows that are not a multiple of four bytes.
package struct Picture: Sendable {
  /// A larger picture is refused before any memory is set aside for it.
  package static let mostPixels: Int = 16_000_000

  package let width: Int
  package let height: Int
  let pixels: [UInt8]

  /// Decodes a JPEG no larger than is needed for `wanted` pixels across. It fails for anything but a valid JPEG.
  package init?(jpeg bytes: [UInt8], wanted: Int) {
    guard let decoder = tjInitDecompress() else { return nil }
    defer { tjDestroy(decoder) }
    var (fullWidth, fullHeight, sampling, colors): (Int32, Int32, Int32, Int32) = (0, 0, 0, 0)
    guard tjDecompressHeader3(decoder, bytes, UInt(bytes.count), &fullWidth, &fullHeight, &sampling, &colors) == 0,
      (1...Self.mostPixels).contains(Int(fullWidth) * Int(fullHeight))
    else { return nil }
    let divisor = [8, 4, 2].first { Int(fullWidth) / $0 >= wanted } ?? 1
    width = (Int(fullWidth) + divisor - 1) / divisor
    height = (Int(fullHeight) + divisor - 1) / divisor
    var pixels = [UInt8](repeating: 0, count: width * height * 4)
    let flags = TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS
    guard
      tjDecompress2(
        decoder, bytes, UInt(bytes.count), &pixels, Int32(width), 0, Int32(height), TJPF_RGBA.rawValue, flags) == 0
    else { return nil }
    self.pixels = pixels
  }

  /// Fails for anything but a valid PNG.
  package init?(png bytes: [UInt8]) {
    var image = png_image()
    image.version = UInt32(PNG_IMAGE_VERSION)
    // The library keeps both pointers from one call to the next.
    let pixels: [UInt8]? = withUnsafeMutablePointer(to: &image) { image in
      bytes.withUnsafeBytes { file in
        defer { png_image_free(image) }
        guard png_image_begin_read_from_memory(image, file.baseAddress, file.count) != 0 else { return nil }
        let count = Int(image.pointee.width) * Int(image.pointee.height)
        guard (1...Self.mostPixels).contains(count) else { return nil }
        image.pointee.format = png_format_rgba
        var pixels = [UInt8](repeating: 0, count: count * 4)
        return png_image_finish_read(image, nil, &pixels, 0, nil) == 0 ? nil : pixels
      }
    }
    guard let pixels else { return nil }
    self.pixels = pixels
    width = Int(image.width)
    height = Int(image.height)
  }
}

/// A picture in one of the terminal graphics protocols. Only `Painter` makes one, so no text can pose as it.
package struct Graphic: Equatable, Sendable {
  /// In kitty, pictures float over the text until they are removed.
  static let removeAllFromKitty: String = "\u{1b}_Ga=d,d=A,q=2\u{1b}\\"

  package let size: TerminalSize
  let sequence: String
}
