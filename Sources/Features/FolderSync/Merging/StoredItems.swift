import MovieSwiftCore
import Platform

/// The collection as the library has it, read as items.
struct StoredItems {
  let library: Library

  private var identities: HiddenIDs { library.identities }

  /// Returns no fields for an item that is not stored. An entry lacks its place, which depends on its neighbours.
  func fields(of item: ItemKey) throws -> Fields {
    let fields: Fields? =
      switch item {
      case .film(let key): try identities.film(for: key).flatMap(library.record).map(Fields.init)
      case .viewing(let uid): try viewing(uid)
      case .list(let list): try self.list(list)
      case .entry(let list, let key): try entry(for: key, on: list)
      case .copy(let uid): try copy(uid)
      case .link(let key): try link(from: key)
      case .row(let kind, let key): try library.fields(ofRow: key, kind: kind)
      case .sourceRow(let key): try sourceRow(key)
      case .importSource(let id): try importSource(id)
      }
    return fields ?? [:]
  }

  private func viewing(_ uid: String) throws -> Fields? {
    guard let id = try identities.viewing(withHiddenID: uid), let film = try identities.film(ofViewing: id),
      let key = try identities.key(of: film)
    else { return nil }
    guard let record = try library.record(film), let viewing = record.viewings.first(where: { $0.id == id }) else {
      return nil
    }
    var fields = Fields(viewing, of: key)
    fields[.caused] = try record.causes(of: id).map { try String(json: $0) }
    return fields
  }

  private func copy(_ uid: String) throws -> Fields? {
    guard let copy = try library.copy(withHiddenID: uid), let film = try identities.key(of: copy.film) else {
      return nil
    }
    return try Fields(copy, of: film)
  }

  /// A built-in list always exists, so its cover is its only field.
  private func list(_ list: ListID) throws -> Fields? {
    let cover = try library.coverID(of: list).flatMap(identities.key(of:))
    guard case .custom(let id) = list else { return cover.map { Fields(existing: [.cover: $0.description]) } }
    return try library.customList(id).map { list in Fields(list, cover: cover) }
  }

  private func entry(for key: FilmKey, on list: ListID) throws -> Fields? {
    try identities.film(for: key).flatMap { film in try library.entry(for: film, on: list) }.map(Fields.init)
  }

  private func link(from key: FilmKey) throws -> Fields? {
    guard let film = try identities.film(for: key) else { return nil }
    let target = try library.currentID(for: film)
    guard target != film, let targetKey = try identities.key(of: target) else { return nil }
    return Fields(existing: [.film: targetKey.description])
  }

  private func sourceRow(_ sharedKey: String) throws -> Fields? {
    var key = sharedKey
    if let typed = RowKey.typedFilm(in: key, as: FilmKey.self) {
      guard let film = try identities.film(for: typed) else { return nil }
      key = RowKey.typed(film)
    }
    guard let decision = try library.matchDecision(key) else { return nil }
    var provenance = try library.provenance(key) ?? Provenance()
    try provenance.changeEachTrace { trace in try withholdRemovedTexts(of: &trace, about: decision.film) }
    return try SharedRow(decision, provenance, namedBy: identities).map(Fields.init(whole:))
  }

  private func importSource(_ id: String) throws -> Fields? {
    guard var source = try library.importSource(id) else { return nil }
    for (key, list) in source.lists {
      guard let text = list.description, try library.customList(list.id)?.description != text else { continue }
      source.lists[key]?.description = WithheldText.standIn(for: text)
    }
    return try Fields(whole: SharedSource(source, namedBy: identities))
  }

  /// A text that the user has removed or rewritten must not travel, though a source once gave it.
  private func withholdRemovedTexts(of trace: inout Trace, about film: MovieID) throws {
    guard trace.lastSeen.prose != nil || trace.original?.text != nil else { return }
    let present: String? =
      switch trace.slot {
      case .list(let list): try library.entry(for: film, on: list)?.note
      case .copy(let uid): try uid.flatMap(library.copy(withHiddenID:))?.details.note
      case .viewing: try library.record(film)?.viewings.first { $0.id == trace.viewingID }?.note
      case .note, .rating: try library.record(film)?.note
      }
    let isRemoved = { (text: String?) in present.adding(paragraph: text) != present }
    if isRemoved(trace.lastSeen.prose) { trace.changeLastSeen { $0.prose = $0.prose.map(WithheldText.standIn) } }
    if var original = trace.original?.viewing, isRemoved(original.review) {
      original.review = nil
      trace.original = Trace.Original(.watched(original))
    }
  }
}
