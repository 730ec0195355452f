import MoviesViews
import Platform
import TerminalKit

/// A line that shows how far long work has got, and how long the rest should take.
struct ProgressBar {
  private var start: (task: String, done: Int, time: ContinuousClock.Instant)?
  private var lastDrawn: ContinuousClock.Instant?

  /// Nil where it is too soon to draw again. Work that is over at once never shows a bar.
  mutating func advance(_ task: String, done: Int, of total: Int, width: Int, at now: ContinuousClock.Instant) -> Line?
  {
    if start?.task != task { start = (task, done, now) }
    guard let start, now - (lastDrawn ?? start.time) >= .milliseconds(100) else { return nil }
    lastDrawn = now
    var figures = " \(done.grouped)/\(total.grouped)"
    if done > start.done {
      let seconds = Int(((now - start.time) * (total - done) / (done - start.done)).components.seconds) + 1
      figures += seconds < 60 ? "  \(seconds)s left" : "  \(seconds / 60)m \((seconds % 60).padded(to: 2))s left"
    }
    let bar = meter(Double(done) / Double(max(total, 1)), width: (width - task.count - 32).clamped(to: 5...40))
    return (Line(task + " ") + bar + Line(figures, .dim)).clipped(to: width)
  }

  /// Returns whether there was a bar to erase.
  mutating func hide() -> Bool { lastDrawn.take() != nil }
}
