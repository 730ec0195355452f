import MovieSwiftCore
import MoviesMerge
import Platform

/// Finds or makes the list here for each of a source's lists. Names are indexed, since there may be thousands.
struct ListMerge {
  private(set) var lists: [CustomList.ID: CustomList]
  var sources: [String: ImportSource]
  /// The lists that took a new name from their source, in the order in which they did.
  private(set) var renamings: [(old: String, new: String)] = []
  private var idsByName: [String: CustomList.ID] = [:]

  init(_ state: MoviesState) {
    lists = state.customLists
    sources = state.importSources
    indexNames()
  }

  /// Finds the user's list, by id or name, for a list that does not belong to its source.
  func usersList(for list: SourceList) -> CustomList.ID? {
    list.ownID.flatMap { lists[$0]?.id } ?? idsByName[Folding.caseless(list.name)]
  }

  /// Maps the stand-in id of each known list to its real id here. The real list may have been deleted.
  func knownLists(for given: [SourceList], from source: String) -> [ListID: ListID] {
    let remembered = sources[source]?.lists ?? [:]
    let rememberedIDs = Set(remembered.values.map(\.id))
    var realLists: [ListID: ListID] = [:]
    for list in given {
      let ownID = list.ownID.flatMap { rememberedIDs.contains($0) ? $0 : nil }
      let id = list.isSourcesOwn ? remembered[list.key]?.id ?? ownID : usersList(for: list)
      realLists[.custom(list.id)] = id.map(ListID.custom)
    }
    return realLists
  }

  /// Derives an id from the source, so that two machines which import the same export make the same list.
  func newID(for list: SourceList) -> CustomList.ID {
    var seed = list.service + "|" + list.key
    var id = list.ownID ?? UUID(derivedFrom: seed)
    while lists[id] != nil {
      seed += "+"
      id = UUID(derivedFrom: seed)
    }
    return id
  }

  /// Returns the real list for each stand-in, whose films are in `films`. A list that the user deleted stays deleted.
  mutating func adopt(_ given: [SourceList], holding films: [ListID: [MovieID]], from source: String) throws(Problem)
    -> [ListID: ListID]
  {
    var realLists = knownLists(for: given, from: source)
    var keys = Dictionary((sources[source]?.lists ?? [:]).map { ($0.value.id, $0.key) }, uniquingKeysWith: min)
    for list in given {
      if case .custom(let id) = realLists[.custom(list.id)] {
        if !list.isSourcesOwn, list.ownID == nil, lists[id]?.query != nil { throw .smartList(list.name) }
        if list.isSourcesOwn { update(id, to: list, knownAs: keys[id], from: source) }
        continue
      }
      // A list with this name and exactly these films is the same list, which arrived by another route.
      let namesake = idsByName[Folding.caseless(list.name)].flatMap { lists[$0] }.flatMap { here in
        let isAlike = here.query == list.query && Set(here.contents.movies) == Set(films[.custom(list.id)] ?? [])
        return isAlike && keys[here.id] == nil ? here.id : nil
      }
      let id = list.ownID.flatMap { lists[$0]?.id } ?? namesake ?? make(list)
      realLists[.custom(list.id)] = .custom(id)
      guard list.isSourcesOwn else { continue }
      sources[source]?.lists[list.key] = ImportSource.List(id: id, name: list.name, description: list.description)
      keys[id] = list.key
    }
    return realLists
  }

  /// Restores the markup of a description that was stored without it, unless the user has edited that since.
  mutating func restoreMarkup(of list: SourceList, from source: String) {
    guard let stripped = list.strippedDescription, let last = sources[source]?.lists[list.key],
      last.description == stripped
    else { return }
    sources[source]?.lists[list.key]?.description = list.description
    if lists[last.id]?.description == stripped { lists[last.id]?.description = list.description }
  }

