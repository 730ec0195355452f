import Platform

/// What becomes of a part when the collection is shared with other machines.
enum SharingRule<Key, Value>: Sendable {
  case staysHere
  /// A row is one item.
  case travels(@Sendable (Key, any HiddenIDLookup) throws -> ItemKey?)
  /// A row holds several. It gives those that differ between the row before and after.
  case travelsInPieces(@Sendable (Key, Value?, Value?, any HiddenIDLookup) throws -> [ItemKey])
}

extension Patch {
  /// The things of the user's that it changes, and that other machines must hear of.
  package func items(namedBy identities: any HiddenIDLookup) throws -> [ItemKey] {
    var items: [ItemKey] = []
    for part in DataKinds.userRows + [DataKinds.customLists] { items += try part.items(changedBy: self, identities) }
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
    switch whenShared {
    case .staysHere: []
    case .travels(let item): try keys(changedBy: patch).compactMap { key in try item(key, identities) }
    case .travelsInPieces(let items):
      try keys(changedBy: patch).flatMap { key in
        try items(key, patch.before[keyPath: keyPath][key], patch.after[keyPath: keyPath][key], identities)
      }
    }
  }
}

extension FilmRecord {
  static func items(of id: MovieID, from old: Self?, to new: Self?, _ identities: any HiddenIDLookup) throws
    -> [ItemKey]
  {
    let edited = Set(old?.viewings ?? []).symmetricDifference(new?.viewings ?? []).map(\.id)
    let withOtherEffects = (new?.viewings ?? []).map(\.id).filter {
      old?.viewingEffects?[$0] != new?.viewingEffects?[$0]
    }
    var items = try (edited + withOtherEffects).uniqued().compactMap(identities.hiddenID).map(ItemKey.viewing)
    let isAsItWas = old?.film == new?.film && old?.rating == new?.rating && old?.note == new?.note
    if !isAsItWas, let key = try identities.key(of: id) { items.append(.film(key)) }
    return items
  }
}
