import MovieSwiftCore
import Platform

extension FolderReport {
  /// All that is wrong, each with what to do.
  package var cautions: [String] {
    var cautions: [String] = []
    if let trouble {
      let waits =
        waiting > 0 ? " \(waiting.counted("change is", plural: "changes are")) waiting, safe in your library." : ""
      cautions.append("\(trouble.cause)\(waits) \(trouble.nextStep)")
    }
    switch question {
    case .restore: cautions.append(Problem.restoreWaits.description)
    case .removals(let count):
      cautions.append(
        "The changes from your other machines include \(count.counted("removal")), so `movies sync` asks first.")
    case nil: break
    }
    return cautions + warnings
  }
}

extension Problem {
  package static let restoreWaits: Problem = Problem(
    .badInput, "A restore has not been sent to your other machines, and syncing waits for it.",
    "`movies sync --yes` replaces their collection too, and `movies undo` takes the restore back.")
}

extension FolderReport {
  /// What a front end that syncs by itself tells the user, where the sync needs them.
  package var caution: String? {
    switch question {
    case .removals(let count): "Changes are waiting, since they include \(count.counted("removal")). Run `movies sync`."
    case .restore: "Syncing waits, since a restore has not been sent. Run `movies sync`."
    case nil: trouble.map { trouble in "Your changes wait. \(trouble.cause)" }
    }
  }
}
