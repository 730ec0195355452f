import Platform

/// An export with its films identified: all that the reducer needs to merge it.
package struct ImportBatch: Sendable {
  struct Source: Sendable {
    var id: String = ""
    let service: String
    var lists: [SourceList]
    var channels: Set<Channel>
    /// Whether it is a whole, newer export of what was imported before, so that what it lacks was removed.
    var isWhole: Bool = false
    /// Whether it looks older than the last one imported, and so may only add.
    var isOlder: Bool = false
    /// Whether an empty value in it means that the value was taken away.
    var clearsValues: Bool = false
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

    var mayRemove: Bool { isWhole && !isOlder }
  }

  struct Item: Sendable {
    let source: String
    /// In the memory of imports.
    let key: String
    let film: SourceFilm
    /// What the memory says of it, if it was imported before.
    let known: ImportedFilm?
    /// TMDB's film, for one that is new.
    var match: Film?
    var link: ImportedFilm.Link = .notAsked
  }

  var sources: [Source] = []
  var items: [Item] = []
  var people: [Person] = []
  var filters: [DiscoverFilter] = []
  var ids: FreshIDs = .unlimited
}

extension ImportBatch {
  /// Works out which earlier import each service's rows carry on from, and which of their films are known.
  init(_ export: Export, after state: MoviesState) {
    self.init(people: export.people, filters: export.filters)
    let films = Dictionary(grouping: export.films, by: \.service)
    let memory = Dictionary(grouping: state.importedFilms.sorted(on: \.key), by: \.value.source)
    for service in Set(films.keys).union(export.channels.keys).union(export.lists.map(\.service)).sorted() {
      let films = films[service] ?? []
      var source = Source(of: export, service: service)
      source.fingerprint = Self.fingerprint(of: films, lists: source.lists, state: state)
      let earlier = state.importSources.filter { $0.value.service == service }.sorted(on: \.key).map { id, known in
        Likeness(
          films, lists: source.lists, channels: source.channels, to: known, id: id, memory: memory[id] ?? [],
          state: state)
      }
      let forerunner = source.forerunner(among: earlier)
      source.id = forerunner?.id ?? "\(service)-\(earlier.count + 1)"
      if let forerunner { source.carryOn(from: forerunner, in: export) }
      sources.append(source)
      add(films, knownAs: forerunner?.keys ?? [], from: source.id, state: state)
    }
  }

  private mutating func add(_ films: [SourceFilm], knownAs keys: [String?], from source: String, state: MoviesState) {
    var taken = Set(keys.compactMap { $0 })
    for (index, film) in films.enumerated() {
      if case let key?? = keys[safe: index] {
        items.append(Item(source: source, key: key, film: film, known: state.importedFilms[key]))
        continue
      }
      var key = "\(source)|\(film.clue.identity ?? film.clue.nameKey)"
      while state.importedFilms[key] != nil || !taken.insert(key).inserted { key += "+" }
      items.append(Item(source: source, key: key, film: film, known: nil))
    }
  }

  private static func fingerprint(of films: [SourceFilm], lists: [SourceList], state: MoviesState) -> String {
    var bytes: [UInt8] = []
    func add(_ text: String) { bytes += text.utf8 }
    var names: [Fact.Slot: String] = [:]
    for list in lists {
      names[.list(.custom(list.id))] =
        list.isChosen ? (list.existing(in: state, source: nil) ?? list.id).uuidString : list.key
      add(list.isChosen ? "" : list.name + (list.description ?? ""))
    }
    for film in films {
      add(film.clue.nameKey + (film.clue.identity ?? ""))
      for fact in film.facts {
        add(
          "\(names[fact.slot] ?? fact.slot.description) \(fact.order ?? 0) \(fact.viewing(id: 0).cells.joined(separator: "|"))"
        )
      }
    }
    return String(bytes.stableHash, radix: 16)
  }
}

extension ImportBatch.Source {
  private var isPlain: Bool { service == Export.plainService }

  fileprivate init(of export: Export, service: String) {
    self.init(
      service: service, lists: export.lists.filter { $0.service == service }, channels: export.channels[service] ?? [])
    hasDateOrder = export.options.dateOrder != nil
    name = isPlain ? export.name : nil
    account = export.accounts[service]
    stamp = export.stamp
  }

  /// Two people's exports, or two parts of one, must not undo each other, so each is a source of its own.
  fileprivate func forerunner(among earlier: [Likeness]) -> Likeness? {
    let earlier = earlier.filter { $0.source.account.agrees(with: account) }
    let named = earlier.first { isPlain && $0.source.name.map(Self.withoutCopyMark) == name.map(Self.withoutCopyMark) }
    let repeated = earlier.first { $0.source.fingerprints.contains(fingerprint) }
    // Small plain files share a film or two by chance.
    let alike = earlier.filter { $0.isSameSource && (!isPlain || $0.shared >= 5) }.max { $0.shared < $1.shared }
    return named ?? repeated ?? alike
  }

  fileprivate mutating func carryOn(from last: Likeness, in export: Export) {
    guard !isPlain else {
      isEdited = last.hasMostOfIt && last.shared > 0
      return
    }
    var isNewer = last.goesFurther
    isOlder = last.isOlder
    if let stamp, let theirs = last.source.stamp, stamp != theirs {
      isNewer = stamp > theirs
      isOlder = !isNewer
    }
    isWhole = last.hasMostOfIt && !export.damaged.contains(service)
    clearsValues = mayRemove && !export.lacksColumns.contains(service)
    let applied = last.source.fingerprints
    isRepeat =
      applied.last == fingerprint || applied.contains(fingerprint) && !isNewer && !export.options.changesReading
  }

  /// A browser saves the second "films.csv" as "films (1).csv".
  private static func withoutCopyMark(_ name: String) -> String {
    guard let start = name.lastIndex(of: "("), let end = name.lastIndex(of: ")"), start < end,
      let number = name[start..<end].dropFirst().digits, number < 100
    else { return name }
    return name[..<start].trimmed + name[end...].dropFirst()
  }
}

extension SourceList {
  /// The list here that it went to before, or that the user named. The first may have been deleted since.
  func existing(in state: MoviesState, source: ImportSource?) -> CustomList.ID? {
    isChosen ? state.customList(named: name)?.id : source?.lists[key]?.id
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
