import Platform

/// An export with its films identified: all that the reducer needs to merge it.
package struct ImportBatch: Sendable {
  struct Source: Sendable {
    let id: String
    let service: String
    var lists: [SourceList]
    var channels: Set<Channel>
    /// Whether it is a whole, newer export of what was imported before, so that what it lacks was removed.
    var isWhole: Bool = false
    /// Whether it looks older than the last one imported, and so may only add.
    var isOlder: Bool = false
    var fingerprint: String = ""
    /// Whether this very export was imported before. A plain file may be edited back to what it was, so it never is.
    var isRepeat: Bool = false
    var name: String?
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
      let (lists, channels) = (export.lists.filter { $0.service == service }, export.channels[service] ?? [])
      let earlier = state.importSources.filter { $0.value.service == service }.sorted(on: \.key).map { id, source in
        Likeness(films, lists: lists, channels: channels, to: source, id: id, memory: memory[id] ?? [], state: state)
      }
      // Two people's exports, or two parts of one, must not undo each other, so each is a source of its own.
      let (fingerprint, isPlain) = (
        Self.fingerprint(of: films, lists: lists, state: state), service == Export.plainService
      )
      let repeated = earlier.first { state.importSources[$0.id]?.fingerprints.contains(fingerprint) == true }
      let named = earlier.first { isPlain && state.importSources[$0.id]?.name == export.name }
      // Small plain files share a film or two by chance.
      let alike = earlier.filter { $0.isSameSource && (!isPlain || $0.shared >= 5) }.max { $0.shared < $1.shared }
      let best = named ?? repeated ?? alike
      var source = Source(
        id: best?.id ?? "\(service)-\(earlier.count + 1)", service: service, lists: lists, channels: channels)

      if let best, !isPlain {
        source.isOlder = best.isOlder
        source.isWhole = best.shared * 2 >= best.earlier && !export.damaged.contains(service)
      }
      (source.fingerprint, source.isRepeat, source.name) = (
        fingerprint, repeated != nil && !isPlain, isPlain ? export.name : nil
      )
      sources.append(source)

      var taken = Set(best?.keys.compactMap { $0 } ?? [])
      for (index, film) in films.enumerated() {
        var key = best?.keys[index]
        var candidate = "\(source.id)|\(film.clue.identity ?? film.clue.nameKey)"
        while key == nil {
          if state.importedFilms[candidate] == nil, taken.insert(candidate).inserted {
            key = candidate
          } else {
            candidate += "+"
          }
        }
        items.append(
          Item(source: source.id, key: key ?? candidate, film: film, known: key.flatMap { state.importedFilms[$0] }))
      }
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
