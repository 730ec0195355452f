import MovieSwiftCore
import Platform

extension BrowserState {
  /// The local film whose candidates are on show.
  var doubtful: Film? { if case .candidates(let film, _) = page.source { film } else { nil } }

  mutating func enqueue(_ kind: Job.Kind) {
    lastJobID += 1
    jobs.append(Job(id: lastJobID, kind: kind))
    page.ticked = []
  }

  mutating func tick() {
    guard let film = page.film else { return }
    if page.ticked.contains(where: { $0.id == film.id }) {
      page.ticked.removeAll { $0.id == film.id }
    } else {
      page.ticked.append(film)
    }
    page.cursor += 1
  }

  mutating func remove() {
    if let list = page.ownList {
      enqueue(.remove(targets, from: list))
    } else if let viewing = page.content.value?.viewings[safe: page.cursor] {
      enqueue(.removeViewing(viewing.id))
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
    overlay = .menu(Menu(title: "Sort by", choices: SortKey.allCases.map(Menu.Choice.sort), films: [], cursor: cursor))
  }
}
