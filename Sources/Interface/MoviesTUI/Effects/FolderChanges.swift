import FolderSync
import MovieSwiftCore
import Platform

extension BrowserEffect {
  static let folderID: String = "folder"
  private static let folderPause: Duration = .seconds(2)
  /// A question is worked out anew with each look, under the write lock, so then it looks less often.
  private static let pauseAfterQuestion: Duration = .seconds(20)

  /// Syncs through the shared folder again and again. It says what came, and says once what is wrong.
  static var folderChanges: Self {
    Effect(id: folderID) { services, dispatch in
      let sharing = services.sharing
      var lastCaution: String?
      while true {
        let outcome = await Result.of { try await sharing.sync(with: FolderService.Consent()) }
        let report = try? outcome.get()
        try Task.checkCancellation()
        let caution = report?.caution ?? outcome.problem?.description
        if let report, report.isChanged {
          try dispatch(.collectionChanged)
          try dispatch(.told(BrowserState.Status(text: report.changeWords)))
        } else if let caution, caution != lastCaution {
          try dispatch(.told(BrowserState.Status(text: caution)))
        }
        if report?.isChanged != true { lastCaution = caution }
        try await Task.sleep(for: report?.question == nil ? folderPause : pauseAfterQuestion)
      }
    }
  }
}

extension FolderReport {
  fileprivate var changeWords: String {
    let clash = conflicts.isEmpty ? "" : "\(conflicts.count.counted("conflict")): see `movies sync folder`. "
    return clash + "From another machine: \(changes.joined(separator: ", "))."
  }
}
