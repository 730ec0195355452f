import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

/// What stands between the body and the footer: a menu, or a message and under it any prompt.
func sheetLines(_ state: BrowserState) -> [Line] {
  switch state.overlay {
  case .menu(let menu): menuLines(menu, state) + [Line()]
  case .prompt(let prompt): messageLines(state).prefix(2) + promptLines(prompt, state)
  default: Array(messageLines(state).prefix(3)).nonEmpty ?? [Line()]
  }
}

extension BrowserState {
  /// In a prompt R is only a letter, and without a token it can't help.
  var retryHint: String { overlay == nil && hasToken ? " R tries again." : "" }
}

private func messageLines(_ state: BrowserState) -> [Line] {
  let width = state.size.columns
  let page = state.page
  if state.exit == .quit, !state.jobs.isEmpty { return [Line(" Saving…", .warning)] }
  if let status = state.status { return Layout.hanging(" ", status.text, to: width, status.isError ? .failure : .seen) }
  if let failure = page.content.failure ?? page.remote.failure, page.count > 0 || page.source == .search {
    let hint = failure.kind == .badInput ? "" : state.retryHint
    return Layout.hanging(" ", failure.description + hint, to: width, .warning)
  }
  guard let note = page.content.offlineNote ?? page.remote.offlineNote else { return [] }
  return [Line(" \(note).\(state.retryHint)", .warning)]
}

private func promptLines(_ prompt: Prompt, _ state: BrowserState) -> [Line] {
  let width = state.size.columns
  let question =
    switch prompt.purpose {
    case .filter: state.page.source == .search ? "Search" : "Filter"
    case .rating(let films): "Stars for \(films.label)"
    case .viewing(let films): "Watching \(films.label)"
    case .editing(_, let film): "The viewing of \(film.label)"
    case .note(let film): "Note on \(film.label)"
    case .newList: "New list"
    case .renaming: "New name"
    }
  let isForm = prompt.fields.count > 1
  let names = isForm ? [" Note", "Stars", " Date"] : [question]
  let rows = prompt.fields.enumerated().map { index, field in
    let hasKeys = index == prompt.index
    let style: Style = hasKeys ? .heading : .dim
    let label = Line(" " + names[index], style).clipped(to: width / 2) + Line(": ", style)
    let answer = hasKeys ? field.line(width: width - label.width) : Line(String(field.text.prefix(width)))
    return label + answer
  }
  return (isForm ? [rule(titled: question, width: width)] : []) + rows
}

private func menuLines(_ menu: Menu, _ state: BrowserState) -> [Line] {
  func checked(_ text: String, if isChecked: Bool) -> String { (isChecked ? "✓ " : "  ") + text }
  let listsOfFilm = menu.films.count == 1 ? state.profile?.lists ?? [] : []
  let rows = menu.visible(in: state.size).map { index in
    let text =
      switch menu.choices[index] {
      case .list(let name): checked(name, if: listsOfFilm.contains(name))
      case .newList: "  New list…"
      case .sort(let key): checked(key.rawValue, if: key == state.page.order.key)
      case .delete: "  Delete this list"
      }
    let line = Line(" " + text).fitted(to: min(state.size.columns, 40))
    return index == menu.cursor ? line.asCursor(isFocused: true) : line
  }
  return [rule(titled: menu.title, width: state.size.columns)] + rows
}

private func rule(titled text: String, width: Int) -> Line {
  let title = Line("─ ", .dim) + Line(text + " ", .heading)
  return title + Line(String(repeating: "─", count: max(0, width - title.width)), .dim)
}
