import MovieSwiftCore
import Platform
import TerminalKit

/// Returns the browser's state after an action, with no side effects.
func browserReducer(state: BrowserState, action: BrowserAction) -> BrowserState {
  var state = state
  switch action {
  case .pressed(let key):
    state.status = nil
    state.press(key)
  case .resized(let size): state.size = size
  case .resumed: state.exit = nil
  case .editorClosed(let result): state.receive(fromEditor: result)
  case .playerClosed(let result):
    state.exit = nil
    state.revision += 1
    let text = (try? result.get().summary + ".") ?? result.problem?.description ?? ""
    state.status = BrowserState.Status(text: text, isError: result.problem != nil)
  case .dayBegan(let today):
    state.today = today
    state.revision += 1
  case .collectionChanged: state.revision += 1
  case .sidebarLoaded(let sidebar): state.show(sidebar)
  case .matchesCounted(let count): state.sidebar.toCheck = count
  case .pageLoaded(let request, let answer) where request == state.pageRequest:
    let startsOver = request.rearranges(state.page.content.answered)
    let row = state.page.cursor
    state.page.keepingPlace { $0.content.receive(answer, to: request) }
    if startsOver { state.page.cursor = 0 }
    state.resumeHolding(at: row)
  case .remoteLoaded(let request, let answer) where request == state.remoteRequest:
    let staysOnTop = state.isFiltering && state.page.cursor == 0
    state.page.keepingPlace { $0.remote.receive(answer, to: request) }
    if staysOnTop { state.page.cursor = 0 }
  case .detailLoaded(let request, let answer) where request == state.detailRequest:
    state.detail.receive(answer, to: request)
  case .formFactsLoaded(let request, let answer) where request == state.formRequest:
    state.formFacts.receive(answer, to: request)
  case .pageLoaded, .remoteLoaded, .detailLoaded, .formFactsLoaded: break  // The answer is to an older request.
  case .pictureLoaded(let key, let lines): state.pictures.add(lines, for: key, keeping: state.pictureRequest.keys)
  case .jobFinished(let id, let result): state.finishJob(id, with: result)
  case .told(let status): state.status = status
  }
  state.keepCursorInView()
  return state
}

extension BrowserState {
  fileprivate mutating func finishJob(_ id: Int, with result: Result<Job.Outcome, Problem>) {
    let origin = jobs.first { $0.id == id }?.origin
    jobs.removeAll { $0.id == id }
    revision += 1
    switch result {
    case .success(.changed(let change)): status = Status(text: change.summary + ".")
    case .success(.decided(let change, let deck)):
      status = Status(text: change.summary + ".")
      if pages[0].source == .discover { pages[0].content.value?.deck = deck }
    case .success(.named(let film)): if overlay == nil { pickPlace(forNew: film) }
    case .success(.needsConsentToUndo(let step, let summary)): askToUndoIncoming(step, summary: summary)
    case .failure(let problem):
      status = Status(text: problem.description, isError: true)
      if overlay == nil { overlay = origin } else { keepDrafts(of: [origin?.form].compactMap { $0 }) }
      // A failure cancels quitting, so that the user sees it.
      if exit == .quit {
        keepDrafts(of: jobs.compactMap(\.origin?.form))
        jobs = []
        exit = nil
      }
    }
  }

  /// Stores the new side bar. The open list follows a rename, and is replaced by the wishlist if it was deleted.
  fileprivate mutating func show(_ sidebar: Sidebar) {
    let toCheck = self.sidebar.toCheck
    self.sidebar = sidebar
    self.sidebar.toCheck = toCheck
    guard let open = pages[0].source.list else { return }
    if let list = sidebar.lists.first(where: { $0.id == open.id }) {
      pages[0].source = .list(list)
    } else {
      pages[0] = Page(.list(ListInfo(.wishlist)))
      if heldFilm != nil { overlay = nil }
    }
  }
}
