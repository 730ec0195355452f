import MovieSwiftCore
import MoviesReaders
import Platform

/// The tie between a list here and the public list at TMDB that it follows. Each such list is a source of its own, so
/// that the one merge can tell what TMDB has changed from what the user has.
package struct FetchedList: Sendable {
  private static let service: String = "tmdb-list"

  /// The list's number at TMDB.
  package let tmdbID: Int
  /// The list here, or nil if it is yet to be made.
  package let existing: ListInfo?
  /// The number at TMDB, a slash, and enough to tell two copies of that list apart.
  private let account: String
  /// The name that the list was first given. Giving it again keeps any name that the user has chosen since.
  private let firstName: String

  /// Refuses a name that is in use, unless that list was fetched from the same one at TMDB. `tmdbID` may then be nil.
  package init(named name: String, tmdbID: Int?, in library: Library) throws {
    guard name.nonBlank != nil else { throw Problem(.badInput, "A list needs a name.", "Give one, as in Canon.") }
    let sources = try library.importSources().sorted(on: \.key).map(\.value).filter { $0.service == Self.service }
    existing = try library.findList(named: name)
    guard let existing else {
      guard let tmdbID else {
        throw Problem(.notFound, "You have no list named “\(name)”.", "To make it, add its number or address at TMDB.")
      }
      // A list that was deleted or renamed keeps its source, and must not be taken for this one.
      var account = "\(tmdbID)/\(String(Folding.caseless(name).utf8.stableHash, radix: 16))"
      while sources.contains(where: { $0.account == account }) { account += "+" }
      self.tmdbID = tmdbID
      self.account = account
      firstName = name.trimmed
      return
    }
    let advice = "Choose another name, or first rename yours with `movies list rename`."
    let tie = sources.flatMap(\.lists).first { .custom($0.value.id) == existing.id }
    guard let tie, let followed = tie.key.prefix(while: { $0 != "/" }).digits else {
      throw Problem(
        .badInput, "“\(existing.name)” is a list of your own, and was not fetched from TMDB.",
        BuiltInList(named: name) == nil ? advice : "Choose another name.")
    }
    guard existing.query == nil else { throw Problem.smartList(existing.name) }
    guard tmdbID ?? followed == followed else {
      throw Problem(.badInput, "“\(existing.name)” follows another list at TMDB, number \(followed).", advice)
    }
    self.tmdbID = followed
    account = tie.key
    firstName = tie.value.name
  }

  package func reading(of films: [FilmClue], description: String?) -> Reading {
    Reading(
      liveList: films, named: firstName, description: description, service: Self.service, account: account,
      label: "“\(existing?.name ?? firstName)” from TMDB")
  }

  /// Returns the list here as it is now. Another process may have taken its name, so it is found through its source.
  package func list(in library: Library) throws -> ListInfo? {
    let source = try library.importSources().values.first { $0.service == Self.service && $0.account == account }
    guard let id = source?.lists[account]?.id else { return nil }
    return try library.lists().first { $0.id == .custom(id) }
  }
}
