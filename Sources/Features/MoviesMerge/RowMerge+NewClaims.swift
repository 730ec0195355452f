import MovieSwiftCore
import Platform

/// Merges the claims that a row makes for the first time. The user or another source may have added the same already.
extension RowMerge {
  /// Adds the new `claims`. `traces` are those that the row had before this merge.
  mutating func add(_ claims: [Claim], besides traces: [Trace], in subject: Subject) -> [Outcome] {
    guard !claims.isEmpty else { return [] }
    let film = subject.film.id
    var placement = Placement()
    placement.otherViewings = Set(traces.compactMap(\.viewingID) + subject.recognitions.values.compactMap(\.viewing))
    placement.otherCopies = Set((traces.map(\.lastSeen) + claims).compactMap(\.copy?.uid))
    let source = subject.permissions.source
    // Each file on a disk or a server is a copy of its own, however alike two are.
    if source.kind == .disk || source.kind == .server {
      placement.otherCopies.formUnion(working.copies(of: film).map(\.uid))
    }

    // Claims on the day of an existing viewing go first, so that no claim for a nearby day takes that viewing.
    let daysHere = Set(working.state.records[film]?.viewings.map(\.date) ?? [])
    let isOnKnownDay = { (claim: Claim) in claim.isViewing && daysHere.contains(claim.date) }
    var outcomes: [Outcome] = []
    for claim in claims.filter(isOnKnownDay) + claims.filter({ !isOnKnownDay($0) }) {
      var claim = claim
      placement.viewing = subject.recognitions[claim.slot]?.viewing
      if let viewing = claim.viewing, placement.viewing == nil {
        placement.viewing = joinNearViewing(to: viewing, placement, rowHaving: outcomes, in: subject)
      }
      if var copy = claim.copy, copy.uid == nil {
        copy.uid = newHiddenID(for: copy, besides: placement.otherCopies, in: subject)
        claim.value = .copy(copy)
      }
      let outcome = source.isFollowed ? addFollowed(claim, placement, in: subject) : add(claim, placement, in: subject)
      if let id = outcome.trace.viewingID { placement.otherViewings.insert(id) }
      if let uid = outcome.trace.lastSeen.copy?.uid { placement.otherCopies.insert(uid) }
      outcomes.append(outcome)
    }
    // A new viewing makes a film seen again, even one that the user had taken off that list.
    if outcomes.contains(where: { $0.trace.lastSeen.isViewing && $0.trace.wasCreatedBySource }) {
      working.markSeen(film)
    }
    return outcomes
  }

  mutating func add(_ claim: Claim, _ placement: Placement, in subject: Subject) -> Outcome {
    let recognition = subject.recognitions[claim.slot] ?? Recognition()
    let found = Trace(claim, viewingID: placement.viewing)
    if recognition.wasRemoved {
      return Outcome(
        trace: claim.copy.map(Trace.init(copy:)) ?? found, conflicts: claim.isImplied ? [] : [.removedHere])
    }
    if placement.viewing != nil, working.current(found, of: subject.film.id) == nil {
      if film(of: found, inRowAbout: subject.film.id) != subject.film.id {
        conflicts.append((subject.film, "\(claim.name) is of another film here"))
      }
      return Outcome(trace: found)
    }
    if let copy = claim.copy, !recognition.outdatedFields.isEmpty { return Outcome(trace: Trace(copy: copy)) }

    // An out-of-date value must not be merged, so the collection's own value takes its place.
    var upToDate = claim
    let mine = working.current(found, of: subject.film.id) ?? claim.emptied
    for field in recognition.outdatedFields { upToDate.take(field, from: mine) }
    let (trace, clashes) = working.add(upToDate, to: subject.film, placement)
    guard !recognition.outdatedFields.isEmpty else {
      return Outcome(trace: trace, conflicts: clashes.map { .field($0) })
    }

    var outcome = Outcome(trace: trace.seeing(claim))
    if !claim.isViewing { outcome.trace.wasCreatedBySource = false }
    if !claim.isImplied { outcome.conflicts = (clashes + recognition.outdatedFields).map { .field($0) } }
    return outcome
  }

  /// Finds the viewing that a claim means although it gives another day. Returns nil if there is none, or if a viewing
  /// is on the claim's own day. `outcomes` are those of the row's earlier claims in this merge.
  private mutating func joinNearViewing(
    to claim: ViewingClaim, _ placement: Placement, rowHaving outcomes: [Outcome], in subject: Subject
  ) -> Viewing.ID? {
    let film = subject.film.id
    let pause = subject.permissions.source.longestPause
    guard let viewings = working.state.records[film]?.viewings, !viewings.isEmpty || pause != nil,
      working.viewing(onDayOf: claim, of: film, placement) == nil
    else { return nil }

    var candidates: [(reason: SameViewing, id: Viewing.ID, trace: Trace?)] = []
    func consider(_ other: ViewingClaim, of id: Viewing.ID, trace: Trace? = nil, pause: Int? = nil) {
      guard let reason = SameViewing(claim, other, pause: pause) else { return }
      // A service that lets a viewing be paused has several records for it. Elsewhere, each record is a viewing.
      let isFree = reason != .sameDay && !placement.otherViewings.contains(id) && viewings.contains { $0.id == id }
      if isFree || pause != nil { candidates.append((reason, id, trace)) }
    }
    for key in working.rows(of: film) where key != subject.key || pause != nil {
      let source = working.state.matchDecisions[key].flatMap { working.state.importSources[$0.source] }
      let traces = working.traces(ofRow: key) + (key == subject.key ? outcomes.map(\.trace) : [])
      for trace in traces {
        guard let other = trace.lastSeen.viewing, let id = trace.viewingID else { continue }
        let isSameService = source?.service == subject.permissions.source.service
        consider(other, of: id, trace: trace, pause: isSameService ? pause : nil)
      }
    }
    for viewing in viewings where claim.possibleDays != nil { consider(ViewingClaim(viewing, key: ""), of: viewing.id) }
    guard let best = candidates.min(by: { $0.reason < $1.reason }) else { return nil }
    if let trace = best.trace { takeEarlierDay(of: claim, for: trace, of: film, because: best.reason) }
    return best.id
  }

  /// Moves a viewing back to the claim's earlier day, since a viewing is dated by its start. This applies only if its
  /// day came from a source that may have given its end, and the user has not changed that day.
  private mutating func takeEarlierDay(
    of claim: ViewingClaim, for trace: Trace, of film: MovieID, because reason: SameViewing
  ) {
    guard trace.wasCreatedBySource, reason == .resumed || trace.lastSeen.viewing?.possibleDays != nil,
      var mine = working.current(trace, of: film), mine.date == trace.lastSeen.date, let day = claim.date,
      day < mine.date ?? day
    else { return }
    mine.date = day
    working.write(mine, over: trace, of: film)
  }

  /// Derives a hidden id from the row, so that two machines which import the same catalogue make the same copy.
  private func newHiddenID(for copy: CopyClaim, besides taken: Set<String>, in subject: Subject) -> String {
    let clue = working.state.matchDecisions[subject.key]?.clue
    var seed = "copy|\(clue.map { $0.identity ?? $0.nameKey } ?? "")|\(copy.details.format ?? "")"
    while working.copy(withHiddenID: String(hiddenIDFrom: seed)) != nil || taken.contains(String(hiddenIDFrom: seed)) {
      seed += "+"
    }
    return String(hiddenIDFrom: seed)
  }
}
