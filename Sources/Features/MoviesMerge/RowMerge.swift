import MovieSwiftCore
import Platform

/// What the library knows of a claim in this program's own export, beyond what any trace says.
package struct Recognition: Equatable, Sendable {
  /// The viewing that the claim is about.
  package var viewing: Viewing.ID?
  /// Whether the collection once had the claimed item, and it has been removed since.
  package var wasRemoved: Bool = false
  /// The fields in which the claim has a value that the collection once had, and has replaced since.
  package var outdatedFields: [Claim.Field] = []

  package init() {}
}

/// Merges what a source says about a film into the collection. Every import and scan goes through it. It is a pure
/// three-way merge of what the source says now, what it said last time, and what the collection has.
///
/// Each claim is new, has changed at the source, or is gone there. In all three, what the user did here wins.
package struct RowMerge {
  /// The row that is being merged.
  struct Subject {
    let key: String
    let film: Film
    let permissions: SourcePermissions
    var recognitions: [Claim.Slot: Recognition] = [:]
  }

  /// The result of merging one claim.
  struct Outcome {
    var trace: Trace
    var conflicts: [KeptConflict.Matter] = []
  }

  package var working: WorkingState
  /// The conflicts in which the user's side was kept, in words.
  package internal(set) var conflicts: [(film: Film, words: String)] = []
  package internal(set) var settlements: [Settlement] = []
  /// How many claims a source lacked or contradicted, but which were kept because its export was partial or not newer.
  package private(set) var spared: Int = 0
  /// The film of each viewing that was here at the start. The user may have moved one from its row's film.
  private var filmsOfViewings: [Viewing.ID: MovieID] = [:]

  package init(into state: MoviesState, ids: IDSequence) {
    working = WorkingState(state, ids: ids)
    for (film, record) in state.records {
      for viewing in record.viewings { filmsOfViewings[viewing.id] = film }
    }
  }

  /// Merges one row, whose match decision must already name `film`. Empty `claims` mean that the source lost the row.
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

  /// Returns the film that the traced item belongs to now, since the user may have moved a viewing to another film.
  func film(of trace: Trace, inRowAbout film: MovieID) -> MovieID {
    trace.viewingID.flatMap { filmsOfViewings[$0] } ?? film
  }

  private mutating func remember(
    _ traces: [Trace], with new: [KeptConflict], after earlier: Provenance, in subject: Subject
  ) {
    var provenance = Provenance(traces: traces.inStoredOrder)
    provenance.playCount = earlier.playCount
    // The film's record may not be loaded if the source lacks the row. Its old conflicts can't be checked then.
    let isRecordLoaded = working.state.records.index(forKey: subject.film.id) != nil
    provenance.conflicts =
      earlier.conflicts.filter { old in
        let isRepeated = new.contains { $0.matter == old.matter && $0.isAbout(old.trace) }
        return !isRepeated && (!isRecordLoaded || isOpen(old, in: provenance, about: subject.film.id))
      } + new
    working.state.provenance[subject.key] = provenance
    guard !subject.permissions.winsConflicts else { return }
    conflicts += new.map { conflict in (subject.film, words(for: conflict, about: subject.film.id)) }
  }
}

/// Merges the claims that have changed at the source.
extension RowMerge {
  private mutating func update(_ trace: Trace, to claim: Claim, in subject: Subject) -> Outcome {
    guard let claim = permittedClaim(claim, after: trace.lastSeen, by: subject.permissions) else {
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
    // A list entry that was only implied by a viewing has no date until the source states one.
    if claim.entry != nil, lastSeen.isImplied, trace.wasCreatedBySource { mine.date = mine.date ?? claim.date }
    working.write(mine, over: trace, of: film)
    return outcome
  }

  /// Returns as much of the claim as the source's permissions allow, or nil if the old claim is to stand.
  private mutating func permittedClaim(_ given: Claim, after old: Claim, by permissions: SourcePermissions) -> Claim? {
    var claim = given
    if var copy = claim.copy {
      copy.uid = old.copy?.uid
      return .owned(copy)
    }
    if claim.isViewing, !permissions.source.coverage.wholeKinds.contains(.reviews) {
      claim.text = claim.text ?? old.text
    }
    // No import makes a private entry public.
    if old.viewing?.isPrivate == true { claim.take(.isPrivate, from: old) }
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

  /// Whether the source has changed, or listed again, an item that the user has removed.
  private func insists(on claim: Claim, after old: Claim) -> Bool {
    guard let entry = claim.entry else { return claim.isViewing && !claim.saysTheSame(as: old) }
    guard working.takesFilms(entry.list), !claim.isImplied, let was = old.date, let added = entry.added else {
      return false
    }
    return added > was
  }
}

/// Merges the claims that the source no longer makes.
extension RowMerge {
  /// Returns the traces among `gone` whose absence shows that they were removed at the source.
  private mutating func removals(among gone: [Trace], leaving kept: [Trace], in subject: Subject) -> [Trace] {
    let permissions = subject.permissions
    // A film that the service no longer knows is left out of its complete files, so its absence proves nothing.
    guard !gone.isEmpty,
      working.state.matchDecisions[subject.key]?.clue.trust != .neverMatch || permissions.source.kind == .file
    else { return [] }
    let lacking = gone.filter { permissions.source.coverage.includesKind(of: $0.lastSeen) }
    let provenRemoved = lacking.filter { permissions.showsRemoval(of: $0.lastSeen) }
    if !permissions.isHeldBack, permissions.source.kind != .file || permissions.standing == .edited {
      spared += lacking.count - provenRemoved.count
    }
    // A claim that our own export also makes is kept, and stays with this row so that it follows a corrected match.
    let ownExports = working.rows(of: subject.film.id).filter {
      working.state.matchDecisions[$0]?.clue.isFromOwnExport == true
    }
    let ownExportTraces = ownExports.flatMap(working.traces(ofRow:))
    let removed = provenRemoved.filter { trace in !ownExportTraces.contains(where: trace.vouches) }
    guard permissions.removesAnything, !removed.isEmpty else { return removed }

    // Implied claims, such as being seen, go too once no viewing or rating is left to imply them.
    let isProof = { (trace: Trace) in !trace.lastSeen.isImplied && (trace.lastSeen.isViewing || trace.slot == .rating) }
    let hasProofLeft = (kept + gone).contains { isProof($0) && !removed.contains($0) }
    return hasProofLeft ? removed : removed + gone.filter { $0.lastSeen.isImplied && !$0.lastSeen.isViewing }
  }

  /// Takes back the claims in these slots, since the source says outright that they no longer hold.
  package mutating func withdraw(_ slots: [Claim.Slot], ofRow key: String, about film: MovieID) {
    for trace in working.traces(ofRow: key) where slots.contains(trace.slot) { retract(trace, ofRow: key, about: film) }
    working.state.provenance[key]?.traces.removeAll { slots.contains($0.slot) }
  }

  /// Removes an item that only this row brought. If another row makes the same claim, the item stays and becomes that
  /// row's. Returns false, and leaves the item, if the user has changed it since.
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
  /// The traces in the order that a stored provenance has them: sorted by slot, with the copies last.
  package var inStoredOrder: [Trace] {
    guard count > 1 else { return self }
    let named = filter { $0.lastSeen.copy == nil }.map { trace in (name: trace.slot.description, trace: trace) }
    return named.sorted(on: \.name).map(\.trace) + filter { $0.lastSeen.copy != nil }
  }
}
