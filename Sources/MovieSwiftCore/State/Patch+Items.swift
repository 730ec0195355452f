import Platform

extension Patch {
  /// Returns the items that the patch changes, and that other machines must hear of.
  package func items(namedBy identities: any HiddenIDLookup) throws -> [ItemKey] {
    var items: [ItemKey] = []
    for kind in DataKinds.userRows + [DataKinds.customLists] { items += try kind.items(changedBy: self, identities) }
    for splice in splices {
      if splice.oldCover != splice.newCover { items.append(.list(splice.list)) }
      for film in (splice.removed + splice.inserted).map(\.movie).uniqued() {
        if let key = try identities.key(of: film) { items.append(.entry(splice.list, key)) }
      }
    }
    return items
  }
}

extension AnyDataKind {
  fileprivate func items(changedBy patch: Patch, _ identities: any HiddenIDLookup) throws -> [ItemKey] {
    let (old, new) = (patch.before[keyPath: keyPath], patch.after[keyPath: keyPath])
    switch sharing {
    case .staysHere: return []
    case .wholeRows(let name): return keys(changedBy: patch).map { key in .row(kind: name, key: key.description) }
    case .asItems(let items):
      let changed = try keys(changedBy: patch).flatMap { key in try items(key, old[key], new[key], identities) }
      return changed.compactMap { $0 }
    }
  }
}

extension FilmRecord {
  static func items(of id: MovieID, from old: Self?, to new: Self?, _ identities: any HiddenIDLookup) throws
    -> [ItemKey?]
  {
    let edited = Set(old?.viewings ?? []).symmetricDifference(new?.viewings ?? []).map(\.id)
    let withOtherEffects = (new?.viewings ?? []).map(\.id).filter {
      old?.viewingEffects?[$0] != new?.viewingEffects?[$0]
    }
    let changedViewings = (edited + withOtherEffects).uniqued()
    var items: [ItemKey?] = try changedViewings.compactMap(identities.hiddenID).map(ItemKey.viewing)
    let isAsItWas = old?.film == new?.film && old?.rating == new?.rating && old?.note == new?.note
    if !isAsItWas, let key = try identities.key(of: id) { items.append(.film(key)) }
    return items
  }
}
