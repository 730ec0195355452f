import MovieSwiftCore
import Platform

extension MoviesState {
  /// Lists with the same name, query and films, which are one list that arrived in two ways.
  var twinLists: [(twin: CustomList.ID, survivor: CustomList.ID)] {
    namesakes.flatMap { lists in
      lists.compactMap { list in
        let first = lists.first { $0.query == list.query && Set($0.contents.movies) == Set(list.contents.movies) }
        return first.flatMap { survivor in survivor.id == list.id ? nil : (list.id, survivor.id) }
      }
    }
  }

  /// Merges the twin into the list `id`, which also takes the twin's place in provenance and import sources.
  mutating func join(list twinID: CustomList.ID, into id: CustomList.ID) {
    guard var list = customLists[id], let twin = customLists.removeValue(forKey: twinID) else { return }
    list.description = list.description.merging(twin.description)
    let theirs = twin.contents.entries.keyed(by: \.movie)
    for (index, entry) in list.contents.entries.enumerated() {
      list.contents.entries[index].note = entry.note.merging(theirs[entry.movie]?.note)
    }
    list.contents.entries = (list.contents.entries + twin.contents.entries).uniqued(by: \.movie)
    list.contents.cover = list.contents.cover ?? twin.contents.cover
    customLists[id] = list

    for (key, row) in provenance where row.traces.contains(where: { $0.slot == .list(.custom(twinID)) }) {
      provenance[key]?.changeEachTrace { trace in
        if trace.slot == .list(.custom(twinID)) { trace.changeLastSeen { $0.changeEntry { $0.list = .custom(id) } } }
      }
    }
    for (sourceID, source) in importSources {
      for (key, known) in source.lists where known.id == twinID { importSources[sourceID]?.lists[key]?.id = id }
    }
    syncState.chosen = syncState.chosen.map { chosen in chosen == twinID ? id : chosen }.uniqued()
  }

  /// Moves the query of each list that also has entries into its description, since a query would hide them.
  mutating func freeHiddenEntries() -> [Conflict] {
    customLists.values.sorted(on: \.id).compactMap { list in
      guard list.query != nil, !list.contents.entries.isEmpty else { return nil }
      customLists[list.id]?.moveQueryToDescription()
      return Conflict(over: list, "it got films on one machine and a query on another; the query is in its description")
    }
  }

  /// Adds a number to each list name that is repeated, blank or built in. The first list of a name keeps it.
  mutating func tellListsApart() -> [Conflict] {
    let misnamed = customLists.values.filter { $0.name.nonBlank == nil || BuiltInList(named: $0.name) != nil }
    return (namesakes.flatMap { $0.dropFirst() } + misnamed.sorted(on: \.id)).uniqued(by: \.id).map { list in
      let name = customLists.numberedName(list.name, for: list.id)
      customLists[list.id]?.name = name
      return Conflict(over: list, "two machines each made a list of this name, so one is now “\(name)”")
    }
  }

  /// The lists that share a name, in the order of their ids.
  private var namesakes: [[CustomList]] {
    let groups = Dictionary(grouping: customLists.values.sorted(on: \.id)) { list in Folding.caseless(list.name) }
    return groups.filter { $0.value.count > 1 }.sorted(on: \.key).map(\.value)
  }
}
