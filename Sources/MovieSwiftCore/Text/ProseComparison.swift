import Platform

extension StringProtocol {
  /// What is left of a text in Markdown whether or not it has been to Letterboxd as HTML and come back.
  ///
  /// That trip keeps the lines, but may respell their spaces, quotes, emphasis, headings, quotations and links.
  /// Libraries store digests of this, so the rule can't change.
  var comparableProse: [UInt8] { split(whereSeparator: \.isNewline).flatMap { line in String(line).comparableLine } }
}

extension String {
  fileprivate var comparableLine: [UInt8] {
    let hasAddress = contains("://") || lowercased().contains("mailto:")
    let visible = (hasAddress ? percentDecoded : self).unicodeScalars.filter { scalar in
      (scalar == "\t" || !scalar.isInstruction) && !"\"“”\\\u{fffd}".unicodeScalars.contains(scalar)
    }
    let spaceless = String(visible).withoutSpaces
    // Stars alone on a line are a rating.
    if spaceless.allSatisfy({ $0 == "*" }) { return Array(spaceless.utf8) }
    let isFence = spaceless.hasPrefix("```") && spaceless.dropFirst(3).allSatisfy(\.isLowercase)
    guard !isFence else { return [] }
    let marks = (hasAddress ? "*_~`[]()!" : "*_~`").unicodeScalars
    let words = String(visible.filter { !marks.contains($0) }).withoutSpaces
    return Array(words.utf8.drop(while: "#>".utf8.contains))
  }

  /// An accent that has no letter goes too, as it does when a line is trimmed.
  private var withoutSpaces: String { (" " + self).filter { !$0.isWhitespace } }

  private var percentDecoded: String {
    var bytes: [UInt8] = []
    var rest = Array(utf8)[...]
    while let byte = rest.popFirst() {
      let digits = byte == UInt8(ascii: "%") ? rest.prefix(2).compactMap(\.hexDigitValue) : []
      bytes.append(digits.count == 2 ? digits[0] * 16 + digits[1] : byte)
      if digits.count == 2 { rest = rest.dropFirst(2) }
    }
    return String(decoding: bytes, as: UTF8.self)
  }
}

extension UInt8 {
  fileprivate var hexDigitValue: UInt8? { Character(Unicode.Scalar(self)).hexDigitValue.map { UInt8($0) } }
}
