import Platform

/// Merges an export into the state, three ways: against what its source said last time, and what is here now. Pure.
struct ImportMerge {
  private(set) var conflicts: [(film: Film, words: String)] = []
  /// Facts that an export lacked, and that were kept because it was not whole or not newer.
  private(set) var spared: Int = 0
  private(set) var state: MoviesState = MoviesState()
  private var draft: Draft
  /// The keys in the memory of imports, for each film here.
  private var claims: [MovieID: [String]]

  var ids: FreshIDs { draft.ids }

  init(_ batch: ImportBatch, into before: MoviesState) throws(Problem) {
    draft = Draft(before, ids: batch.ids)
    claims = Dictionary(grouping: before.importedFilms.keys) { before.importedFilms[$0]?.film ?? .local(0) }
    var localFilms = LocalFilms(before)
    var orders: [(source: String, key: String, order: [MovieID])] = []
    for source in batch.sources where !source.isRepeat {
      var items: [(item: ImportBatch.Item, memory: ImportedFilm)] = []
      for item in batch.items where item.source == source.id {
        items.append((item, try identify(item, localFilms: &localFilms)))
      }
      let members = Dictionary(
        grouping: items.flatMap { pair in pair.item.film.facts.map { (fact: $0, film: pair.memory.film) } },
        by: \.fact.channel
      )
      .mapValues { $0.sorted(on: { $0.fact.order ?? 0 }).map(\.film).uniqued() }
      var remembered = draft.state.importSources[source.id] ?? ImportSource(service: source.service, name: source.name)
      var real: [ListID: ListID] = [:]
      for list in source.lists {
        let films = members[.list(.custom(list.id))] ?? []
        real[.custom(list.id)] = .custom(try draft.adopt(list, films: films, into: &remembered))
        if !list.isChosen, !source.isOlder { orders.append((source.id, list.key, films)) }
      }
      remembered.fingerprints = (remembered.fingerprints + [source.fingerprint]).uniqued().suffix(20)
      draft.state.importSources[source.id] = remembered

      let covered = Set(
        source.channels.map { $0.moved(by: real) })
      for (item, memory) in items {
        try merge(
          item.film.facts.map { $0.moved(by: real) }, into: memory, key: item.key, match: item.match, source: source,
          covered: covered)
      }
      let present = Set(items.map(\.item.key))
      for (key, memory) in before.importedFilms.filter({ $0.value.source == source.id && !present.contains($0.key) })
        .sorted(on: \.key)
      {
        try merge([], into: memory, key: key, match: nil, source: source, covered: covered)
      }
    }
    for person in batch.people { draft.state.fanClub[person.id] = draft.state.fanClub[person.id] ?? person }
    for filter in batch.filters where draft.state.filters[Folding.caseless(filter.name)] == nil {
      draft.state.filters[Folding.caseless(filter.name)] = filter
    }
    state = draft.finished()
    for (source, key, order) in orders { state.follow(order, ofList: key, from: source) }
  }

  private mutating func identify(_ item: ImportBatch.Item, localFilms: inout LocalFilms) throws(Problem) -> ImportedFilm
  {
    let clue = item.film.clue
    if var known = draft.state.importedFilms[item.key] {
      if clue.identity != nil || known.clue.identity == nil { known.clue = clue }
      return known
    }
    var film = item.match?.id ?? localFilms.claim(for: clue, source: item.source)
    if film == nil { film = .local(try draft.ids.next(\.films)) }
    let memory = ImportedFilm(source: item.source, clue: clue, film: film ?? .local(0), link: item.link)
    claims[memory.film, default: []].append(item.key)
    return memory
  }

  private mutating func merge(
    _ facts: [Fact], into memory: ImportedFilm, key: String, match: Film?, source: ImportBatch.Source,
    covered: Set<Channel>
  ) throws(Problem) {
    var memory = memory
    let clue = memory.clue
    var film =
      draft.state.records[memory.film]?.film ?? match ?? Film(id: memory.film, title: clue.title, year: clue.year)
    film.imdbID = film.imdbID ?? clue.imdbID
    let mayRemove = source.isWhole && !source.isOlder
    var earlier = memory.facts.keyed(by: \.slot)
    var claimed = Set(memory.facts.compactMap(\.viewingID))
    let slots = Set(facts.map(\.slot))
    var (kept, clashes, isNewlySeen) = ([Fact](), [String?](), false)

    for var fact in facts {
      // The same viewing may come under another key, as when only one file has addresses, or --date-order was put right.
      let rekeyed =
        fact.isViewing && earlier[fact.slot] == nil
        ? memory.facts.first {
          $0.isViewing && $0.date?.eitherOrder == fact.date?.eitherOrder && !slots.contains($0.slot)
            && earlier[$0.slot] != nil
        } : nil
      guard let old = earlier.removeValue(forKey: rekeyed?.slot ?? fact.slot) else {
        let outcome = try draft.assert(fact, of: film, claimed: &claimed)
        isNewlySeen = isNewlySeen || fact.isViewing
        kept.append(outcome.kept)
        clashes.append(outcome.conflict)
        continue
      }
      if fact.isViewing, !covered.contains(.reviews) { fact.text = fact.text ?? old.text }
      let isWeaker = fact.isImplied == true && old.isImplied != true && !(mayRemove && covered.contains(old.channel))
      let outcome =
        isWeaker || source.isOlder ? (kept: old, conflict: nil) : draft.update(from: old, to: fact, of: film.id)
      kept.append(outcome.kept)
      clashes.append(outcome.conflict)
    }
    // A new viewing makes a film seen again, even one that the user had taken off that list.
    if isNewlySeen, draft.entry(for: film.id, on: .builtIn(.seen)) == nil {
      draft.put(ListEntry(movie: film.id), on: .builtIn(.seen))
    }

    let gone = memory.facts.filter { earlier[$0.slot] != nil }
    let removed = gone.filter { mayRemove && $0.isImplied != true && covered.contains($0.channel) }
    spared +=
      gone.count { $0.isImplied != true && covered.contains($0.channel) && source.service != Export.plainService }
      - removed.count
    // What only followed from the removed facts goes with them.
    let remains = (kept + gone).contains {
      $0.isImplied != true && ($0.isViewing || $0.slot == .rating) && !removed.contains($0)
    }
    let implied = removed.isEmpty || remains ? [] : gone.filter { $0.isImplied == true && !$0.isViewing }
    for fact in (removed + implied).inOrderOfRetraction where !isClaimed(fact, of: film.id, byOtherThan: key) {
      clashes.append(draft.retract(fact, of: film.id))
    }

    memory.facts = (kept + gone.filter { !removed.contains($0) && !implied.contains($0) }).sorted(
      on: \.slot.description)
    draft.state.importedFilms[key] = memory
    conflicts += clashes.compactMap { $0.map { (film, $0) } }
  }

  /// Whether another source, or another row of this one, says the same.
  private func isClaimed(_ fact: Fact, of film: MovieID, byOtherThan key: String) -> Bool {
    claims[film, default: []].contains { $0 != key && draft.state.importedFilms[$0]?.says(fact) == true }
  }
}

extension CalendarDate {
  /// Equal for a date and the same with its day and month swapped.
  fileprivate var eitherOrder: [Int] { [year] + [month ?? 0, day ?? 0].sorted() }
}
