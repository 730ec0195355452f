import Platform

/// A film's or a diary entry's page at Letterboxd, equal however its address is written.
package enum LetterboxdAddress: Hashable, Sendable, CustomStringConvertible {
  /// An address such as `boxd.it/2awY`, in which case matters.
  case short(String)
  /// An address such as `letterboxd.com/film/alien`. A member's page about the film gives the same value.
  case film(String)

  package init?(_ text: String) {
    let page = text.trimmed.prefix { $0 != "?" && $0 != "#" }
    var parts = page.split(separator: "/").map(String.init)[...]
    if ["http:", "https:"].contains(parts.first?.lowercased()) { parts.removeFirst() }
    let host = parts.popFirst()?.lowercased()
    if host == "boxd.it", parts.count == 1, let code = parts.first, Self.isCode(code) {
      self = .short(code)
    } else if host == "letterboxd.com" || host == "www.letterboxd.com",
      let index = parts.prefix(2).firstIndex(of: "film"), let name = parts[safe: index + 1], Self.isCode(name)
    {
      self = .film(name.lowercased())
    } else {
      return nil
    }
  }

  /// The part that every spelling of the address has.
  var code: String {
    switch self {
    case .short(let code), .film(let code): code
    }
  }

  package var description: String {
    switch self {
    case .short(let code): "boxd.it/" + code
    case .film(let name): "letterboxd.com/film/" + name
    }
  }

  private static func isCode(_ text: String) -> Bool {
    text.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-_:%".contains($0)) }
  }
}
