import MovieSwiftCore
import Platform

extension BrowserState {
  /// The local film whose candidates are on show.
  var doubtful: Film? { if case .candidates(let film, _) = page.source { film } else { nil } }

  /// The list of the user's own that the side bar's cursor is on.
  var listInHand: ListInfo? {
    guard focus == .sidebar, let list = pages[0].source.list, case .custom = list.id else { return nil }
    return list
  }

  mutating func enqueue(_ kind: Job.Kind, from prompt: Prompt? = nil) {
    lastJobID += 1
    jobs.append(Job(id: lastJobID, kind: kind, prompt: prompt))
    page.ticked = []
  }

  mutating func toggle(_ list: BuiltInList) { enqueue(.toggle(targets, list: list.rawValue)) }

  mutating func tick() {
    guard let tick = page.tick(page.cursor) else { return }
    if page.isTicked(page.cursor) {
      page.ticked.removeAll { $0.isSame(as: tick) }
    } else {
      page.ticked.append(tick)
    }
    page.cursor += 1
  }

  mutating func tickAll() {
    page.ticked = page.ticked.count == page.count ? [] : (0..<page.count).compactMap(page.tick)
  }

  mutating func remove() {
    if let list = page.ownList {
      enqueue(.remove(targets, from: list))
    } else if let ticked = page.ticked.compactMap(\.viewing).nonEmpty {
      enqueue(.removeViewings(ticked))
    } else if let viewing = page.viewing {
      enqueue(.removeViewings([viewing.id]))
    }
  }

  mutating func edit() {
    guard let film = page.film else { return }
    if let viewing = page.viewing {
      ask(.editing(viewing, of: film))
    } else if let profile {
      ask(.note(film), text: profile.record?.note ?? "")
    }
  }

  mutating func nudge(by step: Int) {
    if let list = page.ownList, let film = page.film { enqueue(.nudge(film, on: list, by: step)) }
  }

  mutating func answerMatch(_ answer: Film?) {
    guard let doubtful else { return }
    enqueue(.match(doubtful, to: answer))
    pop()
  }

  mutating func openListMenu() {
    let plainLists = sidebar.customLists.filter { $0.query == nil }
    let choices = plainLists.map { list in Menu.Choice.list(list.name) } + [.newList]
    overlay = .menu(Menu(title: "Lists for \(targets.label)", choices: choices, films: targets))
  }

  mutating func openSortMenu() {
    let cursor = SortKey.allCases.firstIndex(of: page.order.key) ?? 0
    overlay = .menu(Menu(title: "Sort by", choices: SortKey.allCases.map(Menu.Choice.sort), cursor: cursor))
  }
}
