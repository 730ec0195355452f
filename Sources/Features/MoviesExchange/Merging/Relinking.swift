import MovieSwiftCore
import Platform

/// Says which film another really is.
package struct Relink: Equatable, Sendable {
  package let from: MovieID
  /// Nil for a film that TMDB does not have. The film itself confirms an unconfirmed match.
  package let to: Film?
  /// Whether the user said so, and no matcher.
  var isAnswer: Bool = true
  /// Where a matcher's evidence is weak.
  var doubt: MatchDoubt?
  /// Whether it only repeats what another machine did, whose marks come with its rows.
  var isFollowing: Bool = false
  /// Whether all that is said of `from` moves, as when TMDB has merged it into another.
  var movesAll: Bool = false
  /// The name and year in the mismatched rows, where the user named the film by those.
  var rowName: String?
  /// The key of the one row that is meant. Then only what that row alone brought moves, and nothing is copied.
  package var onlyRow: String?
  /// Viewings that are known to be none of the new film's, whatever their day.
  package var distinctViewings: Set<Viewing.ID> = []
}

extension Relink {
  /// For what was settled on another machine.
  package init(following from: MovieID, to film: Film, isAnswer: Bool) {
    self.init(from: from, to: film, isAnswer: isAnswer, isFollowing: true)
  }

  var isConfirmation: Bool { from == to?.id }
}

