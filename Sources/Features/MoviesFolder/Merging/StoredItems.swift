import MovieSwiftCore
import Platform

/// The collection as the library has it, read as items.
struct StoredItems {
  let library: Library

  private var identities: Identities { library.identities }

  /// Empty for an item that is not here. An entry comes without its place, which only its neighbours can give.
  func fields(of item: ItemKey) throws -> Fields {
    let fields: Fields? =
      switch item {
      case .film(let key): try identities.film(for: key).flatMap(library.record).map(Fields.init)
      case .viewing(let uid): try viewing(uid)
      case .list(let list): try self.list(list)
      case .entry(let list, let key): try entry(for: key, on: list)
      case .copy(let uid): try copy(uid)
      case .link(let key): try link(from: key)
      case .person(let id): try library.followedPerson(id).map(Fields.init(whole:))
      case .filter(let name): try library.filter(named: name).map(Fields.init(whole:))
      case .importedFilm(let key): try importedFilm(key)
      case .importSource(let id):
        try library.importSource(id).map { source in try Fields(whole: SharedSource(source, namedBy: identities)) }
      }
    return fields ?? [:]
  }

  /// The same for equal lists on any machine, whatever their order.
  func digest(ofEntriesIn list: ListID) throws -> String {
    let entries = try library.entries(on: list).map { entry in
      (try identities.key(of: entry.movie)?.description ?? "") + " " + (entry.note ?? "")
    }
    return String(entries.sorted().joined(separator: "\n").utf8.stableHash, radix: 16)
  }

  private func viewing(_ uid: String) throws -> Fields? {
    guard let id = try identities.viewing(withHiddenID: uid), let film = try identities.film(ofViewing: id),
      let key = try identities.key(of: film)
    else { return nil }
    return try library.record(film)?.viewings.first { $0.id == id }.map { viewing in Fields(viewing, of: key) }
  }

  private func copy(_ uid: String) throws -> Fields? {
    guard let copy = try library.copy(withHiddenID: uid), let film = try identities.key(of: copy.film) else {
      return nil
    }
    return try Fields(copy, of: film)
  }

  /// A built-in list is always there, so all that can be said of it is its cover.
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

  private func importedFilm(_ key: String) throws -> Fields? {
    var key = key
    if let handMade = FilmKey(handMadeKey: key) {
      guard let film = try identities.film(for: handMade) else { return nil }
      key = ImportedFilm.handMadePrefix + film.description
    }
    guard let row = try library.importedFilm(key) else { return nil }
    return try SharedImport(row, namedBy: identities).map(Fields.init(whole:))
  }
}
