import MovieSwiftCore
import MoviesCatalog
import MoviesCollection
import Platform

/// An entry that another device or program sends. It may arrive twice, or a week late.
package struct Delivery: Sendable {
  package enum Content: Sendable {
    case viewing(ViewingDraft)
    case wish(on: CalendarDate)
  }

  /// The sender's own id for the entry.
  package let id: UUID
  package let film: FilmName
  package let content: Content
  /// Whether the film is kept by its title, without asking TMDB.
  package var isLocal: Bool = false
  /// Whether the sender can be asked to choose, where a title was more likely meant for another film.
  package var canAsk: Bool = false
  /// A digest of what was sent. With one, a repeat that differs is refused, since its changes would be lost.
  package var fingerprint: String?

  package init(id: UUID, film: FilmName, _ content: Content) {
    self.id = id
    self.film = film
    self.content = content
  }
}

/// The proof that a delivery was saved. It is written in the same transaction, and outlives undo and removal, so that a
/// repeat never brings an entry back.
package struct Receipt: Codable, Sendable {
  package let film: MovieID
  package let viewing: Viewing.ID?
  fileprivate let fingerprint: String?

  fileprivate func checked(against delivery: Delivery) throws(Problem) -> Receipt {
    guard fingerprint == delivery.fingerprint else {
      throw Problem(
        .badInput, "This entry had been saved before you changed it.", "Make the change in your diary instead.")
    }
    return self
  }
}

extension Services {
  private struct SavedMeanwhile: Error {}

  /// Saves a delivery exactly once. The change is nil for a repeat.
  package func accept(_ delivery: Delivery) async throws -> (receipt: Receipt, change: Change?) {
    if let receipt = try library.receipt(for: delivery.id) { return (try receipt.checked(against: delivery), nil) }
    var resolver = resolver
    resolver.canAsk = delivery.canAsk
    let found = try await resolver.film(delivery.film, for: delivery.isLocal ? .changingLocal : .changing)
    let film = try await details.completing([found])[0].film
    var change: Change?
    do {
      change = try await save(delivery.content, of: film) { library, patch in
        guard try library.receipt(for: delivery.id) == nil else { throw SavedMeanwhile() }
        let viewing = try self.viewing(savedFor: delivery.content, of: film, by: patch, in: library)
        try library.machineValues.set(
          Receipt(film: film.id, viewing: viewing?.id, fingerprint: delivery.fingerprint),
          named: Library.name(ofReceipt: delivery.id))
      }
    } catch is SavedMeanwhile {
      change = nil
    }
    guard let receipt = try library.receipt(for: delivery.id) else { throw Problem.writeConflict }
    return (try receipt.checked(against: delivery), change)
  }

  /// A viewing that a followed source had logged already is edited instead, or even left as it is.
  private func viewing(savedFor content: Delivery.Content, of film: Film, by patch: Patch, in library: Library) throws
    -> Viewing?
  {
    guard case .viewing(let draft) = content else { return nil }
    let earlier = Set(patch.before.records.values.flatMap(\.viewings))
    if let changed = patch.after.records.values.flatMap(\.viewings).first(where: { !earlier.contains($0) }) {
      return changed
    }
    return try library.record(film.id)?.viewings.last { $0.date == draft.date ?? clock.today }
  }

  private func save(_ content: Delivery.Content, of film: Film, hook: @escaping LibraryStore.CommitHook) async throws
    -> Change
  {
    switch content {
    case .viewing(let draft):
      var diary = diary
      diary.hook = hook
      return try await diary.watch([film], draft).change
    case .wish(let day):
      return try await store.commit(
        [.add(film, to: .builtIn(.wishlist), on: day)], "Added \(film.label) to your wishlist",
        unchanged: "\(film.label) is already in your wishlist", films: [film.id], hook: hook)
    }
  }
}

extension Library {
  fileprivate static func name(ofReceipt id: UUID) -> String { "receipt " + id.uuidString }

  fileprivate func receipt(for id: UUID) throws -> Receipt? { try machineValues.value(named: Self.name(ofReceipt: id)) }
}
