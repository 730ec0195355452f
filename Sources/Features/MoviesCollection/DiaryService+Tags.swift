import MovieSwiftCore
import Platform

/// The tags of all viewings at once. A tag is the same whatever its case.
extension DiaryService {
  /// Returns every tag, the most used first.
  package func tags() throws -> [TagCount] { try library.tags() }

  /// Renaming onto another tag merges them.
  package func renameTag(_ old: String, to new: String) async throws -> Change {
    let new = new.trimmed
    guard !new.isEmpty else {
      throw Problem(.badInput, "A tag needs a name.", "Give one, or take the tag away with `movies tag remove`.")
    }
    guard !new.contains(",") else {
      throw Problem(.badInput, "“\(new)” would be several tags, since commas part them.", "Give a name without one.")
    }
    let tag = try tag(named: old)
    let isMerge = try Folding.caseless(new) != Folding.caseless(old) && !library.films(tagged: new).isEmpty
    let what = isMerge ? "Merged the tag “\(tag.name)” into" : "Renamed the tag “\(tag.name)” to"
    return try await replace(tag, with: new, "\(what) “\(new)” on \(tag.count.counted("viewing"))")
  }

  /// Takes the tag off every viewing. The viewings stay.
  package func removeTag(_ name: String) async throws -> Change {
    let tag = try tag(named: name)
    return try await replace(tag, with: nil, "Removed the tag “\(tag.name)” from \(tag.count.counted("viewing"))")
  }

  private func replace(_ tag: TagCount, with new: String?, _ summary: String) async throws -> Change {
    let films = try library.films(tagged: tag.name).uniqued()
    return try await store.commit([.replaceTag(tag.name, with: new, of: films)], summary, films: films)
  }

  private func tag(named name: String) throws -> TagCount {
    let (tags, key) = (try tags(), Folding.caseless(name))
    if let tag = tags.first(where: { Folding.caseless($0.name) == key }) { return tag }
    let guess = Spelling.nearest(to: name, among: tags.map(\.name))
    throw Problem(
      .notFound, "No viewing has the tag “\(name)”.",
      guess.map { "Did you mean “\($0)”?" } ?? "Run `movies tag` to see your tags.")
  }
}
