import MovieSwiftCore
import Platform

/// Carries what rows said of one film over to another.
extension Relinking {
  private struct Move {
    enum Fate {
      case leaves
      /// The claim is only copied, because another source also makes it about the old film.
      case isCopied
      /// The claim was merged into something of the user's. The old film keeps that, without what the claim added.
      case isTakenOut
    }

    let trace: Trace
    let fate: Fate
  }

  /// Moves the rows' claims, or with `all` everything about `old`. The rows' decisions must already name `new`.
  mutating func move(rows keys: [String], from old: Film, to new: Film, all: Bool, by link: Relink) {
    let traces = link.losingRow?.traces ?? keys.flatMap(working.traces(ofRow:))
    var moves =
      all ? working.everything(about: old.id).map { Move(trace: $0, fate: .leaves) } : moves(of: traces, from: old.id)
    if link.losingRow != nil { moves.removeAll { $0.fate != .leaves } }
    // The record of what each viewing did to the film moves too, unless the new film already has data of its own.
    let causes = all && working.everything(about: new.id).isEmpty ? working.state.records[old.id] : nil

    working.startRecord(of: new)
    let arrivals = arrive(moves.filter { $0.trace.lastSeen.copy == nil }, from: old, at: new, by: link)
    for move in moves where move.fate == .isTakenOut { takeOut(move.trace, of: old.id) }
    for trace in moves.filter({ $0.fate == .leaves }).map(\.trace).inOrderOfRemoval {
      leave(trace, old.id, for: new.id)
    }
    for viewing in causes?.viewings ?? [] {
      working.state.records[new.id]?.adopt(causes?.causes(of: viewing.id), of: viewing)
    }

    for key in keys {
      for (index, trace) in working.traces(ofRow: key).enumerated() {
        guard let arrived = arrivals.first(where: { trace.isAboutTheSame(as: $0.before) })?.after else { continue }
        var moved = trace
        moved.wasCreatedBySource = arrived.wasCreatedBySource && (trace.wasCreatedBySource || !all)
        moved.viewingID = arrived.viewingID
        moved.original = arrived.original ?? (all ? trace.original : nil)
        working.state.provenance[key]?.traces[index] = moved
      }
    }
  }

  /// Decides each trace's fate. An entry or a viewing moves with the user's edits, but an edited rating or note stays.
  private func moves(of traces: [Trace], from film: MovieID) -> [Move] {
    var independentTraces: [Trace] = []
    var ownExportTraces: [Trace] = []
    for key in working.rows(of: film) {
      // This program's own export only repeats what it was told, mistakes and all, so it does not confirm a claim.
      let isOwnExport = working.state.matchDecisions[key]?.clue.isFromOwnExport == true
      if isOwnExport {
        ownExportTraces += working.traces(ofRow: key)
      } else {
        independentTraces += working.traces(ofRow: key)
      }
    }
    let distinct = traces.indices.filter { index in !traces[..<index].contains(where: traces[index].isAboutTheSame) }
    return distinct.map { traces[$0] }.compactMap { trace in
      guard let mine = working.current(trace, of: film) else { return nil }
      if trace.lastSeen.copy != nil { return Move(trace: trace, fate: .leaves) }
      let isOwnCreation = (traces + ownExportTraces).contains { $0.wasCreatedBySource && trace.isAboutTheSame(as: $0) }
      let isConfirmedElsewhere = independentTraces.contains(where: trace.vouches)
      let fate: Move.Fate = isConfirmedElsewhere ? .isCopied : isOwnCreation ? .leaves : .isTakenOut
      var moved = trace
      moved.changeLastSeen { claim in
        if fate == .leaves, claim.slot != .rating, claim.slot != .note { claim = mine }
        if WithheldText.isStandIn(claim.text) { claim.text = nil }
      }
      return Move(trace: moved, fate: fate)
    }
  }

  /// Adds the moved claims to the new film. Returns each trace as it was before, and as it is on the new film.
  private mutating func arrive(_ moves: [Move], from old: Film, at new: Film, by link: Relink)
    -> [(before: Trace, after: Trace)]
  {
    var arrived: Set<Viewing.ID> = []
    return moves.map { move in
      var placement = Placement(newViewing: move.fate == .leaves ? move.trace.viewingID : nil, movedFrom: old.id)
      let isDistinct = placement.newViewing.map(link.distinctViewings.contains) == true
      placement.otherViewings = isDistinct ? Set(working.state.records[new.id]?.viewings.map(\.id) ?? []) : arrived
      let (trace, clashes) = working.add(move.trace.lastSeen, to: new, placement)
      if let id = trace.viewingID { arrived.insert(id) }
      if trace.slot == .rating, !clashes.isEmpty, let rating = trace.lastSeen.rating {
        let note = working.state.records[new.id]?.note.adding(paragraph: "Also rated \(rating.words), as \(old.label).")
        working.state.records[new.id]?.note = note
      }
      return (move.trace, trace)
    }
  }

  private mutating func leave(_ trace: Trace, _ old: MovieID, for new: MovieID) {
    if var copy = working.copy(withHiddenID: trace.lastSeen.copy?.uid) {
      if copy.film == old { copy.film = new }
      working.put(copy)
    } else if working.isUntouched(trace, of: old) {
      working.erase(trace, of: old)
    } else if trace.slot == .note {
      let note = working.state.records[old]?.note.removing(paragraph: trace.lastSeen.text)
      working.state.records[old]?.note = note
    }
  }

  /// Takes back what a claim added to a viewing that was here before it. What the user has changed since stays.
  private mutating func takeOut(_ trace: Trace, of film: MovieID) {
    guard let claim = trace.lastSeen.viewing, var mine = working.current(trace, of: film) else { return }
    // If the viewing's earlier state is not known, the review can still be found by its text and removed.
    var hasAddedText = true
    if let original = trace.original?.viewing {
      let before = Claim.watched(original)
      let joined = Claim.watched(ViewingClaim(original.viewing(id: 0).adding(claim), key: claim.key))
      for field in [Claim.Field.rating, .tags, .rewatch] where mine[field] == joined[field] {
        mine.take(field, from: before)
      }
      hasAddedText = joined.text != before.text
    }
    if hasAddedText { mine.text = mine.text.removing(paragraph: claim.review) }
    working.write(mine, over: trace, of: film)
  }
}
