import MovieSwiftCore
import Platform

extension Library {
  /// Returns the digests of the values that each item has lost. A library sends these when it joins a folder, so that
  /// another machine's untouched copy of the same export or backup is known to be stale.
  func lostValues(in state: MoviesState) throws -> [ItemKey: Set<Int>] {
    var digests: [ItemKey: Set<Int>] = [:]
    for (name, past) in try pastValues.all() {
      if let item = ItemKey(name) { digests[item] = Set(past) }
    }
    // Older releases kept no past values, but provenance still says what every import brought.
    let listed = Dictionary(uniqueKeysWithValues: state.listIDs.map { ($0, Set(state[$0]?.movies ?? [])) })
    for (key, decision) in state.matchDecisions where decision.source != RowKey.typedSource {
      for trace in state.provenance[key]?.traces ?? [] where trace.wasCreatedBySource {
        guard let (item, original) = try original(of: trace, in: decision, unlessStillIn: state, listed) else {
          continue
        }
        digests[item, default: []].formUnion(original.map { field, value in field.digest(of: value) })
      }
    }
    return digests
  }

  /// Returns the item as the import made it, or nil if the collection still has it unchanged.
  private func original(
    of trace: Trace, in decision: MatchDecision, unlessStillIn state: MoviesState, _ listed: [ListID: Set<MovieID>]
  ) throws -> (ItemKey, Fields)? {
    let record = state.records[decision.film]
    let film = { try self.identities.key(of: decision.film) }
    switch trace.lastSeen.value {
    case .viewing(let claim):
      guard let id = trace.viewingID, record?.viewings.contains(claim.viewing(id: id)) != true,
        let uid = try identities.hiddenID(of: id), try identities.viewing(withHiddenID: uid) == id
      else { return nil }
      return try film().map { (.viewing(uid), Fields(claim.viewing(id: id), of: $0)) }
    case .rating(let rating, _):
      guard record?.rating != rating else { return nil }
      let clue = decision.clue
      var original = FilmRecord(record?.film ?? Film(id: decision.film, title: clue.title, year: clue.year))
      original.rate(rating)
      return try film().map { (.film($0), Fields(original)) }
    case .entry(let entry):
      guard listed[entry.list]?.contains(decision.film) == false else { return nil }
      return try film().map {
        (.entry(entry.list, $0), Fields(ListEntry(movie: decision.film, added: entry.added, note: entry.note)))
      }
    case .note, .copy: return nil
    }
  }
}
