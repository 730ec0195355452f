import MovieSwiftCore
import MoviesCollection
import MoviesServices
import Platform

extension BrowserEffect {
  /// The change is saved first and at once. What needs the network follows, without holding up the next job.
  static func perform(_ job: Job, deck: Deck?, environment: [String: String]) -> Self {
    Effect { services, dispatch in
      var deck = deck ?? Deck()
      let before = deck
      let result = await Result.of { try await services.perform(job.kind, deck: &deck) }
      try dispatch(.jobFinished(id: job.id, result, deck: deck == before ? nil : deck))

      if case .openTrailer(let film) = job.kind {
        return try dispatch(.told(await services.openTrailer(of: film, environment: environment)))
      }
      guard services.api.unavailableReason == nil, let films = try? result.get().films.prefix(100) else { return }
      let bare = try films.filter { try services.library.row($0)?.isCollected == true }.compactMap(
        services.library.movie
      )
      .filter { $0.details == nil && $0.id.tmdbID != nil }
      guard !bare.isEmpty else { return }
      _ = try await services.pictures.files(at: services.details.completing(bare).compactMap(\.posterPath))
      try dispatch(.collectionChanged)
    }
  }
}

extension Services {
  fileprivate func perform(_ job: Job.Kind, deck: inout Deck) async throws -> Change {
    // A row has no IMDb id, and the user's record should.
    let whole = { (films: [Film]) in try films.map { try library.movie($0.id)?.film ?? $0 } }
    switch job {
    case .toggle(let films, let name):
      let list = try library.list(named: name)
      let isOnIt = try films.allSatisfy { try library.entry(for: $0.id, on: list.id) != nil }
      return try await isOnIt ? lists.remove(films, from: list) : lists.add(whole(films), toListNamed: name)
    case .remove(let films, let list): return try await lists.remove(films, from: list)
    case .create(let name, let films):
      return try await films.isEmpty ? lists.create(name) : lists.add(whole(films), toListNamed: name)
    case .nudge(let film, let list, let step):
      return try await lists.move(film, on: list, to: max(1, library.position(of: film.id, on: list.id) + step))
    case .rename(let list, let name): return try await lists.rename(list, to: name)
    case .delete(let list): return try await lists.delete(list)
    case .rate(let films, let stars): return try await diary.rate(whole(films), Rating.typed(stars))
    case .watch(let films, let form): return try await diary.watch(whole(films), form.draft(today: clock.today)).change
    case .edit(let viewing, let form):
      return try await diary.edit(finder.diaryEntry(String(viewing.id)), form.draft(since: viewing, today: clock.today))
    case .note(let film, let text): return try await diary.setNote(text, on: whole([film])[0])
    case .removeViewings(let ids): return try await diary.remove(ids.map { try finder.diaryEntry(String($0)) })
    case .toggleFollowing(let credit):
      let person = Person(id: credit.person, name: credit.name)
      return try await library.fanClub().contains { $0.id == person.id }
        ? fanClub.unfollow(person) : fanClub.follow(person)
    case .decide, .takeBack:
      let outcome =
        if case .decide(let verdict) = job { try await discover.decide(verdict, in: deck) } else {
          try await discover.takeBack(in: deck)
        }
      deck = outcome.deck
      return outcome.change
    case .match(let film, let target):
      return try await matching.apply([matching.answer(film, is: target.map { try whole([$0])[0] })])
    case .undo: return try await history.undo()
    case .redo: return try await history.redo()
    case .openTrailer(let film): return Change(isChanged: false, summary: "Looking for the trailer of \(film.label)")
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
