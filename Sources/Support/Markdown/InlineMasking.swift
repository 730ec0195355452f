import Platform

/// Masks the characters of one line that are prose, though cmark would take them for markup.
struct InlineMasking {
  private static let webSchemes: [String] = ["http://", "https://"]
  /// How far the end of an address, a title or a piece of code is looked for.
  private static let longestSpan: Int = 2_000

  private let typed: [Unicode.Scalar]
  /// What is written in place of each typed scalar.
  private var written: [String]
  /// The places of the opening brackets that may still start a link.
  private var openBrackets: [Int] = []
  /// The runs of stars that may be emphasis.
  private var starRuns: [Range<Int>] = []
  private let mayHaveMarkup: Bool

  static func masked(_ line: Substring) -> String {
    guard line.utf8.contains(where: "*_~`[]<&\\#:".utf8.contains) else { return String(line) }
    var masking = InlineMasking(line)
    var index = 0
    while index < masking.typed.count { index = masking.take(at: index) }
    masking.revealEmphasis()
    return masking.written.joined()
  }

  /// Every mark starts out hidden, and is revealed once it is known to be markup.
  private init(_ line: Substring) {
    typed = Array(line.unicodeScalars)
    written = typed.map { scalar in String(Mask.hiding(scalar)) }
    mayHaveMarkup = typed.contains("*") || typed.contains("[")
  }

  /// A space stands beyond each end of the line.
  private subscript(index: Int) -> Unicode.Scalar { typed[safe: index] ?? " " }

  private mutating func reveal(_ range: Range<Int>) {
    for index in range { written[index] = String(typed[index]) }
  }

  /// Decides on what starts at `index`, and returns the index after it.
  private mutating func take(at index: Int) -> Int {
    switch typed[index] {
    case "\\" where isEscape(at: index):
      reveal(index..<index + 2)
      return index + 2
    case "\\" where self[index + 1] == "_":
      // This is the arm of a shrug, and the other arm then has nothing to close.
      return index + 2
    case "*" where self[index + 1] == "_" && self[index + 2] == "*":
      // This is a face, with stars for eyes.
      return index + 3
    case "`": return takeCode(openedBy: run(at: index))
    case "*", "_", "~":
      let run = run(at: index)
      takeMarks(run)
      return run.upperBound
    case "@" where self[index + 1] == "_":
      // The underscores of a handle are part of it.
      return typed[(index + 1)...].firstIndex { !$0.isInWord && $0 != "_" } ?? typed.count
    case "[": openBrackets.append(index)
    case "]": return takeLink(closedAt: index) ?? index + 1
    case "h", "H": return takeAddress(at: index) ?? index + 1
    default: break
    }
    return index + 1
  }

  /// A backslash escapes only what could be markup, so paths and faces keep theirs.
  private func isEscape(at index: Int) -> Bool {
    switch self[index + 1] {
    case "*", "[", "]", "`", "~": true
    case "_": self[index + 2] != "("
    case "\\": mayHaveMarkup
    case "#", ">", "-": index == 0
    case ".": index <= 4 && index > 0 && typed[..<index].allSatisfy { $0.isASCII && $0.properties.numericType != nil }
    default: false
    }
  }

  private mutating func takeMarks(_ run: Range<Int>) {
    let (before, after) = (self[run.lowerBound - 1], self[run.upperBound])
    switch typed[run.lowerBound] {
    case "*":
      let isRating = run.count > 3 || after == "½" || after == "/" && !before.isInWord || before == "(" && after == ")"
      if !isRating { starRuns.append(run) }
    case "_":
      let isFace = before == after && !before.isInWord || before == ">" && after == "<"
      if run.count <= 3, !isFace { reveal(run) }
    default: if run.count == 2 { reveal(run) }
    }
  }

  /// Code starts a word and ends on the same line, so a backtick that is typed for an apostrophe stays.
  private mutating func takeCode(openedBy opener: Range<Int>) -> Int {
    guard !self[opener.lowerBound - 1].isInSpacedWord else { return opener.upperBound }
    var next = opener.upperBound
    while let start = typed[next...].prefix(Self.longestSpan).firstIndex(of: "`") {
      let closer = run(at: start)
      next = closer.upperBound
      guard closer.count == opener.count else { continue }
      reveal(opener)
      reveal(closer)
      return next
    }
    return opener.upperBound
  }

