import MovieSwiftCore
import Platform

/// Turns what has changed in the library into batches, by comparing items with their registers.
struct BatchWriter {
  private let library: Library
  private let changeLog: ChangeLog
  private let stored: StoredItems
  private let time: Date
  /// For each item that the change log does not know, the digests of the values that it has lost.
  private var lostValues: [ItemKey: Set<Int>] = [:]
  private var withdrawals: [ItemKey: Withdrawal] = [:]

  init(_ library: Library, changeLog: ChangeLog, at time: Date) {
    self.library = library
    self.changeLog = changeLog
    self.time = time
    stored = StoredItems(library: library)
  }

  func batchOutbox() throws {
    guard let status = try library.outbox.status(), try !library.outbox.isEmpty() else { return }
    var writer = self
    if status.isWhole {
      let state = try library.partialState().state
      writer.lostValues = try library.lostValues(in: state).filter { try !changeLog.knows($0.key) }
      let everything = Patch(from: MoviesState(), to: state)
      let items = try everything.items(namedBy: library.identities) + changeLog.savedItems()
      try writer.writeBatch(items + writer.lostValues.keys.sorted(on: \.description)) { item in
        try changeLog.knows(item) ? .edit : .copy
      }
    } else {
      let entries = try library.outbox.entries()
      let imported = Set(entries.filter(\.isImported).map(\.item))
      for entry in entries { writer.withdrawals[entry.item] = entry.withdrawal }
      try writer.writeBatch(entries.map(\.item)) { item in
        try imported.contains(item) && !changeLog.knows(item) ? .copy : .edit
      }
    }
    changeLog.holdsOutbox = true
  }

  /// Makes a batch of those of the items that differ from their registers, and the `repeated` ones in any case.
  func writeBatch(
    _ items: [ItemKey], repeating repeated: Set<ItemKey> = [], origin: (ItemKey) throws -> FieldChange.Origin
  )
    throws
  {
    var lists: [ListID: [FilmKey]] = [:]
    var changes: [FieldChange] = []
    for item in try inOrderOfNumbers(items.uniqued()) {
      switch item {
      case .list(let list): lists[list] = lists[list] ?? []
      case .entry(let list, let film): lists[list, default: []].append(film)
      default:
        let fields = try stored.fields(of: item)
        var change = try change(of: item, to: fields, origin: origin(item))
        if repeated.contains(item) { change.set = fields }
        changes.append(change)
      }
    }
    for (list, films) in lists.sorted(on: \.key.description) {
      changes += try self.changes(of: list, touching: films, origin: origin)
    }
    try changeLog.append(changes.filter { !$0.isEmpty }, at: time)
  }

  /// Sorts items by their local numbers. Another machine numbers them as they arrive, and shows a day's viewings in
  /// order of number.
  private func inOrderOfNumbers(_ items: [ItemKey]) throws -> [ItemKey] {
    let numbers = try items.map { item -> Int? in
      switch item {
      case .viewing(let uid): try library.identities.viewing(withHiddenID: uid)
      case .film(let key): try library.identities.film(for: key).map { film in max(0, -film.number) }
      default: nil
      }
    }
    return items.indices.sorted(on: { numbers[$0] ?? 0 }).map { items[$0] }
  }

  private func change(of item: ItemKey, to fields: Fields, origin: FieldChange.Origin) throws -> FieldChange {
    let known = try changeLog.fields(of: item)
    var change = FieldChange(item: item, origin: origin, withdrawal: withdrawals[item])
    let lost = lostValues[item]?.subtracting(Field.allCases.map { field in field.digest(of: fields[field]) }) ?? []
    change.past = lost.sorted()
    guard fields.exists else {
      change.cleared = item.fieldsOfRemoval.filter { field in known[field] != nil || !lost.isEmpty }
      return change
    }
    var fields = fields
    if case .viewing = item { fields[.untagged] = known.untagged(becoming: fields) }
    change.set = known.isEmpty ? fields : fields.filter { field, value in known[field] != value }
    change.cleared = Field.allCases.filter { field in field != .holds && known[field] != nil && fields[field] == nil }
    // Digests don't say which field lost its value, so every empty optional field is marked as cleared.
    if !lost.isEmpty { change.cleared = item.optionalFields.filter { field in fields[field] == nil } }
    if item.isRevived(byChanging: change.fields) { change.set[.exists] = Field.yes }
    return change
  }

  private func changes(of list: ListID, touching films: [FilmKey], origin: (ItemKey) throws -> FieldChange.Origin)
    throws -> [FieldChange]
  {
    let fields = try stored.fields(of: .list(list))
    var listChange = try change(of: .list(list), to: fields, origin: origin(.list(list)))
    guard case .custom = list else { return try [listChange] + entryChanges(on: list, touching: films, origin: origin) }
    // A deleted list keeps its entries, in case a concurrent edit brings the list back.
    guard fields.exists else { return [listChange] }

    let isRevived = try !changeLog.fields(of: .list(list)).exists
    let entries = try entryChanges(
      on: list, touching: isRevived ? films + changeLog.films(on: list) : films, origin: origin)
    if let entry = entries.first(where: { $0.set.exists }) {
      listChange.set[.exists] = Field.yes
      listChange.withdrawal = listChange.withdrawal ?? entry.withdrawal
    }
    if listChange.origin != .edit, !listChange.isEmpty {
      listChange.set[.holds] = try Fields.digest(of: library.entries(on: list), namedBy: library.identities)
    }
    return [listChange] + entries
  }

  private func entryChanges(on list: ListID, touching films: [FilmKey], origin: (ItemKey) throws -> FieldChange.Origin)
    throws -> [FieldChange]
  {
    var entries = try placedEntries(on: list, around: films.compactMap(library.identities.film(for:)))
    let present = Set(entries.map(\.film))
    entries += films.uniqued().filter { !present.contains($0) }.map { film in (film, [:]) }
    return try entries.map { film, fields in
      try change(of: .entry(list, film), to: fields, origin: origin(.entry(list, film)))
    }
  }

  /// Returns the stretch of the list that holds the films, with a place for each entry.
  private func placedEntries(on list: ListID, around films: [MovieID]) throws -> [(film: FilmKey, fields: Fields)] {
    func place(of film: MovieID?) throws -> FractionalIndex? {
      try film.flatMap(library.identities.key(of:)).flatMap { key in try changeLog.fields(of: .entry(list, key)).place }
    }
    func placing(_ entries: [ListEntry], after lower: FractionalIndex?, before upper: FractionalIndex?) throws -> [(
      FilmKey, Fields
    )]? {
      let named = try entries.compactMap { entry in try library.identities.key(of: entry.movie).map { ($0, entry) } }
      let known = try named.map { key, entry in (key.description, try place(of: entry.movie)) }
      guard let places = FractionalIndex.arranging(known, after: lower, before: upper) else { return nil }
      return zip(named, places).map { named, place in
        var fields = Fields(named.1)
        fields[.place] = place.description
        return (named.0, fields)
      }
    }

    let stretch = try library.stretch(of: list, holding: films)
    let lower = try place(of: stretch.above)
    let upper = try place(of: stretch.below)
    let hasBounds = (lower == nil) == (stretch.above == nil) && (upper == nil) == (stretch.below == nil)
    if hasBounds, let placed = try placing(stretch.entries, after: lower, before: upper) { return placed }
    return try placing(library.entries(on: list), after: nil, before: nil) ?? []
  }
}
