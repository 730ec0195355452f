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

  mutating func ask(_ purpose: Prompt.Purpose, text: String = "") { overlay = .prompt(Prompt(purpose, text: text)) }

  mutating func tick() {
    guard let tick = page.tick(page.cursor) else { return }
    page.ticked = page.isTicked(page.cursor) ? page.ticked.filter { !$0.isSame(as: tick) } : page.ticked + [tick]
    page.cursor += 1
  }

  mutating func tickAll() {
    page.ticked = page.ticked.count == page.count ? [] : (0..<page.count).compactMap(page.tick)
  }

  mutating func remove() {
    if let list = page.ownList {
      enqueue(.remove(targets, from: list))
    } else if let viewings = (page.ticked.compactMap(\.viewing).nonEmpty ?? page.viewing.map { [$0.id] }) {
      enqueue(.removeViewings(viewings))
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
    let names = sidebar.lists.dropFirst(BuiltInList.allCases.count).filter { $0.query == nil }.map(\.name)
    overlay = .menu(
      Menu(title: "Lists for \(targets.label)", choices: names.map(Menu.Choice.list) + [.newList], films: targets))
  }

  mutating func openSortMenu() {
    let cursor = SortKey.allCases.firstIndex(of: page.order.key) ?? 0
    overlay = .menu(Menu(title: "Sort by", choices: SortKey.allCases.map(Menu.Choice.sort), cursor: cursor))
  }
}
