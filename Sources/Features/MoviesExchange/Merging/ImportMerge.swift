import MovieSwiftCore
import Platform

/// Merges an export into the state, three ways: against what its source said last time, and what is here now. Pure.
///
/// Of the records, the state need hold only those of `ImportBatch.filmsInvolved` and of its new films' namesakes.
struct ImportMerge {
  /// A film on one of a source's lists.
  private struct Member {
    let film: MovieID
    let order: Int
  }

  private(set) var conflicts: [(film: Film, words: String)] = []
  private(set) var settlements: [Settlement] = []
  /// Facts that an export lacked or had otherwise, and that were kept because it was not whole or not newer.
  private(set) var spared: Int = 0
  private(set) var state: MoviesState = MoviesState()
  private let prefersTheirs: Bool
  private var draft: Draft
  private var localFilms: LocalFilms
  private var copies: CopyMerge
  /// The keys in the memory of imports, for each film here.
  private var claims: [MovieID: [String]]
  /// The sources' own orders of their lists, which can be followed only once all films are on them.
  private var orders: [(source: String, key: String, order: [MovieID])] = []

  init(_ batch: ImportBatch, into before: MoviesState, ids: IDSequence) throws(Problem) {
    prefersTheirs = batch.prefersTheirs
    draft = Draft(before, ids: ids)
    draft.knownViewings = batch.identities.viewings
    draft.removedViewings = batch.identities.removedViewings
    localFilms = LocalFilms(before)
    copies = CopyMerge(before)
    claims = before.importKeysByFilm
    for source in batch.sources where !source.isRepeat {
      try merge(batch.items.filter { $0.source == source.id }, from: source)
    }
    for source in batch.sources where prefersTheirs { concedeDisputes(to: source, in: batch) }
    for keys in claims.values { draft.state.confirmByID(rows: keys) }
    for person in batch.people { draft.state.fanClub[person.id] = draft.state.fanClub[person.id] ?? person }
    for filter in batch.filters where draft.state.filters[Folding.caseless(filter.name)] == nil {
      draft.state.filters[Folding.caseless(filter.name)] = filter
    }
    state = draft.finished()
    for (source, key, order) in orders { state.follow(order, ofList: key, from: source) }
  }

  private mutating func merge(_ items: [ImportBatch.Item], from source: ImportBatch.Source) throws(Problem) {
    let present = Set(items.map(\.key))
    let absent = draft.state.importedFilms.filter { $0.value.source == source.id && !present.contains($0.key) }
    let memories = items.map { identify($0, isOlder: source.isOlder) }
    var members: [ListID: [Member]] = [:]
    for (item, memory) in zip(items, memories) {
      for fact in item.film.facts {
        guard case .list(let list) = fact.slot, case .custom = list else { continue }
        members[list, default: []].append(Member(film: memory.film, order: fact.order ?? 0))
      }
    }
    let real = try adoptLists(of: source, members: members)
    var source = source
    source.channels = Set(source.channels.map { $0.moved(by: real) })
    for (item, memory) in zip(items, memories) where !item.isUnchanged {
      let film = film(for: memory, match: item.match)
      merge(item.film.facts.map { $0.moved(by: real) }, of: film, into: memory, key: item.key, from: source)
      if !item.film.copies.isEmpty {
        let kept = copies.merge(item.film.copies, of: film, into: memory, in: &draft)
        draft.state.importedFilms[item.key]?.copies = kept
      }
      conflicts += item.film.otherRatings.map { (film, "another of its rows rates it \($0.words)") }
    }
    for (key, memory) in absent.sorted(on: \.key) {
      merge([], of: film(for: memory, match: nil), into: memory, key: key, from: source)
    }
  }

  /// Remembers the source, and returns the real list for each of its own.
  private mutating func adoptLists(of source: ImportBatch.Source, members: [ListID: [Member]]) throws(Problem)
    -> [ListID: ListID]
  {
    var remembered = draft.state.importSources[source.id] ?? ImportSource(service: source.service, name: source.name)
    var real: [ListID: ListID] = [:]
    for list in source.lists {
      let films = members[.custom(list.id), default: []].sorted(on: \.order).map(\.film).uniqued()
      real[.custom(list.id)] = .custom(try draft.adopt(list, films: films, into: &remembered))
      if !list.isChosen, !source.isOlder { orders.append((source.id, list.key, films)) }
    }
    remembered.fingerprints = (remembered.fingerprints.filter { $0 != source.fingerprint } + [source.fingerprint])
      .suffix(20)
    remembered.account = source.account ?? remembered.account
    if !source.isOlder, source.stamp != nil || source.isNewer { remembered.stamp = source.stamp }
    if source.isNewer { remembered.held = source.isHeldBack ? source.fingerprint : nil }
    draft.state.importSources[source.id] = remembered
    return real
  }

