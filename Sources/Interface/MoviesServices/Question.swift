import AccountSync
import FolderSync
import MovieSwiftCore
import MoviesExport
import MoviesImport

/// What a use case may need the user's word on, between making a plan and applying it. Each front end puts these in its
/// own words, and needs to know nothing of when they arise.
package enum Question {
  /// The diary has these films on that day already.
  case logAgain([Film])
  /// These films were marked seen, but have no earlier viewing.
  case isRewatch([Film])
  case removalsByImport(ImportReport)
  case removalsByScan(count: Int, isForgetting: Bool)
  /// No brings them back on every machine.
  case removalsByFolder(count: Int, FolderReport)
  case removalsByAccount(SyncPlan)
  /// A restore would replace the collection on the other machines too.
  case sendRestore
  /// The step came from the shared folder, so undoing it changes the other machines too.
  case undoIncoming(HistoryStep)
  case replaceFile(OutputFile, despite: OutputFile.Objection)
  /// The folder holds a site that shows less, and may have been given to others.
  case showMore([String], inSite: String)
}

/// Gives the user's answer, or nil where there is nobody to ask. It throws to stop the use case, which has then changed
/// nothing.
package typealias Ask = @Sendable (Question) throws -> Bool?

extension Problem {
  package static let stopped: Problem = Problem(.failed, "Stopped.", "Nothing was changed.")
}
