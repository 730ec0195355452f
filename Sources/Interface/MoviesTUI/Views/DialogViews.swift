import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

/// Returns the open dialog with its border, or nil if there is none. It is never taller than the panes.
func dialog(of state: BrowserState) -> [Line]? {
  let size = state.size
  let height = size.rows - 3
  switch state.overlay {
  case .help(let offset):
    let lines = Array(helpLines(in: size).dropFirst(offset).prefix(height))
    return boxed(lines, title: "Keys", width: helpWidth(in: size))
  case .prompt(let prompt):
    let width = Geometry.dialogWidth(atMost: 56, in: size)
    let note = statusLines(state, width: width).nonEmpty ?? Layout.wrap(prompt.advice, to: width, .dim)
    return boxed(
      ([answerLine(of: prompt, width: width), Line()] + note).prefix(height), title: prompt.title, width: width)
  case .picker(let picker):
    let width = Geometry.dialogWidth(atMost: 50, in: size)
    return boxed(pickerLines(picker, state, width: width), title: picker.title, width: width)
  case .question(let question):
    let width = Geometry.dialogWidth(atMost: 56, in: size)
    let answers = [Line(), keyHints([("enter", "yes"), ("esc", "no")])]
    return boxed(
      Layout.wrap(question.text, to: width).prefix(height - 2) + answers, title: question.title, width: width)
  case .form(let form):
    let width = Geometry.noteWidth(in: size)
    return boxed(
      formLines(form, state, in: TerminalSize(columns: width, rows: height)), title: form.title, width: width)
  case .shortForm(let form):
    let width = Geometry.dialogWidth(atMost: 64, in: size)
    return boxed(
      shortFormLines(form, state, in: TerminalSize(columns: width, rows: height)), title: form.title, width: width)
  case .filter, .heldFilm, nil: return nil
  }
}

func rule(width: Int) -> Line { Line(String(repeating: "─", count: width), .dim) }

/// Draws a border around `content`. A blank cell on each side sets the border off from the text behind it.
private func boxed(_ content: some Collection<Line>, title: String, width: Int) -> [Line] {
  let box = Box(size: TerminalSize(columns: width + 4, rows: content.count + 2), edge: .accent)
  let lines = box.lines(around: content.map { line in " " + line.clipped(to: width) }, title: Line(title, .heading))
  return lines.map { line in " " + line + " " }
}

private func answerLine(of prompt: Prompt, width: Int) -> Line {
  let line = prompt.field.line(width: width)
  guard prompt.purpose.isRating, let rating = try? Rating.typed(prompt.field.text) else { return line }
  return line.fitted(to: max(6, line.width + 1)) + rating.line
}

private func pickerLines(_ picker: Picker, _ state: BrowserState, width: Int) -> [Line] {
  let choices = picker.choices
  var rows = picker.visible(in: state.size).map { index in
    let sign = isInForce(choices[index], in: picker, state) ? "✓ " : "  "
    let line = Line(sign + choices[index].label).fitted(to: width)
    return index == picker.cursor ? line.asCursor(isFocused: true) : line
  }
  if rows.isEmpty { rows = [Line("  Nothing fits.", .dim)] }
  rows += Array(repeating: Line(), count: picker.rowCount(in: state.size) - rows.count)
  let advice = Line(picker.filter.text.isEmpty ? "type to filter" : "", .dim)
  return [Line("› ", .accent) + picker.filter.line(width: width - 2) + advice, rule(width: width)] + rows
}

private func isInForce(_ choice: Picker.Choice, in picker: Picker, _ state: BrowserState) -> Bool {
  switch choice {
  case .list(let name):
    guard let profile = state.profile, picker.films.map(\.id) == [profile.row.id] else { return false }
    return profile.lists.contains(name)
  case .sort(let key): return key == state.page.order.key
  case .facet(let facet): return facet == state.page.facet
  case .noFacet: return state.page.facet == nil
  case .place(let source): return source.isChart && source == state.page.source
  case .newList, .logViewing, .editViewing: return false
  }
}
