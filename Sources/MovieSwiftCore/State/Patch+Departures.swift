import Platform

/// A value that an item had before a change, and has no longer.
struct Departure {
  let item: ItemKey
  let field: Field
  /// The value is nil if the field had none.
  let value: String?
  /// Whether the whole item was removed.
  var isOfRemoval: Bool = false
}

extension Patch {
  /// Returns the values that the patch replaces or removes. A removed item loses all its values, and a missing date or
  /// year counts as one, since it tells one viewing or film from another.
  func departures(namedBy identities: any HiddenIDLookup) throws -> [Departure] {
    var departures: [Departure] = []
    func compare(_ item: ItemKey?, _ old: Fields, with new: Fields?) {
      guard let item, old != new else { return }
      for field in Field.allCases where old[field] != new?[field] || new == nil && item.isKnownBy(field) {
        departures.append(Departure(item: item, field: field, value: old[field], isOfRemoval: new == nil))
      }
    }

    try compareRecords(namedBy: identities, compare)
    try compareLists(namedBy: identities, compare)
    for (id, copy) in before.copies {
      let fields = { (copy: Copy) in try identities.key(of: copy.film).map { try Fields(copy, of: $0) } }
      let new = try after.copies[id].flatMap(fields)
      compare(.copy(copy.uid), try fields(copy) ?? [:], with: new)
    }
    for kind in DataKinds.userRows { try kind.compareWholeRows(in: self, namedBy: identities, compare) }
    // When a row moves to another film, the film that it was first taken for counts as a past id of the new one.
    for (key, old) in before.matchDecisions {
      guard let new = after.matchDecisions[key], new.film != old.film, let film = try identities.key(of: new.film)
      else { continue }
      departures.append(
        Departure(item: .film(film), field: .film, value: try identities.key(of: old.film)?.description))
    }
    return departures
  }

  private func compareRecords(namedBy identities: any HiddenIDLookup, _ compare: (ItemKey?, Fields, Fields?) -> Void)
    throws
  {
    guard !before.records.isEmpty else { return }
    var present: [Viewing.ID: (viewing: Viewing, film: MovieID)] = [:]
    for (film, record) in after.records {
      for viewing in record.viewings { present[viewing.id] = (viewing, film) }
    }
    for (id, record) in before.records {
      guard let film = try identities.key(of: id) else { continue }
      compare(.film(film), Fields(record), after.records[id].map(Fields.init))
      for viewing in record.viewings {
        let now = present[viewing.id]
        guard now?.viewing != viewing || now?.film != id else { continue }
        let new = try now.flatMap { now in try identities.key(of: now.film).map { Fields(now.viewing, of: $0) } }
        compare(try identities.hiddenID(of: viewing.id).map(ItemKey.viewing), Fields(viewing, of: film), new)
      }
    }
  }

  private func compareLists(namedBy identities: any HiddenIDLookup, _ compare: (ItemKey?, Fields, Fields?) -> Void)
    throws
  {
    let splicesByList = splices.keyed(by: \.list)
    for (id, list) in before.customLists {
      var old = Fields(list, cover: nil)
      if after.customLists[id] == nil {
        let splice = splicesByList[.custom(id)]
        old[.cover] = try splice?.oldCover.flatMap(identities.key(of:))?.description
        old[.holds] = try Fields.digest(of: splice?.removed ?? [], namedBy: identities)
      }
      compare(.list(.custom(id)), old, after.customLists[id].map { Fields($0, cover: nil) })
    }
    for splice in splices where !splice.removed.isEmpty {
      let staying = splice.inserted.keyed(by: \.movie)
      for entry in splice.removed where staying[entry.movie] != entry {
        let item = try identities.key(of: entry.movie).map { ItemKey.entry(splice.list, $0) }
        compare(item, Fields(entry), staying[entry.movie].map(Fields.init))
      }
    }
  }
}

extension ItemKey {
  fileprivate func isKnownBy(_ field: Field) -> Bool {
    switch self {
    case .viewing: field == .date
    case .film: field == .year
    default: false
    }
  }
}
