/// Hides characters from cmark, by swapping them for code points that Unicode reserves for a program's own use.
///
/// A backslash would not do, because it stays visible in code.
enum Mask {
  static let reserved: ClosedRange<Unicode.Scalar> = placeholder(0)...placeholder(31)
  /// This stands for nothing. cmark takes it for a letter, so no block can start after it.
  static let blank: Unicode.Scalar = placeholder(31)
  /// This stands before and after a web address in the text.
  static let addressEdge: Unicode.Scalar = placeholder(30)

  private static let marks: [Unicode.Scalar] = Array("*_~`[]<&\\!#".unicodeScalars)

  /// A character that means nothing to cmark is returned as it is.
  static func hiding(_ scalar: Unicode.Scalar) -> Unicode.Scalar {
    marks.firstIndex(of: scalar).map(placeholder) ?? scalar
  }

  static func revealing(_ scalars: some Sequence<Unicode.Scalar>) -> String {
    var text = String.UnicodeScalarView()
    for scalar in scalars where scalar != blank && scalar != addressEdge {
      text.append(reserved.contains(scalar) ? marks[Int(scalar.value - reserved.lowerBound.value)] : scalar)
    }
    return String(text)
  }

  private static func placeholder(_ number: Int) -> Unicode.Scalar { Unicode.Scalar(0xfdd0 + number) ?? "\u{fffd}" }
}
