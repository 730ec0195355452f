import MovieSwiftCore
import Platform

/// Works out which stored copies a scan has learned something new about. What the user said of a copy's film stands.
struct StoredCopyReview {
  let library: Library
  let stored: [Copy.ID: CopyFiles]
  let comparison: DiskChanges
  let latestYear: Int

  /// Whether to look for a known copy's film again: its .nfo file is new, its stock name was taken for a title, or it
  /// was renamed and its film is local or its new name has another id.
  func needsNewMatch(_ id: Copy.ID) throws -> Bool {
    guard let video = comparison.known[id] else { return false }
    let hasNewNFO = video.files.nfoDigest != nil && video.files.nfoDigest != stored[id]?.nfoDigest
    let isMoved = comparison.moved.contains(id)
    guard hasNewNFO || isMoved || video.hasStockName else { return false }
    guard let (copy, row) = try decision(of: id), !row.isUsersChoice else { return false }
    if hasNewNFO || isMoved && copy.film.tmdbID == nil { return true }
    let clue = video.readings(latestYear: latestYear).clues[0]
    if video.hasStockName, row.clue.isStockName, !clue.isStockName { return true }
    guard isMoved else { return false }
    return (clue.tmdbID ?? row.clue.tmdbID) != row.clue.tmdbID || (clue.imdbID ?? row.clue.imdbID) != row.clue.imdbID
  }

  /// Returns the copies that must not take in their further parts, since the user has said that those are other films.
  func keptApart() throws -> Set<Copy.ID> {
    var apart: Set<Copy.ID> = []
    for (whole, parts) in Dictionary(grouping: comparison.joined, by: \.value) {
      let rows = try ([whole] + parts.map(\.key)).compactMap(decision)
      // A local film that only waits for TMDB contradicts nothing.
      let named = rows.filter { $0.copy.film.tmdbID != nil || $0.row.isUsersChoice }
      if rows.contains(where: \.row.isUsersChoice), Set(named.map(\.copy.film)).count > 1 { apart.insert(whole) }
    }
    return apart
  }

  /// Returns the copies whose files are still there, but are now left out.
  func copies(among leftOut: [LeftOut], roots: [String]) throws -> [Copy.ID: LeftOut.Reason] {
    guard !comparison.missing.isEmpty else { return [:] }
    // Phones drop `.nomedia` into folders unasked, and a dot folder has copies only if the user named it to a scan.
    let reasons = leftOut.filter { $0.reason != .hidden }.keyed(by: \.path).mapValues(\.reason)
    var found: [Copy.ID: LeftOut.Reason] = [:]
    for id in comparison.missing {
      // A folder that the user had scanned by itself is not judged by the one around it.
      guard let files = stored[id], roots.contains(files.root), files.isAvailable,
        let reason = MissingFiles.pathsDown(to: files).lazy.compactMap({ reasons[$0] }).first
      else { continue }
      if try decision(of: id)?.row.basis != .answered { found[id] = reason }
    }
    return found
  }

  private func decision(of id: Copy.ID) throws -> (copy: Copy, row: MatchDecision)? {
    guard let copy = try library.copy(id), let row = try library.matchDecision(RowKey.scanned(copy: copy.uid)) else {
      return nil
    }
    return (copy, row)
  }
}

extension FilmClue {
  /// Whether the clue is only a name such as "movie", which an earlier release took for a title.
  var isStockName: Bool { year == nil && tmdbID == nil && imdbID == nil && VideoName(title).isStock }
}