  /// Returns the run of equal characters that starts at `index`.
  private func run(at index: Int) -> Range<Int> {
    index..<(typed[index...].firstIndex { $0 != typed[index] } ?? typed.count)
  }

  /// Stars inside a word, as in M*A*S*H or f**k, are prose, unless they alone can close the emphasis before them.
  private mutating func revealEmphasis() {
    var opener: Range<Int>?
    for (number, run) in starRuns.enumerated() {
      let (before, after) = (self[run.lowerBound - 1], self[run.upperBound])
      let isBeforeWord = !before.properties.isWhitespace && after.isInWord
      if isBeforeWord, opener?.count == run.count, !mayClose(starRuns[safe: number + 1], after: run) {
        reveal(run)
        // cmark lets no emphasis end between punctuation and a letter, as in "**Plot:**none".
        written[run.lowerBound] = String(Mask.blank) + "*"
        opener = nil
      } else if !before.isInSpacedWord || !after.isInSpacedWord {
        reveal(run)
        opener = !before.isInWord && !after.properties.isWhitespace && opener == nil ? run : nil
      }
    }
  }

  /// Whether a later run of stars is in the same word as `run`, or at the end of some word.
  private func mayClose(_ later: Range<Int>?, after run: Range<Int>) -> Bool {
    guard let later else { return false }
    let endsWord = !self[later.lowerBound - 1].properties.isWhitespace && !self[later.upperBound].isInWord
    return endsWord || typed[run.upperBound..<later.lowerBound].allSatisfy(\.isInWord)
  }

  /// Reveals a link to the web or to mail. Any other stays as typed, as "[sic](really)" should.
  private mutating func takeLink(closedAt index: Int) -> Int? {
    guard let start = openBrackets.popLast(), self[index + 1] == "(",
      hasPrefix(among: Self.webSchemes + ["mailto:"], at: index + 2)
    else { return nil }
    var end = endOfAddress(from: index + 2) { scalar in scalar.properties.isWhitespace }
    if self[end] == " ", self[end + 1] == "\"" {
      end = (typed[(end + 2)...].prefix(Self.longestSpan).firstIndex(of: "\"") ?? end) + 1
    }
    guard self[end] == ")" else { return nil }
    // An image becomes a link by losing its "!", but one that ends a sentence stays.
    let isImage = self[start - 1] == "!" && self[start - 2].properties.isWhitespace
    reveal((isImage ? start - 1 : start)..<start + 1)
    reveal(index..<index + 1)
    openBrackets = []
    return end + 1
  }

  /// Marks the edges of a web address in the text, and leaves all that is in it hidden.
  private mutating func takeAddress(at index: Int) -> Int? {
    guard !self[index - 1].isInWord, hasPrefix(among: Self.webSchemes, at: index) else { return nil }
    var end = endOfAddress(from: index) { scalar in
      scalar.properties.isWhitespace || "<>[]\"`\\“”‘’«»…—。、，（）".unicodeScalars.contains(scalar)
    }
    while ".,:;!?'*_~".unicodeScalars.contains(typed[end - 1]) { end -= 1 }
    guard typed[index..<end].drop(while: { $0 != "/" }).contains(where: \.isInWord) else { return nil }
    written[index] = String(Mask.addressEdge) + written[index]
    written[end - 1] += String(Mask.addressEdge)
    return end
  }

  /// An address also ends at a closing parenthesis that it did not open.
  private func endOfAddress(from start: Int, isEnd: (Unicode.Scalar) -> Bool) -> Int {
    var depth = 0
    let address = typed[start...].prefix(Self.longestSpan).prefix { scalar in
      depth += scalar == "(" ? 1 : scalar == ")" ? -1 : 0
      return depth >= 0 && !isEnd(scalar)
    }
    return address.endIndex
  }

  private func hasPrefix(among schemes: [String], at index: Int) -> Bool {
    schemes.contains { scheme in
      typed[index...].starts(with: scheme.unicodeScalars) { typed, wanted in
        typed == wanted || ("A"..."Z").contains(typed) && typed.value + 32 == wanted.value
      }
    }
  }
}

extension Unicode.Scalar {
  fileprivate var isInWord: Bool { properties.isAlphabetic || properties.numericType != nil }

  /// Thai and the scripts of East Asia put no spaces around emphasis, so stars between their letters may be markup.
  fileprivate var isInSpacedWord: Bool { isInWord && value < 0x2e80 && !(0xe00...0xeff).contains(value) }
}
