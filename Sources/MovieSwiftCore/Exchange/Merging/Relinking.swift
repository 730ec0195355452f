import Platform

/// Says which film another really is.
package struct Relink: Equatable, Sendable {
  package let from: MovieID
  /// Nil for a film that TMDB does not have.
  package let to: Film?
  /// Whether the user said so, and no matcher.
  var isAnswer: Bool = true
  /// Whether all that is said of `from` moves, as when TMDB has merged it into another.
  var movesAll: Bool = false
  /// The name and year in the mismatched rows, where the user named the film by those.
  var rowName: String?
}

/// Links local films and corrects wrong matches, losing nothing on either side. Pure.
struct Relinking {
  private var draft: Draft
  private var claims: [MovieID: [String]]

  var ids: FreshIDs { draft.ids }
  var state: MoviesState { draft.finished() }

  init(_ links: [Relink], in state: MoviesState, ids: FreshIDs) throws(Problem) {
    draft = Draft(state, ids: ids)
    claims = Dictionary(grouping: state.importedFilms.keys.sorted()) { state.importedFilms[$0]?.film ?? .local(0) }
    for link in links where link.from != link.to?.id { try apply(link) }
  }

  private mutating func apply(_ link: Relink) throws(Problem) {
    guard let old = draft.state.records[link.from]?.film else { throw .notInCollection(link.from.description) }
    let movesAll = link.movesAll || link.from.tmdbID == nil || claims[link.from] == nil
    if movesAll { rememberHandMade(old) }
    var keys = claims[link.from] ?? []
    if !movesAll { keys = mismatched(among: keys, of: old, link) }
    for key in keys { draft.state.importedFilms[key]?.link = link.isAnswer ? .answered : .byTitle }
    guard link.to != nil || link.from.tmdbID != nil else { return }

    let clue = keys.first.flatMap { draft.state.importedFilms[$0]?.clue } ?? FilmClue(title: old.title, year: old.year)
    var target = link.to ?? Film(id: .local(0), title: clue.title, year: clue.year, imdbID: clue.imdbID)
    // A local film that was linked wrongly gets its own id back.
    let former = keys.lazy.compactMap { [state = draft.state] in state.importedFilms[$0]?.formerID }.first
    if link.to == nil {
      var id = former.flatMap { draft.state.aliases[$0] == link.from ? $0 : nil }
      if id == nil { id = .local(try draft.ids.next(\.films)) }
      target = Film(id: id ?? target.id, title: target.title, year: target.year, imdbID: target.imdbID)
    }
    claims[link.from] = claims[link.from]?.filter { !keys.contains($0) }.nonEmpty
    claims[target.id, default: []] += keys
    try move(keys, from: old, to: target, all: movesAll)

    for key in keys {
      if link.from.tmdbID == nil { draft.state.importedFilms[key]?.formerID = link.from }
      if let former = draft.state.importedFilms[key]?.formerID {
        draft.state.aliases[former] = former == target.id ? nil : target.id
      }
    }
    for (alias, film) in movesAll ? draft.state.aliases : [:] where film == link.from {
      draft.state.aliases[alias] = alias == target.id ? nil : target.id
    }
    let left = draft.state.records[old.id]
    if left == FilmRecord(old), draft.lists(holding: old.id).isEmpty { draft.state.records[old.id] = nil }
  }

  /// The rows that a correction is about. Each test narrows them only if some row passes it.
  private func mismatched(among keys: [String], of film: Film, _ link: Relink) -> [String] {
    let tests: [(ImportedFilm) -> Bool] = [
      { $0.clue.nameKey == link.rowName }, { $0.link != .byID },
      { $0.clue.year != film.year && $0.clue.year == link.to?.year },
    ]
    return tests.reduce(keys) { keys, test in
      keys.filter { draft.state.importedFilms[$0].map(test) == true }.nonEmpty ?? keys
    }
  }

  /// All that is said of a film, as facts.
  private func facts(of film: MovieID) -> [Fact] {
    let slots = draft.lists(holding: film).map(Fact.Slot.list) + [.rating, .note]
    let viewings = (draft.state.records[film]?.viewings ?? []).map { Fact($0, slot: .viewing("here:\($0.id)")) }
    return slots.compactMap { draft.current(Fact($0), of: film) } + viewings
  }

  /// What no import accounts for is remembered as one more, so that it follows if the link is corrected.
  private mutating func rememberHandMade(_ film: Film) {
    let sources = claims[film.id, default: []].compactMap { draft.state.importedFilms[$0] }
    var facts = facts(of: film.id).filter { fact in !sources.contains { $0.says(fact) } }
    guard !facts.isEmpty || sources.isEmpty else { return }
    for index in facts.indices { facts[index].isOwned = true }
    let key = "\(ImportedFilm.handMade)|\(film.id)"
    var memory =
      draft.state.importedFilms[key]
      ?? ImportedFilm(
        source: ImportedFilm.handMade, clue: FilmClue(title: film.title, year: film.year), film: film.id,
        link: .answered)
    memory.film = film.id
    memory.facts = (facts + memory.facts).uniqued(by: \.slot)
    draft.state.importedFilms[key] = memory
    claims[film.id] = (claims[film.id, default: []] + [key]).uniqued()
  }

  private mutating func move(_ keys: [String], from old: Film, to new: Film, all: Bool) throws(Problem) {
    let remembered = keys.flatMap { draft.state.importedFilms[$0]?.facts ?? [] }
    let staying = claims[old.id, default: []].compactMap { draft.state.importedFilms[$0] }
    // An entry or a viewing moves as the user left it. A rating or a note that they changed is theirs, and stays.
    let moves: [(fact: Fact, leaves: Bool)] =
      all
      ? facts(of: old.id).map { ($0, true) }
      : remembered.uniqued { $0.viewingID.map(String.init) ?? $0.slot.description }.compactMap { fact in
        guard let here = draft.current(fact, of: old.id) else { return nil }
        let isOwned = remembered.contains { $0.slot == fact.slot && $0.isOwned == true }
        let leaves = isOwned && !staying.contains { $0.says(fact) }
        return (leaves && fact.slot != .rating && fact.slot != .note ? here : fact, leaves)
      }

    var (claimed, outcomes) = (Set<Viewing.ID>(), [(before: Fact, after: Fact)]())
    for (before, leaves) in moves {
      var fact = before
      if !leaves { fact.viewingID = nil }
      let outcome = try draft.assert(fact, of: new, claimed: &claimed, replacing: old.id)
      outcomes.append((before, outcome.kept))
      if fact.slot == .rating, outcome.conflict != nil, let rating = fact.rating {
        let note = draft.state.records[new.id]?.note.adding(paragraph: "Also rated \(rating.words), as \(old.label).")
        draft.state.records[new.id]?.note = note
      }
    }
    for var fact in moves.filter(\.leaves).map(\.fact).inOrderOfRetraction {
      fact.isOwned = true
      _ = draft.retract(fact, of: old.id)
    }
    draft.state.records[new.id] = draft.state.records[new.id] ?? FilmRecord(new)

    for key in keys {
      guard var memory = draft.state.importedFilms[key] else { continue }
      memory.film = new.id
      for (index, fact) in memory.facts.enumerated() {
        guard
          let after = outcomes.first(where: {
            fact.isViewing ? $0.before.viewingID == fact.viewingID : $0.before.slot == fact.slot
          })?.after
        else { continue }
        (memory.facts[index].isOwned, memory.facts[index].viewingID) = (
          all && fact.isOwned != true ? nil : after.isOwned, after.viewingID
        )
      }
      draft.state.importedFilms[key] = memory
    }
  }
}
