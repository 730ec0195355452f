import MovieSwiftCore
import Platform

extension Draft {
  /// Finds or makes the list here for a source's list. One that the user deleted stays deleted.
  mutating func adopt(_ list: SourceList, films: [MovieID], into source: inout ImportSource) throws(Problem)
    -> CustomList.ID
  {
    if let id = list.existing(in: state, source: source) {
      if list.isChosen, state.customLists[id]?.query != nil { throw .smartList(list.name) }
      // Our own export has its lists by name, so one that was renamed comes under a new key.
      if !list.isChosen, source.lists[list.key] == nil, let oldKey = source.lists.first(where: { $1.id == id })?.key {
        source.lists[list.key] = source.lists.removeValue(forKey: oldKey)
      }
      if let last = source.lists[list.key], var here = state.customLists[id] {
        if here.description == last.description { here.description = list.description }
        let hasSourceName = here.name == last.name || here.name.hasPrefix(last.name + " (")
        state.customLists[id] = here
        if hasSourceName, list.name != last.name { try? state.customLists.rename(id, to: list.name) }
        source.lists[list.key] = ImportSource.List(
          id: id, name: list.name, description: list.description, order: last.order)
      }
      return id
    }
    // A list by this name with just these films is the same list, come by another way.
    let namesake = state.customList(named: list.name).flatMap { here in
      here.query == list.query && Set(here.contents.movies) == Set(films)
        && !source.lists.values.contains { $0.id == here.id } ? here.id : nil
    }
    let twin = list.ownID.flatMap { state.customLists[$0]?.id } ?? namesake
    let id = twin ?? list.newID(in: state)
    if twin == nil {
      let name = state.customLists.numberedName(list.name, for: id)
      state.customLists[id] = CustomList(id: id, name: name, description: list.description, query: list.query)
    }
    if !list.isChosen {
      source.lists[list.key] = ImportSource.List(id: id, name: list.name, description: list.description)
    }
    return id
  }
}

extension MoviesState {
  /// Gives a list its source's new order, unless the user has ordered it differently here.
  mutating func follow(_ order: [MovieID], ofList key: String, from source: String) {
    guard let last = importSources[source]?.lists[key] else { return }
    importSources[source]?.lists[key]?.order = order
    let before = last.order.map { aliases[$0] ?? $0 }
    guard before != order, var entries = customLists[last.id]?.contents.entries else { return }
    let (here, known) = (Set(entries.map(\.movie)), Set(before))
    guard entries.map(\.movie).filter(known.contains) == before.filter(here.contains).uniqued() else { return }
    let ranks = Dictionary(zip(order, 0...)) { first, _ in first }
    let places = entries.indices.filter { ranks[entries[$0].movie] != nil }
    for (place, entry) in zip(places, places.map { entries[$0] }.sorted(on: { ranks[$0.movie] ?? 0 })) {
      entries[place] = entry
    }
    customLists[last.id]?.contents.entries = entries
  }
}