  private mutating func identify(_ item: ImportBatch.Item, isOlder: Bool) -> ImportedFilm {
    let clue = item.film.clue
    if var known = draft.state.importedFilms[item.key] {
      guard !isOlder, !item.isUnchanged, clue.identity != nil || known.clue.identity == nil else { return known }
      // A local film follows a name that was put right at the source, unless the user has named it here.
      if known.film.tmdbID == nil, let here = draft.state.records[known.film]?.film, here.title == known.clue.title,
        here.year == known.clue.year
      {
        draft.state.records[known.film]?.film.title = clue.title
        draft.state.records[known.film]?.film.year = clue.year
      }
      let hasNewID = clue.imdbID != nil && clue.imdbID != known.clue.imdbID
      if hasNewID, clue.imdbID == draft.state.records[known.film]?.film.imdbID { known.doubt = nil }
      known.clue = clue
      return known
    }
    let film = item.match?.id ?? localFilms.claim(for: clue) ?? draft.ids.nextLocalFilm()
    var memory = ImportedFilm(source: item.source, clue: clue, film: film, link: item.link)
    memory.doubt = item.doubt
    claims[memory.film, default: []].append(item.key)
    return memory
  }

  private func film(for memory: ImportedFilm, match: Film?) -> Film {
    let clue = memory.clue
    var film =
      draft.state.records[memory.film]?.film ?? match ?? Film(id: memory.film, title: clue.title, year: clue.year)
    film.imdbID = film.imdbID ?? clue.imdbID
    return film
  }

  /// Each of a film's facts is new, has changed, or is gone.
  private mutating func merge(
    _ facts: [Fact], of film: Film, into memory: ImportedFilm, key: String, from source: ImportBatch.Source
  ) {
    let pairing = Pairing(facts, with: memory.facts, from: source)
    var claimed = Set(memory.facts.compactMap(\.viewingID))
    claimed.formUnion(facts.compactMap { fact in fact.slot.hiddenID.flatMap { draft.knownViewings[$0]?.id } })
    var kept: [Fact] = []
    var disputes: [Dispute] = []
    for (fact, old) in pairing.pairs {
      let outcome =
        if let old { update(from: old, to: fact, of: film.id, from: source) } else {
          draft.assert(fact, of: film, claimed: &claimed)
        }
      kept.append(outcome.kept)
      disputes += outcome.disputed.map { Dispute($0, of: outcome.kept) }
      if let words = outcome.conflict, outcome.disputed.isEmpty || !prefersTheirs { conflicts.append((film, words)) }
    }
    // A new viewing makes a film seen again, even one that the user had taken off that list.
    if pairing.pairs.contains(where: { $0.new.isViewing && $0.old == nil }),
      draft.entry(for: film.id, on: .builtIn(.seen)) == nil
    {
      draft.put(ListEntry(movie: film.id), on: .builtIn(.seen))
    }

    let removed = removals(among: pairing.gone, of: memory, leaving: kept, from: source)
    for fact in removed.inOrderOfRetraction where !handOver(fact, of: film.id, from: key) {
      guard let words = draft.retract(fact, of: film.id) else { continue }
      disputes.append(Dispute(.removedThere, of: fact))
      if !prefersTheirs { conflicts.append((film, words)) }
    }
    var memory = memory
    memory.facts = (kept + pairing.gone.filter { !removed.contains($0) }).sorted(on: \.slot.description)
    let earlier = (memory.disputes ?? []).filter { old in
      !disputes.contains { new in new.matter == old.matter && new.isAbout(old.fact) }
    }
    // The record of a row that the export lacks may not have been read, and then nothing can be said of it.
    let isRead = draft.state.records[film.id] != nil
    memory.disputes = (earlier.filter { !isRead || draft.isOpen($0, of: memory) } + disputes).nonEmpty
    draft.state.importedFilms[key] = memory
  }

