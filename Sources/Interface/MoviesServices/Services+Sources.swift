import FolderSync
import MovieSwiftCore
import MoviesCatalog
import MoviesSources
import Platform

/// What a sync of the followed sources brought or would bring, and what failed.
package struct SourceUpdate: Sendable {
  package let report: SourcesReport
  /// The plan, film by film.
  package let steps: [IncomingChange]
  /// Whether a step for undo was saved.
  package let isChanged: Bool

  /// A sentence without its full stop.
  package var summary: String {
    if let changes = report.changes.nonEmpty { return "From your sources: " + changes.joined(separator: ", ") }
    let read = report.outcomes.filter { $0.problem == nil && !$0.isLeftOut }.map(\.source.name)
    guard !read.isEmpty else { return "No source was read" }
    return report.patch == nil
      ? "Nothing is new from \(read.listed())" : "You already had everything from \(read.listed())"
  }
}

extension Services {
  /// Reads the followed sources, as one step for undo. It is nil if none is followed.
  package func syncSources(_ options: SourceService.Options, progress: ProgressHandler) async throws -> SourceUpdate? {
    guard let report = try await following.sync(options, progress: progress) else { return nil }
    guard let patch = report.patch else { return SourceUpdate(report: report, steps: [], isChanged: false) }
    let lists = try library.lists()
    let steps = try IncomingChange.all(
      of: patch, findFilm: { id in try (patch.after.records[id] ?? library.record(id))?.film },
      nameOfList: { list in
        if case .custom(let id) = list, let new = patch.after.customLists[id] { return new.name }
        return lists.first { $0.id == list }?.name ?? list.description
      })
    return SourceUpdate(report: report, steps: steps, isChanged: !options.isDryRun)
  }

  /// Syncs the sources for a front end that does so by itself, and sends what came to the shared folder. It asks
  /// nothing, and a source's failure is in the report. Take in the folder's changes first, which may have the same plays.
  package func syncSourcesUnattended() async throws -> SourceUpdate? {
    var options = SourceService.Options()
    options.isUnattended = true
    let update = try await with(policy.silent).syncSources(options) { _, _, _ in }
    if update?.isChanged == true { await shareChanges() }
    return update
  }

  /// The recent viewings that a source brought with no rating, of films not rated since. The newest comes first.
  package func viewingsToRate(limit: Int) throws -> [DiaryEntry] { try ratingQueue.viewings(limit: limit) }

  /// Takes a viewing out of `viewingsToRate`, and leaves the diary as it is.
  package func dismissViewingToRate(_ id: Viewing.ID) async throws { try await ratingQueue.dismiss(id) }

  private var ratingQueue: RatingQueue { RatingQueue(library: library, store: store, finder: finder, clock: clock) }
}
