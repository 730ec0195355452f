import MovieSwiftCore
import Platform

/// What the library knows of a claim in this program's own export, beyond what any trace says.
package struct Recognition: Equatable, Sendable {
  /// The viewing that the claim is about.
  package var viewing: Viewing.ID?
  /// Whether the collection had the thing, and has lost it since.
  package var wasRemoved: Bool = false
  /// The fields in which the claim has a value that the collection once had, and has replaced since.
  package var outdatedFields: [Claim.Field] = []

  package init() {}
}

/// The one way in. It merges what a source says of a film into the collection, three ways: against what that source
/// said last time, and against what is here now. Pure.
///
/// Each claim is new, has changed at the source, or is gone there. In all three, what the user did here wins.
package struct RowMerge {
  /// One row, while it is merged.
  struct Subject {
    let key: String
    let film: Film
    let permissions: SourcePermissions
    var recognitions: [Claim.Slot: Recognition] = [:]
  }

  /// What came of one claim.
  struct Outcome {
    var trace: Trace
    var conflicts: [KeptConflict.Matter] = []
  }

  package var working: WorkingState
  /// The conflicts in which the user's side was kept, in words.
  package internal(set) var conflicts: [(film: Film, words: String)] = []
  package internal(set) var settlements: [Settlement] = []
  /// How many claims a source lacked or had otherwise, and that were kept since it was not whole or not newer.
  package private(set) var spared: Int = 0
  /// The film of each viewing that was here at the start. The user may have moved one from its row's film.
  private var filmsOfViewings: [Viewing.ID: MovieID] = [:]

  package init(into state: MoviesState, ids: IDSequence) {
    working = WorkingState(state, ids: ids)
    for (film, record) in state.records {
      for viewing in record.viewings { filmsOfViewings[viewing.id] = film }
    }
  }

  /// The row must have its match decision, which names `film`. With no claims, the source no longer has the row.
  package mutating func merge(
    _ claims: [Claim], ofRow key: String, about film: Film, by permissions: SourcePermissions,
    recognizing recognitions: [Claim.Slot: Recognition] = [:]
  ) {
    let subject = Subject(key: key, film: film, permissions: permissions, recognitions: recognitions)
    let earlier = working.state.provenance[key] ?? Provenance()
    let pairing = Pairing(
      claims, with: earlier.traces, by: permissions, knownViewings: recognitions.compactMapValues(\.viewing))
    let updates = pairing.pairs.compactMap { claim, trace in trace.map { update($0, to: claim, in: subject) } }
    let additions = add(pairing.pairs.filter { $0.trace == nil }.map(\.claim), besides: earlier.traces, in: subject)

    var traces: [Trace] = []
    var conflicts: [KeptConflict] = []
    for outcome in updates + additions {
      traces.append(outcome.trace)
      conflicts += outcome.conflicts.map { KeptConflict($0, over: outcome.trace) }
    }
    let removed = removals(among: pairing.gone, leaving: traces, in: subject)
    for trace in removed.inOrderOfRemoval where !retract(trace, ofRow: key, about: film.id) {
      conflicts.append(KeptConflict(.removedThere, over: trace))
    }
    traces += pairing.gone.filter { !removed.contains($0) }
    remember(traces, with: conflicts, after: earlier, in: subject)
  }

  /// The film that the trace's thing belongs to now.
  func film(of trace: Trace, inRowAbout film: MovieID) -> MovieID {
    trace.viewingID.flatMap { filmsOfViewings[$0] } ?? film
  }

  private mutating func remember(
    _ traces: [Trace], with new: [KeptConflict], after earlier: Provenance, in subject: Subject
  ) {
    var provenance = Provenance(traces: traces.inStoredOrder)
    // The record of a row that the source lacks may not have been read, and then nothing can be said of it.
    let isRead = working.state.records.index(forKey: subject.film.id) != nil
    provenance.conflicts =
      earlier.conflicts.filter { old in
        let isRepeated = new.contains { $0.matter == old.matter && $0.isAbout(old.trace) }
        return !isRepeated && (!isRead || isOpen(old, in: provenance, about: subject.film.id))
      } + new
    working.state.provenance[subject.key] = provenance
    guard !subject.permissions.winsConflicts else { return }
    conflicts += new.map { conflict in (subject.film, words(for: conflict, about: subject.film.id)) }
  }
}

/// A claim that has changed at the source.
extension RowMerge {
  private mutating func update(_ trace: Trace, to claim: Claim, in subject: Subject) -> Outcome {
    guard let claim = believed(claim, after: trace.lastSeen, by: subject.permissions) else {
      return Outcome(trace: trace)
    }
    let film = film(of: trace, inRowAbout: subject.film.id)
    var outcome = Outcome(trace: trace.seeing(claim))
    guard var mine = working.currentOrEmpty(trace, of: film) else {
      if insists(on: claim, after: trace.lastSeen) { outcome.conflicts = [.removedHere] }
      return outcome
    }

    // A note is compared as the source left it, which may be after some paragraphs of the user's.
    let isJoinedNote = claim.slot == .note && mine.text == trace.asLeft.text
    let lastSeen = isJoinedNote ? trace.asLeft : trace.lastSeen
    let seenNow = isJoinedNote ? trace.withOwnText(claim) : claim
    let outdated = subject.recognitions[claim.slot]?.outdatedFields ?? []
    for field in claim.mergedFields {
      let verdict = ThreeWay(lastSeen: lastSeen[field], seenNow: seenNow[field], mine: mine[field])
      if verdict == .takeTheirs, !outdated.contains(field) {
        mine.take(field, from: seenNow)
      } else if verdict != .keepMine, !claim.isImplied {
        outcome.conflicts.append(.field(field))
      }
    }
    if var copy = mine.copy, let old = lastSeen.copy, let new = seenNow.copy, outdated.isEmpty {
      copy.details = copy.details.merging(lastSeen: old.details, seenNow: new.details)
      mine.value = .copy(copy)
    }
    // An entry that only followed from a viewing has no day, until the source states one.
    if claim.entry != nil, lastSeen.isImplied, trace.wasCreatedBySource { mine.date = mine.date ?? claim.date }
    working.write(mine, over: trace, of: film)
    return outcome
  }

