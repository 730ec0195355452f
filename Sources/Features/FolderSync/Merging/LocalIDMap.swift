import MovieSwiftCore
import Platform

/// Maps hidden ids to this machine's numbers for viewings and local films, and numbers those that are new here.
final class LocalIDMap: HiddenIDLookup {
  private(set) var ids: IDSequence
  /// The hidden ids of the numbers that it has handed out.
  private(set) var given: [Int: String] = [:]
  /// This is nil if the library has no hidden ids, so that none needs to be looked up.
  private let stored: HiddenIDs?
  private var viewings: [String: Viewing.ID] = [:]
  private var films: [FilmKey: MovieID] = [:]

  init(_ stored: HiddenIDs, ids: IDSequence) throws {
    self.stored = try stored.isEmpty() ? nil : stored
    self.ids = ids
  }

  func hiddenID(of number: Int) throws -> String? { try given[number] ?? stored?.hiddenID(of: number) }

  func viewing(_ uid: String) throws -> Viewing.ID? { try viewings[uid] ?? stored?.viewing(withHiddenID: uid) }

  func film(_ key: FilmKey) throws -> MovieID? {
    if case .tmdb(let number) = key { return .tmdb(number) }
    return try films[key] ?? stored?.film(for: key)
  }

  func viewing(making uid: String) throws -> Viewing.ID {
    if let known = try viewing(uid) { return known }
    let id = ids.nextViewing()
    viewings[uid] = id
    given[id] = uid
    return id
  }

  func film(making key: FilmKey) throws -> MovieID {
    if let known = try film(key) { return known }
    let id = ids.nextLocalFilm()
    films[key] = id
    if case .own(let uid) = key { given[id.number] = uid }
    return id
  }

  /// Returns a row's key on this machine. The key of a film that the user typed in contains the film's number.
  func rowKey(making key: String) throws -> String {
    guard let film = RowKey.typedFilm(in: key, as: FilmKey.self) else { return key }
    return RowKey.typed(try self.film(making: film))
  }

  func nextCopy() -> Copy.ID { ids.nextCopy() }

  /// Continues from `ids`, after other code has handed out numbers too.
  func goOn(from ids: IDSequence) { self.ids = ids }
}
