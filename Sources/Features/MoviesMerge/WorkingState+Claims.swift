import MovieSwiftCore
import Platform

/// Reads and writes the collection in the terms of claims, so that one merge serves every kind.
extension WorkingState {
  /// Returns the traced item as the collection has it now, or nil if the collection does not have it.
  package func current(_ trace: Trace, of film: MovieID) -> Claim? {
    switch trace.slot {
    case .list(let list):
      guard let entry = entry(for: film, on: list) else { return nil }
      return Claim(
        .entry(EntryClaim(on: list, added: entry.added, note: entry.note, isCover: state[list]?.cover == film)))
    case .rating: return state.records[film]?.rating.map { .rated($0) }
    case .note: return state.records[film]?.note.map(Claim.noted)
    case .viewing(let key):
      let viewing = state.records[film]?.viewings.first { $0.id == trace.viewingID }
      return viewing.map { .watched(ViewingClaim($0, key: key)) }
    case .copy(let uid):
      return copy(withHiddenID: uid).map { .owned(CopyClaim(uid: $0.uid, added: $0.added, details: $0.details)) }
    }
  }

  /// Works like `current`, but returns an empty claim instead of nil for a missing rating or note.
  func currentOrEmpty(_ trace: Trace, of film: MovieID) -> Claim? {
    let isAlwaysThere = trace.slot == .rating || trace.slot == .note
    return current(trace, of: film) ?? (isAlwaysThere ? trace.lastSeen.emptied : nil)
  }

  /// Overwrites the traced item with the claim's values.
  mutating func write(_ claim: Claim, over trace: Trace, of film: MovieID) {
    switch claim.value {
    case .entry(let entry): put(ListEntry(movie: film, added: entry.added, note: entry.note), on: entry.list)
    case .rating(let rating, _): state.records[film]?.rating = rating
    case .note(let text): state.records[film]?.note = text
    case .viewing(let viewing): if let id = trace.viewingID { state.records[film]?.put(viewing.viewing(id: id)) }
    case .copy(let new):
      guard var copy = copy(withHiddenID: trace.lastSeen.copy?.uid) else { return }
      copy.details = new.details
      put(copy)
    }
  }

  /// Removes the traced item. A film stays seen while it has a viewing or a rating, and a note keeps what it had before
  /// the source added to it.
  mutating func erase(_ trace: Trace, of film: MovieID) {
    switch trace.slot {
    case .seen:
      let record = state.records[film]
      if record?.rating == nil, record?.viewings.isEmpty != false { remove(film, from: .builtIn(.seen)) }
    case .list(let list): remove(film, from: list)
    case .rating: state.records[film]?.rating = nil
    case .note: state.records[film]?.note = trace.original?.text
    case .viewing: if let id = trace.viewingID { state.records[film]?.drop(viewing: id) }
    case .copy(let uid): if let copy = copy(withHiddenID: uid) { state.copies[copy.id] = nil }
    }
  }

  /// Whether the traced item is still as its source left it.
  package func isUntouched(_ trace: Trace, of film: MovieID) -> Bool {
    guard let mine = current(trace, of: film) else { return false }
    let imported = trace.slot == .note ? trace.asLeft : trace.lastSeen
    return mine.mergedFields.allSatisfy { mine[$0] == imported[$0] } && mine.copy?.details == imported.copy?.details
  }

  package mutating func startRecord(of film: Film) {
    if state.records.index(forKey: film.id) == nil { state.records[film.id] = FilmRecord(film) }
  }
}

extension Trace {
  /// The last claim seen, with its text as the import stored it: appended to what the user had written before.
  var asLeft: Claim { withOwnText(lastSeen) }

  func withOwnText(_ claim: Claim) -> Claim {
    var claim = claim
    claim.text = (original?.text).adding(paragraph: claim.text)
    return claim
  }
}

extension [Trace] {
  /// The traces with the seen list's last, since a film can leave that only after its viewings and rating are gone.
  var inOrderOfRemoval: [Trace] { sorted(on: { $0.slot == .seen ? 1 : 0 }) }
}