  /// As much of the claim as the source has the authority to say. It is nil where the last claim is to stand.
  private mutating func believed(_ given: Claim, after old: Claim, by permissions: SourcePermissions) -> Claim? {
    var claim = given
    if var copy = claim.copy {
      copy.uid = old.copy?.uid
      return .owned(copy)
    }
    if claim.isViewing, !permissions.source.coverage.wholeKinds.contains(.reviews) {
      claim.text = claim.text ?? old.text
    }
    if !permissions.clearsValues { claim.fillGaps(from: old) }
    if permissions.isOlder {
      // Where the user prefers an older export, it gives back the values that a newer one took away.
      var restored = old
      if permissions.winsConflicts { restored.fillGaps(from: claim) }
      if !claim.isImplied, !claim.saysTheSame(as: restored) { spared += 1 }
      return restored == old ? nil : restored
    }
    if !permissions.replacesTexts, claim.text.adding(paragraph: old.text) != claim.text {
      claim.text = old.text
      spared += 1
    }
    let isWeaker = claim.isImplied && !old.isImplied && !permissions.showsRemoval(of: old)
    return isWeaker ? nil : claim
  }

  /// Whether the source has news of a thing that the user has removed.
  private func insists(on claim: Claim, after old: Claim) -> Bool {
    guard let entry = claim.entry else { return claim.isViewing && !claim.saysTheSame(as: old) }
    guard working.takesFilms(entry.list), !claim.isImplied, let was = old.date, let added = entry.added else {
      return false
    }
    return added > was
  }
}

/// A claim that is gone at the source.
extension RowMerge {
  /// Those of the traces that the source lacks whose claims were removed there.
  private mutating func removals(among gone: [Trace], leaving kept: [Trace], in subject: Subject) -> [Trace] {
    let permissions = subject.permissions
    // A film that its source no longer knows is in none of that source's whole files, so their silence proves nothing.
    guard !gone.isEmpty,
      working.state.matchDecisions[subject.key]?.clue.trust != .neverMatch || permissions.source.kind == .file
    else { return [] }
    let lacking = gone.filter { permissions.source.coverage.includesKind(of: $0.lastSeen) }
    let shown = lacking.filter { permissions.showsRemoval(of: $0.lastSeen) }
    if !permissions.isHeldBack, permissions.source.kind != .file || permissions.standing == .edited {
      spared += lacking.count - shown.count
    }
    // What our own export has too stays, and stays this row's, so that it still follows a correction.
    let ownExports = working.rows(of: subject.film.id).filter {
      working.state.matchDecisions[$0]?.clue.isFromOwnExport == true
    }
    let echoes = ownExports.flatMap(working.traces(ofRow:))
    let removed = shown.filter { trace in !echoes.contains(where: trace.vouches) }
    guard permissions.removesAnything, !removed.isEmpty else { return removed }

    // What only followed from the removed claims goes with them.
    let isProof = { (trace: Trace) in !trace.lastSeen.isImplied && (trace.lastSeen.isViewing || trace.slot == .rating) }
    let hasProofLeft = (kept + gone).contains { isProof($0) && !removed.contains($0) }
    return hasProofLeft ? removed : removed + gone.filter { $0.lastSeen.isImplied && !$0.lastSeen.isViewing }
  }

  /// Takes away what the row alone brought. Where another row says the same, the thing stays, and becomes that row's.
  /// Returns false, and leaves the thing, if the user has changed it since.
  @discardableResult
  package mutating func retract(_ trace: Trace, ofRow key: String, about film: MovieID) -> Bool {
    for other in working.rows(of: film) where other != key && trace.lastSeen.copy == nil {
      guard let index = working.traces(ofRow: other).firstIndex(where: trace.vouches) else { continue }
      if trace.wasCreatedBySource { working.state.provenance[other]?.traces[index].wasCreatedBySource = true }
      return true
    }
    guard trace.wasCreatedBySource, working.current(trace, of: film) != nil else { return true }
    guard working.isUntouched(trace, of: film) else { return false }
    working.erase(trace, of: film)
    return true
  }
}

extension [Trace] {
  /// By slot, and then the copies, as a stored provenance has them.
  package var inStoredOrder: [Trace] {
    guard count > 1 else { return self }
    let named = filter { $0.lastSeen.copy == nil }.map { trace in (name: trace.slot.description, trace: trace) }
    return named.sorted(on: \.name).map(\.trace) + filter { $0.lastSeen.copy != nil }
  }
}
