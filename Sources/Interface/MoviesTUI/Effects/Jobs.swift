import MovieSwiftCore
import Platform

extension BrowserEffect {
  /// The change is saved first and at once. What needs the network follows, without holding up the next job.
  static func perform(_ job: Job, deck: Deck?, environment: [String: String]) -> Self {
    Effect { clients, dispatch in
      var deck = deck ?? Deck()
      let before = deck
      let result = Result { try clients.perform(job.kind, deck: &deck) }.mapError(Problem.init)
      try dispatch(.jobFinished(id: job.id, result, deck: deck == before ? nil : deck))

      if case .openTrailer(let film) = job.kind {
        return try dispatch(.told(await clients.openTrailer(of: film, environment: environment)))
      }
      guard clients.tmdb.barrier == nil, let films = try? result.get().films.prefix(100) else { return }
      let bare = try films.filter { try clients.library.row($0)?.isCollected == true }.compactMap(clients.library.movie)
        .filter { $0.details == nil && $0.id.tmdbID != nil }
      guard !bare.isEmpty else { return }
      _ = try await clients.pictures(at: clients.withDetails(bare).compactMap(\.posterPath))
      try dispatch(.collectionChanged)
    }
  }
}

extension Clients {
  fileprivate func perform(_ job: Job.Kind, deck: inout Deck) throws -> Change {
    // A row has no IMDb id, and the user's record should.
    let whole = { (films: [Film]) in try films.map { try library.movie($0.id)?.film ?? $0 } }
    switch job {
    case .toggle(let films, let name):
      let list = try library.list(named: name)
      let isOnIt = try films.allSatisfy { try library.entry(for: $0.id, on: list.id) != nil }
      return try isOnIt ? lists.remove(films, from: list) : lists.add(whole(films), toListNamed: name)
    case .remove(let films, let list): return try lists.remove(films, from: list)
    case .create(let name, let films):
      return try films.isEmpty ? lists.create(name) : lists.add(whole(films), toListNamed: name)
    case .nudge(let film, let list, let step):
      return try lists.move(film, on: list, to: max(1, library.position(of: film.id, on: list.id) + step))
    case .rename(let list, let name): return try lists.rename(list, to: name)
    case .delete(let list): return try lists.delete(list)
    case .rate(let films, let stars): return try diary.rate(whole(films), Rating.typed(stars))
    case .watch(let films, let form): return try diary.watch(whole(films), form.draft(today: today)).change
    case .edit(let viewing, let form):
      return try diary.edit(finder.diaryEntry(String(viewing.id)), form.draft(since: viewing, today: today))
    case .note(let film, let text): return try diary.setNote(text, on: whole([film])[0])
    case .removeViewings(let ids): return try diary.remove(ids.map { try finder.diaryEntry(String($0)) })
    case .toggleFollowing(let credit):
      let person = Person(id: credit.person, name: credit.name)
      return try library.fanClub().contains { $0.id == person.id } ? people.unfollow(person) : people.follow(person)
    case .decide, .takeBack:
      let outcome =
        if case .decide(let verdict) = job { try discover.decide(verdict, in: deck) } else {
          try discover.takeBack(in: deck)
        }
      deck = outcome.deck
      return outcome.change
    case .match(let film, let target):
      return try matching.apply([matching.answer(film, is: target.map { try whole([$0])[0] })])
    case .undo: return try travel(back: true)
    case .redo: return try travel(back: false)
    case .openTrailer(let film): return Change(isChanged: false, summary: "Looking for the trailer of \(film.label)")
    }
  }

  fileprivate func openTrailer(of film: Film, environment: [String: String]) async -> BrowserState.Status {
    do {
      guard let address = try await details.extras(of: Movie(film)).videos.first?.address else {
        return BrowserState.Status(text: "TMDB has no trailer for \(film.label).")
      }
      // The address is only ever an argument, and the browser is left to run on by itself.
      let browser = environment["BROWSER"]?.nonBlank ?? "xdg-open"
      let script = "command -v \(browser.prefix { $0 != " " }) || exit 1; \(browser) \"$1\" &"
      let isOpen = Subprocess.run(["sh", "-c", script, "sh", address], environment: environment, quietly: true) == 0
      return BrowserState.Status(text: isOpen ? "Opening \(address)" : "Set BROWSER to open \(address)")
    } catch {
      return BrowserState.Status(text: Problem(error).description, isError: true)
    }
  }
}
