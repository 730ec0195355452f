import MovieSwiftCore
import MoviesCollection
import MoviesServices
import MoviesShelf
import Platform

extension BrowserEffect {
  /// The change is saved first and at once. What needs the network follows, without holding up the next job.
  static func perform(_ job: Job, deck: Deck?, environment: [String: String]) -> Self {
    Effect { services, dispatch in
      let result = await Result.of {
        try await services.perform(job.kind, deck: deck ?? Deck(), home: environment["HOME"])
      }
      try dispatch(.jobFinished(id: job.id, result))

      if case .openTrailer(let film) = job.kind {
        return try dispatch(.told(await services.openTrailer(of: film, environment: environment)))
      }
      guard let films = try? result.get().films.prefix(100) else { return }
      if try await services.completeDetails(of: films) { try dispatch(.collectionChanged) }
    }
  }
}

extension Services {
  fileprivate func perform(_ job: Job.Kind, deck: Deck, home: String?) async throws -> Job.Outcome {
    let change: Change
    switch job {
    case .toggle(let films, let name): change = try await toggle(films, onListNamed: name)
    case .remove(let films, let list): change = try await lists.remove(films, from: list)
    case .create(let name, let films):
      change = try await films.isEmpty ? lists.create(name) : lists.add(withIMDbIDs(films), toListNamed: name)
    case .nudge(let film, let list, let step):
      change = try await lists.move(film, on: list, to: max(1, library.position(of: film.id, on: list.id) + step))
    case .send(let films, let list, let typed): change = try await move(films, on: list, toPlace: typed)
    case .rename(let list, let name): change = try await lists.rename(list, to: name)
    case .delete(let list): change = try await lists.delete(list)
    case .rate(let films, let stars): change = try await diary.rate(withIMDbIDs(films), Rating.typed(stars))
    case .rateViewing(let viewing, _, let stars): change = try await rate(viewing, Rating.typed(stars))
    case .skipRating(let viewing, let film):
      try await dismissViewingToRate(viewing)
      change = Change(isChanged: false, summary: "Skipped \(film.label), which stays in your diary")
    case .markRead(let ids):
      try await markNewsRead(ids)
      change = Change(isChanged: false, summary: "Marked as read. `movies news --all` shows it again")
    case .save(let form): change = try await save(form)
    case .submit(let form): change = try await submit(form, home: home)
    case .removeViewings(let ids): change = try await diary.remove(ids.map { try finder.diaryEntry(String($0)) })
    case .renameTag(let old, let new): change = try await diary.renameTag(old, to: new)
    case .removeTag(let name): change = try await diary.removeTag(name)
    case .removeGoal(let name): change = try await goals.remove(named: name)
    case .nameFilm(let name): return .named(try await resolver.film(FilmName(name), for: .changingLocal).film)
    case .own(let films, let typed):
      var details = Copy.Details()
      details.format = Copy.format(named: typed.beforeAndAfterComma.0)
      details.place = typed.beforeAndAfterComma.1
      change = try await copies.own(withIMDbIDs(films), as: details).change
    case .lend(let copy, let typed):
      let due = try typed.beforeAndAfterComma.1.map { try CalendarDate.due($0, today: clock.today) }
      change = try await copies.lend(copy, to: typed.beforeAndAfterComma.0, due: due)
    case .getBack(let copy): change = try await copies.takeBack(copy)
    case .toggleFollowing(let credit): change = try await toggleFollowing(Person(id: credit.person, name: credit.name))
    case .decide(let verdict):
      let outcome = try await discover.decide(verdict, in: deck)
      return .decided(outcome.change, outcome.deck)
    case .takeBack:
      let outcome = try await discover.takeBack(in: deck)
      return .decided(outcome.change, outcome.deck)
    case .match(let film, let target):
      change = try await matching.apply([matching.answer(film, is: target.map { try withIMDbIDs([$0])[0] })])
    case .settle(let match, let target):
      change = try await matching.settle(match, as: target.map { try withIMDbIDs([$0])[0] })
    case .confirm(let matches): change = try await matching.confirm(rows: matches)
    case .undo(let agreed): return try await undo(agreed: agreed)
    case .redo: change = try await history.redo()
    case .openTrailer(let film): change = Change(isChanged: false, summary: "Looking for the trailer of \(film.label)")
    }
    return .changed(change)
  }

  /// Refuses to replace stars that the user has not seen, which another process gave while the prompt was open.
  private func rate(_ viewing: Viewing, _ rating: Rating?) async throws -> Change {
    let entry = try finder.diaryEntry(String(viewing.id))
    guard [viewing.rating, rating].contains(entry.viewing.rating) else {
      throw Problem(
        .failed, "This viewing has been rated meanwhile, so your stars were not saved.", "Press Esc to see it.")
    }
    var draft = ViewingDraft()
    draft.rating = .some(rating)
    return try await diary.edit(entry, draft)
  }

  private func undo(agreed: Int?) async throws -> Job.Outcome {
    do {
      return .changed(try await history.undoOwnWork(orStep: agreed))
    } catch let incoming as HistoryService.IsIncoming {
      return .needsConsentToUndo(step: incoming.step, summary: incoming.summary)
    }
  }

  fileprivate func openTrailer(of film: Film, environment: [String: String]) async -> BrowserState.Status {
    do {
      guard let address = try await details.extras(of: Movie(film)).videos.first?.address else {
        return BrowserState.Status(text: "TMDB has no trailer for \(film.label).")
      }
      // The address is only ever an argument, and the browser is left to run on by itself.
      let browser = environment["BROWSER"]?.nonBlank ?? System.opener
      let script = "command -v \(browser.prefix { $0 != " " }) || exit 1; \(browser) \"$1\" &"
      let isOpen = Subprocess.run(["sh", "-c", script, "sh", address], environment: environment, quietly: true) == 0
      return BrowserState.Status(text: isOpen ? "Opening \(address)" : "Set BROWSER to open \(address)")
    } catch {
      return BrowserState.Status(text: Problem(error).description, isError: true)
    }
  }
}

extension String {
  fileprivate var beforeAndAfterComma: (String, String?) {
    let first = prefix { $0 != "," }
    return (first.trimmed, dropFirst(first.count + 1).trimmed.nonEmpty)
  }
}
