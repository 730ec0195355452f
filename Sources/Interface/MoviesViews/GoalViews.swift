import MovieSwiftCore
import MoviesCollection
import Platform
import TerminalKit

package func goalsPage(_ goals: [GoalProgress], width: Int) -> [Line] {
  Layout.stack(goals.map { goalLines($0, width: width) })
}

/// Draws one goal: what it is, a bar, and its pace.
package func goalLines(_ progress: GoalProgress, width: Int) -> [Line] {
  let goal = progress.goal
  var lines = Layout.wrap(goal.name, to: width, .heading) + Layout.wrap(goal.words, to: width, .dim)
  if let fault = progress.fault {
    return lines + Layout.wrap("Its query no longer works. \(fault.description)", to: width, .warning)
  }
  let bar = meter(progress.share, width: (width / 4).clamped(to: 1...20), progress.pace == .reached ? .seen : .accent)
  lines += Layout.hanging(bar + Line(" "), "\(progress.figures) · \(progress.pace.words)", to: width)
  if let words = progress.unjudgedWords { lines += Layout.wrap(words, to: width, .dim) }
  return lines
}

extension GoalProgress {
  /// Says how many watched films the query could not judge, or is nil if it could judge all.
  package var unjudgedWords: String? {
    unjudged.nonEmpty.map { "\($0.count.counted("watched film")) could not be judged, for want of details." }
  }
}

extension [GoalProgress] {
  /// One short sentence on the goals that a viewing has advanced, or nil if there are none.
  package var advanceWords: String? {
    let parts = map { "“\($0.goal.name)”: \($0.figures)" + ($0.pace == .reached ? ", reached" : "") }
    return parts.isEmpty ? nil : (count == 1 ? "Goal " : "Goals ") + parts.joined(separator: "; ") + "."
  }
}