  /// An older export wins only where it says what the source last did, and removals that are held back stay so.
  private mutating func concedeDisputes(to source: ImportBatch.Source, in batch: ImportBatch) {
    let rows = draft.state.importedFilms.filter { $0.value.source == source.id && $0.value.disputes != nil }
    let items = batch.items.filter { rows[$0.key] != nil }.keyed(by: \.key)
    for (key, var row) in rows.sorted(on: \.key) {
      var waiting: [Dispute] = []
      for dispute in row.disputes ?? [] where draft.isOpen(dispute, of: row) {
        let isSaid = row.lastWord(on: dispute).map { items[key]?.film.facts.contains(where: $0.saysTheSame) == true }
        if source.isOlder && isSaid != true || source.isHeldBack && dispute.isRemoval(in: row) {
          waiting.append(dispute)
        } else {
          let film = film(for: row, match: nil)
          settlements.append(draft.concede(dispute, of: &row, film: film))
        }
      }
      row.disputes = waiting.nonEmpty
      draft.state.importedFilms[key] = row
    }
  }

  private mutating func update(from old: Fact, to new: Fact, of film: MovieID, from source: ImportBatch.Source)
    -> Draft.Outcome
  {
    var new = new
    if new.isViewing, !source.channels.contains(.reviews) { new.text = new.text ?? old.text }
    if !source.clearsValues { new.fillGaps(from: old) }
    if source.isOlder {
      if new.isImplied != true, !new.saysTheSame(as: old) { spared += 1 }
      return Draft.Outcome(kept: old)
    }
    // Only an export that is shown to be newer may put another text in the place of one. Any may add to it.
    if !source.isPlain, !source.isNewer, new.text.adding(paragraph: old.text) != new.text {
      new.text = old.text
      spared += 1
    }
    let isWeaker =
      new.isImplied == true && old.isImplied != true && !source.shows(theRemovalOf: old)
    return isWeaker ? Draft.Outcome(kept: old) : draft.update(from: old, to: new, of: film)
  }

  /// Those of the facts that an export lacks which were removed at its source.
  private mutating func removals(
    among gone: [Fact], of memory: ImportedFilm, leaving kept: [Fact], from source: ImportBatch.Source
  ) -> [Fact] {
    // Release 1.0.0 marked nothing as incidental, but a film that its source has dropped can have come no other way.
    guard memory.clue.trust != .neverMatch || source.isPlain else { return [] }
    let lacking = gone.filter(source.covers)
    let shown = lacking.filter(source.shows(theRemovalOf:))
    if !source.isHeldBack, !source.isPlain || source.isEdited { spared += lacking.count - shown.count }
    // What our own export has too stays, and stays this row's, so that it still follows a correction.
    let missed = shown.filter { fact in
      !claims[memory.film, default: []].contains { key in
        guard let other = draft.state.importedFilms[key] else { return false }
        return other.clue.isFromOwnExport && other.says(fact)
      }
    }
    guard source.removes == .anything else { return missed }
    // What only followed from the removed facts goes with them.
    let remains = (kept + gone).contains {
      $0.isImplied != true && ($0.isViewing || $0.slot == .rating) && !missed.contains($0)
    }
    return missed.isEmpty || remains ? missed : missed + gone.filter { $0.isImplied == true && !$0.isViewing }
  }

  /// Where another source, or another row of this one, says the same, the fact stays and becomes that one's to remove.
  private mutating func handOver(_ fact: Fact, of film: MovieID, from key: String) -> Bool {
    for other in claims[film, default: []] where other != key {
      guard let index = draft.state.importedFilms[other]?.facts.firstIndex(where: fact.isSame) else { continue }
      if fact.isOwned == true { draft.state.importedFilms[other]?.facts[index].isOwned = true }
      return true
    }
    return false
  }
}

extension MoviesState {
  /// The keys in the memory of imports, in order, for each film here.
  var importKeysByFilm: [MovieID: [String]] {
    var keys: [MovieID: [String]] = [:]
    for (key, imported) in importedFilms { keys[imported.film, default: []].append(key) }
    return keys.mapValues { $0.count > 1 ? $0.sorted() : $0 }
  }
}
