import CUTF8Proc
import Platform

/// Text with case, accents and punctuation taken out, so that what people type matches what was stored.
///
/// The search index holds folded text, so a change here needs a migration, which rebuilds the index.
package enum Folding {
  /// Scripts that are written without spaces give one word for each character, so that any part can be found.
  package static func words(_ text: String) -> [String] { spaced(text).split(separator: " ").map(String.init) }

  /// The words, with single spaces between them.
  package static func spaced(_ text: String) -> String {
    var words = SpacedWords()
    words.bytes.reserveCapacity(text.utf8.count)
    let isASCII = text.utf8.allSatisfy { $0 < 0x80 }
    for scalar in (isASCII ? text : unaccented(text)).unicodeScalars {
      switch scalar {
      case "a"..."z", "0"..."9": words.add(UInt8(scalar.value))
      case "A"..."Z": words.add(UInt8(scalar.value + 32))
      case "'", "’", "‘", "`", "ʼ", "ʻ", "ʾ", "ʿ": continue
      case "&":
        words.needsSpace = true
        words.add("and")
        words.needsSpace = true
      case _ where scalar.isASCII || !isWordPart(scalar): words.needsSpace = true
      default:
        words.needsSpace = words.needsSpace || standsAlone(scalar)
        words.add(plainLetters[scalar] ?? String(scalar))
        words.needsSpace = standsAlone(scalar)
      }
    }
    return String(decoding: words.bytes, as: UTF8.self)
  }

  /// Returns a key that is equal for two spellings of one title, such as "WALL·E" and "wall-e".
  package static func key(_ title: String) -> String {
    guard !title.isEmpty else { return "" }
    let key = String(decoding: spaced(title).utf8.filter { $0 != 0x20 }, as: UTF8.self)
    return key.isEmpty ? caseless(title) : key
  }

  /// Returns a key that is equal for names that differ only in case or in the spaces around them.
  package static func caseless(_ name: String) -> String {
    mapped(name.trimmed, UTF8PROC_CASEFOLD.rawValue | UTF8PROC_COMPOSE.rawValue)
  }

  /// Whether what a user calls a streaming service is part of TMDB's name for it: "prime" for "Amazon Prime Video".
  package static func isService(_ typed: String, _ name: String) -> Bool {
    let key = serviceKey(typed)
    return resellers(mistakenFor: key).reduce(serviceKey(name)) { rest, reseller in rest.replacing(reseller, with: "") }
      .contains(key)
  }

  /// What to leave out of a service's key before looking for `key` in it: "HBO Max Amazon Channel" is HBO's service
  /// and not Amazon's, unless the reseller is named in full.
  static func resellers(mistakenFor key: String) -> [String] {
    ["amazonchannel", "appletvchannel", "rokupremiumchannel", "onunext"].filter { $0 != key && $0.contains(key) }
  }

  static func serviceKey(_ typed: String) -> String { key(typed.replacing("+", with: " plus")) }

  private static let plainLetters: [Unicode.Scalar: String] = [
    "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ħ": "h",
  ]

  /// Marks that change a letter's meaning, as in Japanese and Hindi, are kept.
  private static func unaccented(_ text: String) -> String {
    var spread = String.UnicodeScalarView()
    for scalar in text.unicodeScalars {
      switch scalar.value {
      case 0xbc...0xbe, 0x2150...0x215e: spread += [" ", scalar]  // Or 8½ would become 81/2.
      case 0xb4: spread.append("'")
      case 0x2122, 0x2120: continue  // ™ would become letters.
      default: spread.append(scalar)
      }
    }
    let options = UTF8PROC_CASEFOLD.rawValue | UTF8PROC_COMPAT.rawValue | UTF8PROC_IGNORE.rawValue
    let bare = mapped(String(spread), options | UTF8PROC_DECOMPOSE.rawValue).unicodeScalars.filter {
      switch $0.value {
      case 0x300...0x36f, 0x5b0...0x5bd, 0x64b...0x65f: false
      default: true
      }
    }
    return mapped(String(bare), UTF8PROC_CASEFOLD.rawValue | UTF8PROC_COMPOSE.rawValue)
  }

  private static func isWordPart(_ scalar: Unicode.Scalar) -> Bool {
    (UTF8PROC_CATEGORY_LU.rawValue...UTF8PROC_CATEGORY_NO.rawValue)
      .contains(utf8proc_category(Int32(scalar.value)).rawValue)
  }

  private static func standsAlone(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.value {
    case 0xe00...0xeff, 0x3005...0x30ff, 0x3400...0x9fff, 0xac00...0xd7af, 0x20000...0x3ffff: true
    default: false
    }
  }

  private static func mapped(_ text: String, _ options: UInt32) -> String {
    var result: UnsafeMutablePointer<UInt8>?
    let bytes = Array(text.utf8)
    let count = utf8proc_map(bytes, bytes.count, &result, utf8proc_option_t(options))
    defer { free(result) }
    guard count >= 0, let result else { return text.lowercased() }
    return String(decoding: UnsafeBufferPointer(start: result, count: count), as: UTF8.self)
  }
}

/// Text that is being written with single spaces between its words, and none around them.
private struct SpacedWords {
  var bytes: [UInt8] = []
  var needsSpace: Bool = false

  mutating func add(_ byte: UInt8) {
    if needsSpace, !bytes.isEmpty { bytes.append(UInt8(ascii: " ")) }
    needsSpace = false
    bytes.append(byte)
  }

  mutating func add(_ text: String) {
    for byte in text.utf8 { add(byte) }
  }
}
