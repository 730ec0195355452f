import AccountSync
import MovieSwiftCore
import MoviesCatalog
import MoviesImport
import Platform

/// What fetching a public list came to.
package struct ListFetchReport: Sendable {
  package let change: Change
  package let progress: ListProgress
  package let added: Int
  package let removed: Int
  /// How many of TMDB's rows were left out as television.
  package let television: Int
  /// How many removals wait for the user's approval.
  package let held: Int
  package let warnings: [String]
}

extension Services {
  /// Makes or renews a list from a public one at TMDB, as one step for undo. `address` is its number or its page, and
  /// may be nil for a list that was fetched before. What the user has changed in the list stays.
  package func fetchList(named name: String, from address: String?, progress: ProgressHandler) async throws
    -> ListFetchReport
  {
    let tie = try FetchedList(named: name, tmdbID: address.map { try PublicList.id(in: $0) }, in: library)
    let theirs = try await PublicList.fetch(tie.tmdbID, from: api)
    guard !theirs.films.isEmpty else {
      let but = theirs.seriesCount == 0 ? "" : ", only television"
      throw Problem(
        .notFound, "List \(tie.tmdbID) at TMDB has no films\(but), so nothing was changed.", "Check its number.")
    }
    let before = try tie.existing.map { try library.entries(on: $0.id).map(\.movie) } ?? []
    let reading = tie.reading(of: theirs.films, description: theirs.description)
    let report = try await runImport(of: reading, dryRun: false, progress: progress)
    guard let list = try tie.list(in: library) else { throw Problem.writeConflict }

    let after = try library.entries(on: list.id).map(\.movie)
    let added = Set(after).subtracting(before).count
    let removed = Set(before).subtracting(after).count
    let summary =
      if tie.existing == nil {
        "Made \(list.label) from TMDB, with \(added.counted("film"))"
      } else if added + removed > 0 {
        "Renewed \(list.label) from TMDB: \(added.counted("film")) added, and \(removed.grouped) removed"
      } else if report.isChanged || report.held > 0 {
        "Renewed \(list.label) from TMDB, with the same films as before"
      } else {
        "\(list.label) is up to date"
      }
    var warnings = report.warnings
    if let kept = report.conflicts.map(\.film).nonEmpty {
      warnings.append("TMDB's list no longer has \(kept.label). What has a blurb of yours stays.")
    }
    let order = theirs.films.compactMap(\.tmdbID).map(MovieID.tmdb)
    if after.filter(Set(order).contains) != order.filter(Set(after).contains) {
      warnings.append("You have put \(list.label) in an order of your own, so that order stays.")
    }
    return ListFetchReport(
      change: Change(isChanged: report.isChanged, summary: summary), progress: try finder.progress(of: list),
      added: added, removed: removed, television: theirs.seriesCount, held: report.held, warnings: warnings)
  }
}
