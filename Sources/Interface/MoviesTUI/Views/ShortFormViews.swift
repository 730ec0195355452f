import MoviesViews
import Platform
import TerminalKit

/// Draws the fields over advice on the one that has the focus. A short window scrolls to keep that one in view.
func shortFormLines(_ form: ShortForm, _ state: BrowserState, in size: TerminalSize) -> [Line] {
  let labelWidth = (form.fields.map(\.label.count).max() ?? 0) + 2
  let room = size.columns - labelWidth
  let rows = form.fields.enumerated().map { index, field in
    let hasFocus = index == form.focus
    let answer = hasFocus ? field.input.line(width: room) : Line(String(field.input.text.prefix(room)))
    return Line(field.label, hasFocus ? .heading : .dim).fitted(to: labelWidth) + answer
  }
  let message =
    statusLines(state, width: size.columns).nonEmpty
    ?? Layout.wrap(form.fields[form.focus].advice, to: size.columns, .dim)
  // Two lines are always kept, so that the dialog holds still as the advice changes.
  let messageHeight = message.count.clamped(to: 2...3)
  let below = [rule(width: size.columns)] + (0..<messageHeight).map { row in message[safe: row] ?? Line() }
  let rowCount = max(1, size.rows - below.count)
  return rows.prefix(max(rowCount, form.focus + 1)).suffix(rowCount) + below
}