/// Links local films and corrects wrong matches, losing nothing on either side. Pure.
///
/// Of the records and the imported rows, the state need hold only those of the films that it is about.
package struct Relinking {
  /// The film that each link's rows are now, in order.
  private(set) var targets: [MovieID] = []
  private var draft: Draft
  private var claims: [MovieID: [String]]

  package var state: MoviesState { draft.finished() }
  package var ids: IDSequence { draft.ids }

  package init(_ links: [Relink], in state: MoviesState, ids: IDSequence) throws(Problem) {
    draft = Draft(state, ids: ids)
    claims = state.importKeysByFilm
    for link in links { targets.append(link.isConfirmation ? confirm(link) : try apply(link)) }
  }

  static func handMadeKey(of film: MovieID) -> String { ImportedFilm.handMadePrefix + film.description }

  private mutating func confirm(_ link: Relink) -> MovieID {
    guard !link.isFollowing else { return link.from }
    for key in claims[link.from, default: []] {
      guard var row = draft.state.importedFilms[key], row.doubt != nil else { continue }
      guard link.rowName == nil || link.rowName == row.clue.nameKey else { continue }
      row.doubt = nil
      row.link = .answered
      draft.state.importedFilms[key] = row
    }
    return link.from
  }

  private mutating func apply(_ link: Relink) throws(Problem) -> MovieID {
    guard let old = draft.state.records[link.from]?.film else { throw .notInCollection(link.from.description) }
    let isLocal = old.id.tmdbID == nil
    // With no row but our own export's, nothing was mismatched: the user means the film itself.
    let hasRows = claims[old.id, default: []].contains { draft.state.importedFilms[$0]?.clue.isFromOwnExport == false }
    let movesAll = link.movesAll || isLocal || !hasRows && link.onlyRow == nil
    if movesAll { rememberHandMade(old) }
    var keys = claims[old.id] ?? []
    if !movesAll { keys = link.onlyRow.map { [$0] } ?? mismatched(among: keys, of: old, link) }
    for key in keys { draft.state.importedFilms[key]?.link = link.isAnswer ? .answered : .byTitle }
    for key in keys where !link.isFollowing { draft.state.importedFilms[key]?.doubt = link.doubt }
    if isLocal, link.to == nil { return old.id }

    let target = link.to ?? localFilm(for: keys, insteadOf: old)
    claims[old.id] = claims[old.id]?.filter { !keys.contains($0) }.nonEmpty
    claims[target.id, default: []] += keys
    move(keys, from: old, to: target, all: movesAll, by: link)
    if link.doubt != nil { draft.state.confirmByID(rows: claims[target.id, default: []]) }

    for key in keys {
      if isLocal { draft.state.importedFilms[key]?.formerID = old.id }
      if let former = draft.state.importedFilms[key]?.formerID {
        draft.state.aliases[former] = former == target.id ? nil : target.id
      }
    }
    if movesAll { draft.state.follow(old.id, to: target.id) }
    let brought = Set(keys.flatMap { draft.state.importedFilms[$0]?.copies ?? [] }.map(\.uid))
    let left = draft.state.copies.values.filter { $0.film == old.id }
    for copy in left where brought.contains(copy.uid) { draft.state.copies[copy.id]?.film = target.id }
    let isEmptied =
      draft.state.records[old.id]?.isBlank == true && draft.lists(holding: old.id).isEmpty
      && left.allSatisfy { brought.contains($0.uid) }
    if isEmptied { draft.state.records[old.id] = nil }
    return target.id
  }

  /// For rows that are no film of TMDB's. A local film that was linked wrongly gets its own id back.
  private mutating func localFilm(for keys: [String], insteadOf old: Film) -> Film {
    let rows = keys.compactMap { draft.state.importedFilms[$0] }
    let clue = rows.first?.clue ?? FilmClue(title: old.title, year: old.year)
    let former = rows.compactMap(\.formerID).first.flatMap { draft.state.aliases[$0] == old.id ? $0 : nil }
    return Film(id: former ?? draft.ids.nextLocalFilm(), title: clue.title, year: clue.year, imdbID: clue.imdbID)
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
    let brought = Set(sources.flatMap { $0.copies ?? [] }.map(\.uid))
    let copies = draft.state.copies.values.filter { $0.film == film.id && !brought.contains($0.uid) }.sorted(on: \.uid)
    guard !facts.isEmpty || !copies.isEmpty || sources.isEmpty else { return }
    for index in facts.indices { facts[index].isOwned = true }
    let key = Self.handMadeKey(of: film.id)
    var memory =
      draft.state.importedFilms[key]
      ?? ImportedFilm(
        source: ImportedFilm.handMade, clue: FilmClue(title: film.title, year: film.year), film: film.id,
        link: .answered)
    memory.film = film.id
    memory.facts = (facts + memory.facts).uniqued(by: \.slot)
    memory.copies = ((memory.copies ?? []) + copies.map { ImportedCopy(uid: $0.uid, details: $0.details) }).nonEmpty
    draft.state.importedFilms[key] = memory
    claims[film.id] = (claims[film.id, default: []] + [key]).uniqued()
  }

  private mutating func move(_ keys: [String], from old: Film, to new: Film, all: Bool, by link: Relink) {
    var moves = all ? facts(of: old.id).map { Move(fact: $0, leaves: true) } : moves(of: keys, from: old.id)
    if link.onlyRow != nil { moves.removeAll { !$0.leaves } }
    var claimed: Set<Viewing.ID> = []
    var arrivals: [(before: Fact, after: Fact)] = []
    for move in moves {
      var fact = move.fact
      if !move.leaves { fact.viewingID = nil }
      let isDistinct = fact.viewingID.map(link.distinctViewings.contains) == true
      var taken = isDistinct ? Set(draft.state.records[new.id]?.viewings.map(\.id) ?? []) : claimed
      let outcome = draft.assert(fact, of: new, claimed: &taken, replacing: old.id)
      if let id = outcome.kept.viewingID { claimed.insert(id) }
      arrivals.append((move.fact, outcome.kept))
      if fact.slot == .rating, outcome.conflict != nil, let rating = fact.rating {
        let note = draft.state.records[new.id]?.note.adding(paragraph: "Also rated \(rating.words), as \(old.label).")
        draft.state.records[new.id]?.note = note
      }
    }
    for move in moves where move.isJoinedOnly { draft.unjoin(move.fact, of: old.id) }
    for var fact in moves.filter(\.leaves).map(\.fact).inOrderOfRetraction {
      fact.isOwned = true
      let stays = draft.retract(fact, of: old.id) != nil
      if stays, fact.slot == .note {
        let note = draft.state.records[old.id]?.note.removing(paragraph: fact.text)
        draft.state.records[old.id]?.note = note
      }
    }
    draft.state.records[new.id] = draft.state.records[new.id] ?? FilmRecord(new)

    for key in keys {
      guard var memory = draft.state.importedFilms[key] else { continue }
      memory.film = new.id
      for (index, fact) in memory.facts.enumerated() {
        guard let arrived = arrivals.first(where: { fact.isAboutTheSame(as: $0.before) })?.after else { continue }
        memory.facts[index].isOwned = all && fact.isOwned != true ? nil : arrived.isOwned
        memory.facts[index].viewingID = arrived.viewingID
        memory.facts[index].joinedTo = arrived.joinedTo ?? (all ? fact.joinedTo : nil)
      }
      draft.state.importedFilms[key] = memory
    }
  }

  /// An entry or a viewing moves as the user left it. A rating or a note that they changed is theirs, and stays.
  private func moves(of keys: [String], from film: MovieID) -> [Move] {
    let remembered = keys.flatMap { draft.state.importedFilms[$0]?.facts ?? [] }
    let others = claims[film, default: []].compactMap { draft.state.importedFilms[$0] }
    // This program's own export only repeats what it was told, mistakes and all, so it is no second witness.
    let witnesses = others.filter { !$0.clue.isFromOwnExport }
    let echoes = others.filter(\.clue.isFromOwnExport).flatMap(\.facts)
    let distinct = remembered.indices.filter { index in
      !remembered[..<index].contains(where: remembered[index].isAboutTheSame)
    }
    return distinct.map { remembered[$0] }.compactMap { fact in
      guard let here = draft.current(fact, of: film) else { return nil }
      let isOwned = (remembered + echoes).contains { $0.isOwned == true && fact.isAboutTheSame(as: $0) }
      let isWitnessed = witnesses.contains { $0.says(fact) }
      let leaves = isOwned && !isWitnessed
      let movesAsItIs = leaves && fact.slot != .rating && fact.slot != .note
      return Move(fact: movesAsItIs ? here : fact, leaves: leaves, isJoinedOnly: !isOwned && !isWitnessed)
    }
  }
}

private struct Move {
  let fact: Fact
  /// False where the old film has it from elsewhere too, so that it is only copied.
  let leaves: Bool
  /// The old film keeps what the fact was joined to, but not what it added to that.
  var isJoinedOnly: Bool = false
}
