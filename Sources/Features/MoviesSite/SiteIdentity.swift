import MovieSwiftCore
import Platform

/// What a site is called and where it is published. Its manifest keeps these, so that they need be given only once.
package struct SiteIdentity: Codable, Equatable, Sendable {
  /// What the user typed. What is nil stays as it was, and what is empty is forgotten.
  package struct Edit: Sendable {
    fileprivate let title: String?
    fileprivate let address: String?

    package init(title: String?, address: String?) throws(Problem) {
      self.title = try title.map(SiteIdentity.title(typed:))
      self.address = try address.map(SiteIdentity.address(typed:))
    }
  }

  private static let longestTitle: Int = 200
  private static let longestAddress: Int = 1_000

  package var title: String?
  /// The absolute address of the site's folder, which ends in a slash.
  package var address: String?

  func applying(_ edit: Edit) -> SiteIdentity {
    SiteIdentity(title: (edit.title ?? title)?.nonEmpty, address: (edit.address ?? address)?.nonEmpty)
  }

  private static func title(typed: String) throws(Problem) -> String {
    guard typed.unicodeScalars.count <= longestTitle else {
      throw Problem(.badInput, "A site's title can be \(longestTitle) characters long at most.", "Give a shorter one.")
    }
    return typed.split(whereSeparator: \.isWhitespace).joined(separator: " ")
  }

  private static func address(typed: String) throws(Problem) -> String {
    guard let text = typed.trimmed.nonEmpty else { return "" }
    let advice = "Give the address that the folder will have, as in https://example.org/films/."
    guard text.utf8.count <= longestAddress else {
      throw Problem(.badInput, "A site's address can be \(longestAddress.grouped) bytes long at most.", advice)
    }
    guard let parts = URLComponents(string: text), ["http", "https"].contains(parts.scheme?.lowercased()),
      parts.host?.isEmpty == false, let address = parts.string
    else { throw Problem(.badInput, "“\(text)” is no web address that starts with https:// or http://.", advice) }
    guard parts.user == nil, parts.password == nil else {
      throw Problem(.badInput, "The address has a user's name or a password, which every page would show.", advice)
    }
    guard parts.query == nil, parts.fragment == nil else {
      throw Problem(.badInput, "“\(text)” has a ? or a #, so it is not a folder's address.", advice)
    }
    let home = SiteMap.file(SiteMap.home)
    let folder = parts.path.hasSuffix("/" + home) ? String(address.dropLast(home.count)) : address
    return folder.hasSuffix("/") ? folder : folder + "/"
  }
}