  private mutating func make(_ list: SourceList) -> CustomList.ID {
    let id = newID(for: list)
    var name = list.name
    var number = 1
    while idsByName[Folding.caseless(name)] != nil || BuiltInList(named: name) != nil {
      number += 1
      name = "\(list.name) (\(number))"
    }
    lists[id] = CustomList(id: id, name: name, description: list.description, query: list.query)
    idsByName[Folding.caseless(name)] = id
    return id
  }

  private mutating func update(_ id: CustomList.ID, to list: SourceList, knownAs oldKey: String?, from source: String) {
    // Our own export has its lists by name, so one that was renamed comes under a new key.
    if sources[source]?.lists[list.key] == nil, let oldKey {
      let moved = sources[source]?.lists.removeValue(forKey: oldKey)
      sources[source]?.lists[list.key] = moved
    }
    guard let last = sources[source]?.lists[list.key], let mine = lists[id] else { return }
    // A shared folder withholds a description that the user has changed, and the source may have it still.
    let lastDescription =
      last.description == list.description.map(WithheldText.standIn) ? list.description : last.description
    if ThreeWay(lastSeen: lastDescription, seenNow: list.description, mine: mine.description) == .takeTheirs {
      lists[id]?.description = list.description
    }
    // A suffix such as " (2)", which was added to make the name unique, is not an edit by the user.
    let myName = mine.name.hasPrefix(last.name + " (") ? last.name : mine.name
    if ThreeWay(lastSeen: last.name, seenNow: list.name, mine: myName) == .takeTheirs,
      (try? lists.rename(id, to: list.name)) != nil
    {
      renamings.append((mine.name, list.name))
      indexNames()
    }
    sources[source]?.lists[list.key] = ImportSource.List(
      id: id, name: list.name, description: list.description, order: last.order)
  }

  private mutating func indexNames() { idsByName = lists.values.keyed { Folding.caseless($0.name) }.mapValues(\.id) }
}

extension MoviesState {
  /// Gives a list its source's new order, unless the user has ordered it differently here.
  mutating func follow(_ order: [MovieID], ofList key: String, from source: String) {
    guard let last = importSources[source]?.lists[key] else { return }
    importSources[source]?.lists[key]?.order = order
    let before = last.order.map { aliases[$0] ?? $0 }
    guard before != order, var entries = customLists[last.id]?.contents.entries else { return }
    let here = Set(entries.map(\.movie))
    let known = Set(before)
    guard entries.map(\.movie).filter(known.contains) == before.filter(here.contains).uniqued() else { return }
    let ranks = Dictionary(zip(order, 0...)) { first, _ in first }
    let places = entries.indices.filter { ranks[entries[$0].movie] != nil }
    let reordered = places.map { entries[$0] }.sorted(on: { ranks[$0.movie] ?? 0 })
    for (place, entry) in zip(places, reordered) { entries[place] = entry }
    customLists[last.id]?.contents.entries = entries
  }
}

extension Claim {
  /// The claim with a source's stand-in for a list replaced by the real list.
  func moved(to lists: [ListID: ListID]) -> Claim {
    guard !lists.isEmpty else { return self }
    var claim = self
    claim.changeEntry { entry in entry.list = lists[entry.list] ?? entry.list }
    return claim
  }
}

extension Coverage {
  /// The coverage with a source's stand-ins for lists replaced by the real lists.
  func moved(to lists: [ListID: ListID]) -> Coverage {
    var coverage = self
    coverage.wholeKinds = Set(
      wholeKinds.map { kind in if case .list(let list) = kind { .list(lists[list] ?? list) } else { kind } })
    return coverage
  }
}

extension UUID {
  /// Derives a UUID from the seed. Libraries must agree on the result, so the method can never change.
  fileprivate init(derivedFrom seed: String) {
    let hash = seed.utf8.stableHash
    let halves = (hash.bigEndian, (String(hash) + seed).utf8.stableHash.bigEndian)
    self.init(uuid: unsafeBitCast(halves, to: uuid_t.self))
  }
}
