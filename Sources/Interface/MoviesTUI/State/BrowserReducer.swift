import MovieSwiftCore
import Platform
import TerminalKit

/// The browser's state after an action. Pure.
func browserReducer(state: BrowserState, action: BrowserAction) -> BrowserState {
  var state = state
  switch action {
  case .pressed(let key):
    state.status = nil
    state.press(key)
  case .resized(let size): state.size = size
  case .resumed: state.exit = nil
  case .collectionChanged: state.revision += 1
  case .sidebarLoaded(let sidebar): state.show(sidebar)
  case .pageLoaded(let request, let answer) where request == state.pageRequest:
    let startsOver =
      state.page.content.answered.map { $0.filter != request.filter || $0.order != request.order } == true
    state.page.keepingPlace { $0.content.receive(answer, to: request) }
    if startsOver { state.page.cursor = 0 }
  case .remoteLoaded(let request, let answer) where request == state.remoteRequest:
    let staysOnTop = state.isFiltering && state.page.cursor == 0
    state.page.keepingPlace { $0.remote.receive(answer, to: request) }
    if staysOnTop { state.page.cursor = 0 }
  case .detailLoaded(let request, let answer) where request == state.detailRequest:
    state.detail.receive(answer, to: request)
  case .pageLoaded, .remoteLoaded, .detailLoaded: break  // The question has changed since.
  case .pictureLoaded(let key, let lines): state.pictures.add(lines, for: key, keeping: state.pictureRequest.keys)
  case .jobFinished(let id, let result, let deck):
    state.finishJob(id, with: result)
    if let deck, state.pages[0].source == .discover { state.pages[0].content.value?.deck = deck }
  case .told(let status): state.status = status
  }
  state.keepCursorInView()
  return state
}

extension BrowserState {
  fileprivate mutating func finishJob(_ id: Int, with result: Result<Change, Problem>) {
    let prompt = jobs.first { $0.id == id }?.prompt
    jobs.removeAll { $0.id == id }
    revision += 1
    switch result {
    case .success(let change): status = Status(text: change.summary + ".")
    case .failure(let problem):
      status = Status(text: problem.description, isError: true)
      if overlay == nil { overlay = prompt.map(Overlay.prompt) }
      // A failure on the way out must not go unseen.
      if exit.take() != nil { jobs = [] }
    }
  }

  fileprivate mutating func press(_ key: Key) {
    if key == .control("c") || key == .control("z") {
      exit = key == .control("c") ? .quit : .suspend
      return
    }
    switch (overlay, key) {
    case (.help(let offset), _):
      overlay = key.step.map {
        .help(
          offset: (offset + $0).clamped(to: 0...max(0, helpLines(width: size.columns).count - Geometry(self).height)))
      }
    case (.prompt(let prompt), _): press(key, in: prompt)
    case (.menu(let menu), _): press(key, in: menu)
    case (nil, .click(let column, let row)): click(column: column, row: row)
    case (nil, .wheel(let step, let column, _)):
      focus = column < Geometry(self).sidebarWidth ? .sidebar : .page
      move(rows: focus == .page && !isWall ? step * 3 : step)
    // Pasted text is something to look for, never a run of commands.
    case (nil, .paste):
      startSearch()
      press(key)
    case (nil, _):
      let bindings = Binding.all.filter { $0.keys.contains(key) }
      if let binding = bindings.first(where: { $0.applies(self) }) { return binding.perform(&self) }
      if case .character = key, let binding = bindings.last {
        status = Status(text: "This page has no use for \(binding.label) (\(binding.meaning)).")
      }
    }
  }

  private mutating func press(_ key: Key, in prompt: Prompt) {
    var prompt = prompt
    prompt.press(key)
    overlay = key == .enter || key == .escape ? nil : .prompt(prompt)
    switch (prompt.purpose, key) {
    case (.filter, .escape): page.source == .search ? pop() : setFilter("")
    case (.filter, .up), (.filter, .down), (.filter, .wheel): move(rows: key.step ?? 0)
    case (.filter, _): setFilter(prompt.text)
    case (_, .enter): prompt.job.map { enqueue($0, from: prompt) }
    default: break
    }
  }

  private mutating func press(_ key: Key, in menu: Menu) {
    var menu = menu
    menu.cursor = (menu.cursor + (key.step ?? 0)).clamped(to: 0...menu.choices.count - 1)
    overlay = key.step == nil ? nil : .menu(menu)
    if case .click(_, let row) = key {
      guard let index = menu.visible(in: size).dropFirst(max(0, row - menu.firstRow(in: size))).first,
        row >= menu.firstRow(in: size)
      else { return }
      menu.cursor = index
    } else if key != .enter, key != .character(" ") {
      return
    }
    switch menu.choices[menu.cursor] {
    case .list(let name): enqueue(.toggle(menu.films, list: name))
    case .newList: ask(.newList(menu.films))
    case .delete(let list): enqueue(.delete(list))
    case .sort(let key): page.order = Ordering(key, reversed: page.order == Ordering(key))
    }
  }

  private mutating func click(column: Int, row: Int) {
    let geometry = Geometry(self)
    guard (Geometry.top..<Geometry.top + geometry.height).contains(row) else { return }
    if column < geometry.sidebarWidth {
      let entries = sidebar.entries
      entries[safe: geometry.sidebarOffset(selected: sidebarIndex, of: entries.count) + row - Geometry.top]?.source.map
      { start(at: $0) }
      focus = .page
    } else if let index = geometry.index(atColumn: column, row: row, of: page) {
      let isSecondClick = focus == .page && index == page.cursor
      focus = .page
      page.cursor = index
      if isSecondClick { open() }
    }
  }

  /// An open list follows a rename, and gives way to the wishlist if it is deleted.
  fileprivate mutating func show(_ sidebar: Sidebar) {
    self.sidebar = sidebar
    guard let open = pages[0].source.list else { return }
    if let list = sidebar.lists.first(where: { $0.id == open.id }) {
      pages[0].source = .list(list)
    } else {
      pages[0] = Page(.list(ListInfo(.wishlist)))
    }
  }
}

extension Key {
  /// How far it moves in a menu or in the help.
  fileprivate var step: Int? {
    switch self {
    case .down, .character("j"), .tab: 1
    case .up, .character("k"), .backTab: -1
    case .pageDown: 10
    case .pageUp: -10
    case .wheel(let step, _, _): step
    default: nil
    }
  }
}
