import MovieSwiftCore
import Platform

/// An export with its films identified: all that is needed to merge it.
struct ImportBatch: Sendable {
  struct Source: Sendable {
    var id: String = ""
    let service: String
    var lists: [SourceList]
    var channels: Set<Channel>
    /// What may go because it lacks it. Nothing may unless it is shown to be newer, and has no unreadable row.
    var removes: Removals = .nothing
    /// Whether it is shown to have been made after all that its source gave before.
    var isNewer: Bool = false
    /// Whether it lacks most of what its source gave before, as an export that was filtered does.
    var lacksMost: Bool = false
    /// The last day that it can know of.
    var lastDay: CalendarDate?
    /// Whether it could remove more, were the user to agree.
    var isHeldBack: Bool = false
    /// Whether it looks older than the last one imported, and so may only add.
    var isOlder: Bool = false
    /// Whether its diary lacks a column, so that an empty value there proves nothing.
    var lacksColumns: Bool = false
    /// Whether it is a plain file, edited since it was imported.
    var isEdited: Bool = false
    /// Whether the user said which of day and month comes first, which they may have had wrong before.
    var hasDateOrder: Bool = false
    /// Whether this very export was imported before. A plain file may be edited back to what it was, so it never is.
    var isRepeat: Bool = false
    var fingerprint: String = ""
    var name: String?
    var account: String?
    var stamp: String?

    /// Whether an empty value in it means that the value was taken away.
    var clearsValues: Bool { removes == .anything && !lacksColumns }
  }

  enum Removals {
    case nothing
    /// Only places on lists, other than seen, that have no note.
    case bareEntries
    case anything
  }

  struct Item: Sendable {
    let source: String
    /// In the memory of imports.
    let key: String
    let film: SourceFilm
    /// The film here, if it was imported before.
    var known: MovieID?
    /// Whether it says just what the memory does, so that there is nothing to merge.
    var isUnchanged: Bool = false
    /// TMDB's film, for one that is new.
    var match: Film?
    var link: ImportedFilm.Link = .notAsked
    var doubt: MatchDoubt?
  }

  var sources: [Source] = []
  var items: [Item] = []
  var people: [Person] = []
  var filters: [DiscoverFilter] = []
  var identities: ExportedIdentities = ExportedIdentities()
  var prefersTheirs: Bool = false
  /// The films of the collection that were unconfirmed before it.
  var unconfirmed: Set<MovieID> = []

  /// The films here whose records a merge may read or change, besides the namesakes of `unmatchedTitles`.
  func filmsInvolved(in state: MoviesState) -> Set<MovieID> {
    let applied = Set(sources.filter { !$0.isRepeat }.map(\.id))
    let changed = items.filter { !$0.isUnchanged && applied.contains($0.source) }
    var films = Set(changed.compactMap { $0.known ?? $0.match?.id })
    films.formUnion(identities.viewings.values.map(\.film))
    let present = Set(items.map(\.key))
    for source in sources where source.removes != .nothing && !source.isRepeat {
      let absent = state.importedFilms.filter { $0.value.source == source.id && !present.contains($0.key) }
      films.formUnion(absent.values.map(\.film))
    }
    guard prefersTheirs else { return films }
    return films.union(state.importedFilms.values.filter { $0.disputes != nil }.map(\.film))
  }

  /// The same, but keeping the viewings, ratings and notes that it lacks, and everything if it lacks most.
  func holdingBack() -> ImportBatch {
    var batch = self
    for index in sources.indices where sources[index].removes == .anything {
      batch.sources[index].removes = sources[index].lacksMost ? .nothing : .bareEntries
      batch.sources[index].isHeldBack = true
    }
    return batch
  }

  /// Of the new films that will be local ones.
  var unmatchedTitles: [String] { items.filter { $0.known == nil && $0.match == nil }.map(\.film.clue.title) }
}

extension ImportBatch {
  /// Works out which earlier import each service's rows carry on from, and which of their films are known.
  init(_ export: ImportFile, after state: MoviesState) {
    self.init(people: export.people, filters: export.filters, prefersTheirs: export.options.prefersTheirs)
    let films = Dictionary(grouping: export.films, by: \.service)
    let memory = Dictionary(grouping: state.importedFilms, by: \.value.source)
    for service in Set(films.keys).union(export.channels.keys).union(export.lists.map(\.service)).sorted() {
      let films = films[service] ?? []
      var source = Source(of: export, service: service)
      source.fingerprint = Self.fingerprint(of: films, lists: source.lists, state: state)
      let earlier = state.importSources.filter { $0.value.service == service }.sorted(on: \.key).map { id, known in
        SourceSimilarity(
          films, lists: source.lists, channels: source.channels, to: known, id: id, memory: memory[id] ?? [],
          state: state)
      }
      let previousImport = source.previousImport(among: earlier)
      source.id = previousImport?.id ?? source.newID(in: state)
      source.lastDay = export.stampDay ?? films.lazy.flatMap(\.facts).compactMap(\.date).max()
      if let previousImport { source.carryOn(from: previousImport, in: export) }
      sources.append(source)
      add(films, after: previousImport, from: source.id, state: state)
    }
  }

