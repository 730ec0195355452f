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

  /// The current film, if it is one of the collection's that TMDB lacks, so that the user can describe it.
  var ownFilm: Movie? {
    guard let profile, profile.movie.id.tmdbID == nil, profile.record != nil else { return nil }
    return profile.movie
  }

  /// The viewings whose reviews the page is about: its own, or else all those of the current film.
  var viewingsInView: [Viewing] {
    if page.source.isOwnReviews { return page.content.value?.viewings ?? [] }
    return page.viewing.map { viewing in [viewing] } ?? profile?.record?.viewings ?? []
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
    if page.source.isOwnReviews, let viewings = page.content.value?.viewings, viewings.count > 1 {
      let choices = viewings.map { viewing in Picker.Choice.editViewing(viewing, of: film) }
      overlay = .picker(Picker(title: "Edit the review of", all: choices))
    } else if let viewing = page.viewing {
      edit(viewing, of: film)
    } else if let list = page.rankedList {
      openForm(DiaryForm(.blurb(film, on: list), note: page.row(page.cursor)?.place?.note ?? ""))
    } else if let profile {
      openForm(DiaryForm(.note(film), note: profile.record?.note ?? ""))
    }
  }

  mutating func edit(_ viewing: Viewing, of film: Film) {
    openForm(DiaryForm(.viewing(viewing, of: film), isLiked: isFilmLiked))
  }

  private var isFilmLiked: Bool { (profile?.row ?? page.row(page.cursor))?.isLiked == true }

  /// Asks for stars. On Home, a row that is a viewing takes them itself.
  mutating func askForStars() {
    if let viewing = page.homeRow?.viewing, let film = page.film {
      ask(.viewingRating(viewing, of: film))
    } else {
      ask(.rating(targets))
    }
  }

  mutating func skipRating() {
    if let viewing = page.viewing, let film = page.film { enqueue(.skipRating(viewing.id, of: film)) }
  }

  mutating func markNewsRead() { enqueue(.markRead(page.home?.news.map(\.id) ?? [])) }

  /// Prompts for a film that the search did not find. The field starts with the search text, unless that is a query.
  mutating func askForFilmByTitle() {
    ask(canAskTMDB ? .ownFilm : .unmatchedFilm, text: remoteRequest == nil ? "" : page.filter.trimmed)
  }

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

  mutating func askToRemoveGoal() {
    guard let name = page.goal?.goal.name else { return }
    let text = "Remove this goal? Its viewings stay in your diary, and u brings it back."
    overlay = .question(Question(title: name, text: text, deed: .job(.removeGoal(name))))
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

  /// Confirms the selected matches, or else the one under the cursor.
  mutating func confirm() {
    let ticked = Set(page.tickedFilms.map(\.id))
    let selected = page.content.value?.unconfirmed.filter { match in ticked.contains(match.film.id) }
    guard let matches = ticked.isEmpty ? unconfirmed.map({ match in [match] }) : selected?.nonEmpty else { return }
    enqueue(.confirm(matches))
    dropRows(of: matches)
  }

  private mutating func settle(_ match: UnconfirmedMatch, as answer: Film?) {
    enqueue(.settle(match, as: answer))
    pop()
    dropRows(of: [match])
  }

  /// Removes answered rows now, before the list reloads, so that a quick second key cannot answer one twice.
  private mutating func dropRows(of answered: [UnconfirmedMatch]) {
    guard let content = pages[0].content.value else { return }
    let open = zip(content.unconfirmed, content.films).filter { match, _ in !answered.contains(match) }
    guard open.count < content.unconfirmed.count else { return }
    pages = [pages[0]]
    page.content.value?.unconfirmed = open.map(\.0)
    page.content.value?.films = open.map(\.1) + content.films.dropFirst(content.unconfirmed.count)
  }
}
