import AccountSync
import CommandKit
import FolderSync
import MovieSwiftCore
import MoviesExport
import MoviesImport
import MoviesServices
import MoviesViews
import Platform
import TerminalKit

/// Answers the services' questions: by --yes, by asking on a terminal, or by telling a script which flag to add.
struct TerminalQuestions: Sendable {
  let console: Console
  let flags: Invocation

  func answer(_ question: Question) throws -> Bool? {
    switch question {
    // --yes agrees to a plan. It does not say that the user meant a second viewing, or that one is a rewatch.
    case .logAgain where flags.has(.yes), .isRewatch where !console.isInteractive: nil
    case _ where flags.has(.yes): true
    case _ where flags.has(.dryRun): nil
    default: try console.isInteractive ? ask(question) : answerForScript(question)
    }
  }

  private func ask(_ question: Question) throws -> Bool? {
    switch question {
    case .logAgain(let films):
      console.remark("Your diary has \(films.label) on that day already.", .bold)
      if console.confirm("Log another viewing?") { return true }
      throw Problem(.failed, "Nothing was logged.", "`movies diary edit` changes the viewing that you have.")
    case .isRewatch(let films):
      console.remark("You had already marked \(films.label) seen.", .bold)
      return console.offer("Is this a rewatch?")
    case .removalsByImport(let report):
      console.remark("\(report.lacking) If it was filtered, say no: the rest is imported either way.", .warning)
      return console.confirm("Remove them here too?")
    case .removalsByScan(let count, let isForgetting):
      let what =
        isForgetting ? "It has \(count.grouped) copies" : "The files of \(count.grouped) copies are gone or left out"
      return console.confirm("\(what). Take them off your shelf?")
    case .removalsByFolder(let count, let report):
      console.remark(planTable(report.steps.filter(\.isRemoval).map(PlanRow.init)).lines(width: console.width))
      console.remark(Self.folderRemoves(count), .bold)
      if let answer = console.decide("Remove them here too? (y, n to keep them everywhere, or Enter to stop)") {
        return answer
      }
      throw Problem.stopped
    case .removalsByAccount(let plan):
      console.remark(planTable(plan.steps.filter(\.isRemoval).map(PlanRow.init)).lines(width: console.width))
      return console.confirm("\(Self.removals(of: plan)) Go on?")
    case .sendRestore: return console.confirm("Send the restore, and replace the collection on your other machines?")
    case .undoIncoming(let step):
      let advice = "Undoing that changes your other machines too, unless you first run `movies sync folder --leave`."
      console.remark("\(step.summary). \(advice)", .warning)
      return console.confirm("Undo it on all of them?")
    case .replaceFile(let kind, let objection):
      console.remark((objection.cause + " " + Self.restoreHint(kind, objection)).trimmed, .warning)
      return console.confirm("Replace it?")
    case .showMore(let additions, let folder):
      console.remark(Self.siteGains(additions, in: folder), .warning)
      return console.confirm("Show that to whoever can read the folder?")
    }
  }

  /// Where the work can't go on without an answer, the script is told how to give one.
  private func answerForScript(_ question: Question) throws -> Bool? {
    switch question {
    case .removalsByFolder(let count, _):
      throw Problem(
        .badInput, "\(Self.folderRemoves(count)) Nothing was taken in.",
        "See them with `movies sync --dry-run`. Then add --yes to agree, or --keep to bring them back everywhere.")
    case .removalsByAccount(let plan):
      throw Problem(
        .badInput, "\(Self.removals(of: plan)) Nothing was changed.", "See them with --dry-run, then add --yes.")
    case .replaceFile(let kind, let objection):
      let advice = Self.restoreHint(kind, objection) + "To replace it, add --yes; or name another file."
      throw Problem(.badInput, "\(objection.cause) Nothing was written.", advice)
    case .showMore(let additions, let folder):
      throw Problem(
        .badInput, "\(Self.siteGains(additions, in: folder)) Nothing was written.",
        "Name another folder; or add --yes, if whoever can read this one may see that.")
    case .logAgain, .isRewatch, .removalsByImport, .removalsByScan, .sendRestore, .undoIncoming: return nil
    }
  }

  private static func siteGains(_ additions: [String], in folder: String) -> String {
    "The site in \(folder) would now also show \(additions.listed())."
  }

  private static func folderRemoves(_ count: Int) -> String {
    "The changes from your other machines include \(count.counted("removal"))."
  }

  private static func removals(of plan: SyncPlan) -> String {
    "This sync would remove \(plan.removedFilms.counted("film")) or their ratings."
  }

  /// Someone who backs up onto a backup may have meant to restore it.
  private static func restoreHint(_ kind: OutputFile, _ objection: OutputFile.Objection) -> String {
    kind == .backup && objection.isBackup ? "To bring it back here, run `movies restore` with it. " : ""
  }
}
