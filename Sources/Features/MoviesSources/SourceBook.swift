import MovieSwiftCore
import Platform

/// The sources that this machine follows. They have secrets, so they live beside the token and never in the library.
package struct SourceBook: Sendable {
  private let file: ConfigFile
  package private(set) var sources: [FollowedSource]

  package init(in file: ConfigFile) throws {
    self.file = file
    do {
      sources = try file.read()?.decodedJSON() ?? []
    } catch is DecodingError {
      throw Problem(
        .failed, "The sources in \(file.path ?? "") can't be read.", "Delete that file, and add them again.")
    }
  }

  /// Refuses a source whose name another has, or that is followed under another name. The same one may be added again,
  /// as with a new secret.
  package func requireRoom(for new: FollowedSource) throws(Problem) {
    for old in sources {
      let isSamePlace = old.kind == new.kind && old.address == new.address
      if old.account == new.account, !isSamePlace {
        throw Problem(
          .badInput, "You already follow \(old.label).",
          "Give this one another name with --name. If that one has moved, remove it with `movies source remove` first.")
      }
      if old.account != new.account, isSamePlace, old.user == new.user {
        throw Problem(.badInput, "You already follow it, as “\(old.name)”.", "To change it, add it under that name.")
      }
    }
  }

  /// Returns whether the source took the place of an earlier one.
  mutating func put(_ source: FollowedSource) throws -> Bool {
    try requireRoom(for: source)
    let index = sources.firstIndex { $0.account == source.account }
    if let index { sources[index] = source } else { sources.append(source) }
    try save()
    return index != nil
  }

  mutating func remove(named name: String) throws -> FollowedSource {
    guard let index = sources.firstIndex(where: { $0.account == Folding.caseless(name.trimmed) }) else {
      throw Problem(.notFound, "You follow no source named “\(name)”.", "Run `movies source` to see their names.")
    }
    let removed = sources.remove(at: index)
    try save()
    return removed
  }

  private func save() throws {
    if sources.isEmpty { try file.remove() } else { try file.write(String(json: sources) + "\n") }
  }
}
