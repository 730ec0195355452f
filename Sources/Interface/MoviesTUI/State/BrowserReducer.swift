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
    let startsOver = request.rearranges(state.page.content.answered)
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
      if let prompt { if overlay == nil { overlay = .prompt(prompt) } else { keepDrafts(of: [prompt]) } }
      // A failure on the way out must not go unseen.
      if exit == .quit {
        keepDrafts(of: jobs.compactMap(\.prompt))
        jobs = []
        exit = nil
      }
    }
  }

  fileprivate mutating func press(_ key: Key) {
    switch (overlay, key) {
    case (_, .control("c")): exit = .quit
    case (_, .control("z")): exit = .suspend
    case (.prompt(let prompt), _): press(key, in: prompt)
    // No key acts on what can't be seen, nor after the user has left.
    case _ where isTooSmall || exit == .quit: if key == .character("q") { exit = .quit }
    case (_, .alt): break
    case (.help(let offset), _): press(key, inHelpAt: offset)
    case (.menu(let menu), _): press(key, in: menu)
    case (nil, .click(let column, let row)): click(column: column, row: row)
    case (nil, .wheel(let step, let column, _)):
      focus = column < Geometry(self).sidebarWidth ? .sidebar : .page
      move(rows: focus == .page && !isWall ? step * 3 : step)
    // Pasted text is something to look for, never a run of commands.
    case (nil, .paste):
      startSearch()
      press(key)
    case (nil, _): performBinding(of: key)
    }
  }

  private mutating func performBinding(of key: Key) {
    let bindings = Binding.all.filter { $0.keys.contains(key) }
    if let binding = bindings.first(where: { $0.applies(self) }) {
      binding.perform(&self)
    } else if case .character = key, let binding = bindings.last {
      status = Status(text: "This page has no use for \(binding.label) (\(binding.meaning)).")
    }
  }

  private mutating func press(_ key: Key, inHelpAt offset: Int) {
    guard let step = key.step else {
      overlay = nil
      return
    }
    let lastOffset = max(0, helpLines(width: size.columns).count - Geometry(self).height)
    overlay = .help(offset: (offset + step).clamped(to: 0...lastOffset))
  }

  private mutating func press(_ key: Key, in prompt: Prompt) {
    var prompt = prompt
    prompt.press(key)
    overlay = key == .enter || key == .escape ? nil : .prompt(prompt)
    if prompt.fields[prompt.index].hasRefusedText {
      status = Status(text: "That did not go in: a field holds \(TextField.mostBytes.grouped) bytes.", isError: true)
    }
    switch (prompt.purpose, key) {
    case (.filter, .escape): if page.source == .search { pop() } else { setFilter("") }
    case (.filter, .up), (.filter, .down), (.filter, .wheel): move(rows: key.step ?? 0)
    case (.filter, _): setFilter(prompt.text)
    case (_, .enter): if let job = prompt.job { enqueue(job, from: prompt) }
    case (_, .escape) where prompt.hasNewWriting:
      keepDrafts(of: [prompt])
      status = Status(text: "Not saved. Your text will be there when you open that form again.")
    default: break
    }
  }

  private mutating func press(_ key: Key, in menu: Menu) {
    if let step = key.step {
      var moved = menu
      moved.cursor = (menu.cursor + step).clamped(to: 0...menu.choices.count - 1)
      overlay = .menu(moved)
      return
    }
    overlay = nil
    switch key {
    case .enter, .character(" "): choose(menu.cursor, in: menu)
    case .click(_, let row): if let index = menu.index(atRow: row, in: size) { choose(index, in: menu) }
    default: break
    }
  }

  private mutating func choose(_ index: Int, in menu: Menu) {
    switch menu.choices[index] {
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
      let firstShown = geometry.sidebarOffset(selected: sidebarIndex, of: entries.count)
      if let source = entries[safe: firstShown + row - Geometry.top]?.source { start(at: source) }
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
