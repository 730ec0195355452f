import MovieSwiftCore
import Platform

extension BrowserState {
  /// The local film whose candidate matches the page shows.
  var doubtful: Film? { if case .candidates(let film, _) = page.source { film } else { nil } }

  /// The unconfirmed row whose real film is being searched for.
  var correcting: UnconfirmedMatch? { if case .correction(let match) = page.source { match } else { nil } }

  /// The unconfirmed match under the cursor or, on a film's page, that film's first one.
  var unconfirmed: UnconfirmedMatch? {
    guard focus == .page else { return nil }
    if case .film = page.source { return profile?.unconfirmed.first }
    return page.unconfirmed
  }

  /// The custom list under the side bar's cursor, if the side bar has the focus.
  var listInHand: ListInfo? {
    guard focus == .sidebar, let list = pages[0].source.list, case .custom = list.id else { return nil }
    return list
  }

  /// Queues a change to the collection and clears the selection. The `origin` dialog reopens if the job fails.
  mutating func enqueue(_ kind: Job.Kind, from origin: Overlay? = nil) {
    lastJobID += 1
    jobs.append(Job(id: lastJobID, kind: kind, origin: origin))
    page.ticked = []
  }

  mutating func toggle(_ list: BuiltInList) { enqueue(.toggle(targets, list: list.rawValue)) }

  /// Selects or deselects the row under the cursor, and moves to the next row.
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

  mutating func log() {
    let films = targets
    let isLiked = films.map(\.id) == [page.film?.id] && isFilmLiked
    openForm(DiaryForm(.newViewing(films), isLiked: isLiked))
  }

  mutating func edit() {
    guard let film = page.film else { return }
    if let viewing = page.viewing {
      openForm(DiaryForm(.viewing(viewing, of: film), isLiked: isFilmLiked))
    } else if let profile {
      openForm(DiaryForm(.note(film), note: profile.record?.note ?? ""))
    }
  }

  private var isFilmLiked: Bool { (profile?.row ?? page.row(page.cursor))?.isLiked == true }

  /// Prompts for a film that TMDB lacks. The field starts with the search text, unless that text is a query.
  mutating func askForOwnFilm() { ask(.ownFilm, text: remoteRequest == nil ? "" : page.filter.trimmed) }

  mutating func askToDeleteList() {
    guard let list = listInHand else { return }
    let text = "Delete this list? Its films stay in your diary and other lists, and u brings it back."
    overlay = .question(Question(title: list.name, text: text, deed: .job(.delete(list))))
  }

  mutating func askToRemoveTag() {
    guard let tag = page.tag else { return }
    let text = "Take this tag off \(tag.count.counted("viewing"))?"
    overlay = .question(Question(title: "#" + tag.name, text: text, deed: .job(.removeTag(tag.name))))
  }

  /// Asks before undoing another machine's change, which arrives unasked: the user may have meant their own last one.
  mutating func askToUndoIncoming(_ step: Int, summary: String) {
    // Any further undo jobs in the queue would only ask the same question again.
    jobs.removeAll { $0.kind == .undo(agreed: nil) }
    guard overlay == nil else {
      status = Status(text: "Nothing was undone: the last change is another machine's.")
      return
    }
    let text = "The last change came from another machine. \(summary). Take it back, there too?"
    overlay = .question(Question(title: "Undo", text: text, deed: .job(.undo(agreed: step))))
  }

  /// Marks a lent copy as returned. If none is lent, asks who borrows one, preferring a disc to a file.
  mutating func lendOrGetBack() {
    guard let film = page.film, let copies = profile?.copies.map(\.copy) else { return }
    if let lent = copies.first(where: { $0.details.loan != nil }) { return enqueue(.getBack(lent)) }
    if let copy = copies.first(where: { $0.details.format != Copy.fileFormat }) ?? copies.first {
      ask(.borrower(copy, of: film))
    }
  }

  mutating func nudge(by step: Int) {
    if let list = page.ownList, let film = page.film { enqueue(.nudge(film, on: list, by: step)) }
  }

  /// Records which film the page's doubtful row is. A nil `answer` means that it is none of those shown.
  mutating func answerMatch(_ answer: Film?) {
    if let correcting { return settle(correcting, as: answer) }
    if let doubtful { enqueue(.match(doubtful, to: answer)) }
    pop()
  }

  mutating func settle(_ match: UnconfirmedMatch, as answer: Film?) {
    enqueue(.settle(match, as: answer))
    // The row is removed now, before the list reloads, so that a quick second key cannot answer it twice.
    guard let content = pages[0].content.value, let index = content.unconfirmed.firstIndex(of: match) else {
      if correcting != nil { pop() }
      return
    }
    pages = [pages[0]]
    page.content.value?.unconfirmed.remove(at: index)
    page.content.value?.films.remove(at: index)
  }
}