  private mutating func add(
    _ films: [SourceFilm], after previous: SourceSimilarity?, from source: String, state: MoviesState
  ) {
    let importedHere = films.contains { $0.clue.localID != nil } ? Set(state.importedFilms.values.map(\.film)) : []
    var taken = Set(previous?.keys.compactMap { $0 } ?? [])
    for (index, film) in films.enumerated() {
      if let previous, let key = previous.keys[index], let known = state.importedFilms[key],
        film.carriesOn(from: known, importedHere: importedHere)
      {
        let isUnchanged = film.repeats(known, realLists: previous.realLists)
        items.append(Item(source: source, key: key, film: film, known: known.film, isUnchanged: isUnchanged))
        continue
      }
      var key = "\(source)|\(film.clue.identity ?? film.clue.nameKey)"
      while state.importedFilms[key] != nil || !taken.insert(key).inserted { key += "+" }
      items.append(Item(source: source, key: key, film: film))
    }
  }

  /// Libraries hold these, so what goes into one can't change.
  private static func fingerprint(of films: [SourceFilm], lists: [SourceList], state: MoviesState) -> String {
    var bytes: [UInt8] = []
    func add(_ text: String) { bytes += text.utf8 }
    var names: [Fact.Slot: String] = [:]
    for list in lists {
      names[.list(.custom(list.id))] =
        list.isChosen ? (list.existing(in: state, source: nil) ?? list.newID(in: state)).uuidString : list.key
      add(list.isChosen ? "" : list.name + (list.description ?? ""))
    }
    for film in films {
      add(film.clue.nameKey + (film.clue.identity ?? ""))
      for copy in film.copies { add((try? String(json: copy)) ?? "") }
      for fact in film.facts {
        add(names[fact.slot] ?? fact.slot.description)
        add(" " + String(fact.order ?? 0) + " ")
        add(fact.viewing(id: 0).cells.joined(separator: "|"))
      }
    }
    return String(bytes.stableHash, radix: 16)
  }
}

extension SourceFilm {
  /// Our own export names a film by its id. Where the user has moved what an earlier one said of that id, a row that
  /// says none of it any more was written after the move, and means the id.
  fileprivate func carriesOn(from known: ImportedFilm, importedHere: Set<MovieID>) -> Bool {
    // A correction has made it a local film since, and only its name is as it was.
    if let id = clue.localID, known.clue.tmdbID != nil, importedHere.contains(id) { return false }
    guard clue.trust == .ownID, known.film.tmdbID != clue.tmdbID else { return true }
    let telling = known.facts.filter { $0.isViewing || $0.slot == .note }.nonEmpty ?? known.facts
    return telling.contains { old in facts.contains { $0.slot == old.slot && $0.saysTheSame(as: old) } }
  }

  fileprivate func repeats(_ known: ImportedFilm, realLists: [ListID: ListID]) -> Bool {
    guard clue == known.clue, otherRatings.isEmpty, facts.count == known.facts.count else { return false }
    guard copies.isEmpty || copies.map(\.details) == known.copies?.map(\.details) else { return false }
    let remembered = known.facts.keyed(by: \.slot)
    return facts.allSatisfy { fact in
      let fact = fact.moved(by: realLists)
      return remembered[fact.slot].map(fact.repeats) ?? false
    }
  }
}

extension SourceList {
  /// The list here that it went to before, or that the user named. The first may have been deleted since.
  func existing(in state: MoviesState, source: ImportSource?) -> CustomList.ID? {
    if isChosen { return state.customList(named: name)?.id }
    return source?.lists[key]?.id ?? source?.lists.values.first { $0.id == ownID }?.id
  }

  /// It derives from the source, so that two machines which import one export make one list.
  func newID(in state: MoviesState) -> CustomList.ID {
    var seed = service + "|" + key
    var id = ownID ?? UUID(derivedFrom: seed)
    while state.customLists[id] != nil {
      seed += "+"
      id = UUID(derivedFrom: seed)
    }
    return id
  }
}

extension Channel {
  /// With a source's stand-in for a list replaced by the real one.
  func moved(by lists: [ListID: ListID]) -> Channel {
    if case .list(let list) = self { .list(lists[list] ?? list) } else { self }
  }
}

extension Fact {
  /// With a source's stand-in for a list replaced by the real one.
  func moved(by lists: [ListID: ListID]) -> Fact {
    guard case .list(let list) = slot, let real = lists[list] else { return self }
    var fact = self
    fact.slot = .list(real)
    return fact
  }
}

extension UUID {
  /// Libraries must agree on this, so it can't change.
  fileprivate init(derivedFrom seed: String) {
    let hash = seed.utf8.stableHash
    let halves = (hash.bigEndian, (String(hash) + seed).utf8.stableHash.bigEndian)
    self.init(uuid: unsafeBitCast(halves, to: uuid_t.self))
  }
}
