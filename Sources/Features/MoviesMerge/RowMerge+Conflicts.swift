import MovieSwiftCore
import Platform

/// A conflict that was settled in the source's favour.
package struct Settlement {
  package let film: Film
  package let words: String
  /// The user's text that the source's replaced, if any.
  var lostText: String?

  /// The warning quotes the whole lost text, since only undo has another copy of it.
  package var warning: String? {
    lostText.map { "\(film.label): your text gives way to the export, and `movies undo` brings it back: “\($0)”" }
  }
}

/// A merge always keeps the user's side, and notes the conflict. Preferring the source is then a step of its own, the
/// same for a conflict of this import and for one of an earlier import.
extension RowMerge {
  /// Settles the row's conflicts in favour of the source, which now makes `claims`. An older export wins only where it
  /// agrees with what the source said last, and removals that are held back stay held back.
  package mutating func concedeConflicts(
    ofRow key: String, about film: Film, saying claims: [Claim], by permissions: SourcePermissions
  ) {
    guard var provenance = working.state.provenance[key] else { return }
    var waiting: [KeptConflict] = []
    for conflict in provenance.conflicts where isOpen(conflict, in: provenance, about: film.id) {
      let theirs = provenance.latestTrace(on: conflict)
      let isStillSaid = theirs.map { claims.contains(where: $0.lastSeen.saysTheSame) } ?? false
      let isOutOfDate = permissions.isOlder && !isStillSaid
      let mustWait = isOutOfDate || permissions.isHeldBack && conflict.isRemoval(in: provenance)
      if mustWait || WithheldText.isStandIn(theirs?.lastSeen.prose) {
        waiting.append(conflict)
      } else {
        settlements.append(concede(conflict, in: &provenance, about: film))
      }
    }
    provenance.conflicts = waiting
    working.state.provenance[key] = provenance
  }

  /// Whether the collection and the source still disagree about the conflict's subject.
  func isOpen(_ conflict: KeptConflict, in provenance: Provenance, about rowFilm: MovieID) -> Bool {
    let film = film(of: conflict.trace, inRowAbout: rowFilm)
    guard let theirs = provenance.latestTrace(on: conflict) else {
      return conflict.matter == .removedThere && working.current(conflict.trace, of: film) != nil
    }
    switch conflict.matter {
    case .removedThere: return false
    case .removedHere: return working.current(theirs, of: film) == nil
    case .field(let field):
      // A rating or a note can be given again, but not a field of a viewing or an entry that has gone since.
      return working.currentOrEmpty(theirs, of: film).map { $0[field] != theirs.asLeft[field] } ?? false
    }
  }

  /// Describes the conflict, using the values that the collection has now.
  func words(for conflict: KeptConflict, about rowFilm: MovieID) -> String {
    let theirs = conflict.trace.lastSeen
    let mine = working.current(conflict.trace, of: film(of: conflict.trace, inRowAbout: rowFilm)) ?? theirs.emptied
    switch conflict.matter {
    case .field(let field):
      return "\(theirs.name(of: field)) is \(mine[field].words) here and \(theirs[field].words) in the export"
    case .removedHere: return "\(theirs.name) is in the export, but you removed it here"
    case .removedThere where theirs.slot == .rating:
      return "the rating is \(mine[.rating].words) here and none in the export"
    case .removedThere: return "\(theirs.name) left the export, but you changed it here"
    }
  }

  private mutating func concede(_ conflict: KeptConflict, in provenance: inout Provenance, about film: Film)
    -> Settlement
  {
    let owningFilm = self.film(of: conflict.trace, inRowAbout: film.id)
    guard let theirs = provenance.latestTrace(on: conflict) else {
      let mine = working.current(conflict.trace, of: owningFilm)
      working.erase(conflict.trace, of: owningFilm)
      let lost = mine?.text(lostTo: working.current(conflict.trace, of: owningFilm)?.text)
      return Settlement(
        film: film, words: "\(conflict.trace.lastSeen.name) goes, as it did in the export", lostText: lost)
    }
    guard case .field(let field) = conflict.matter else { return bringBack(theirs, in: &provenance, about: film) }

    working.startRecord(of: film)
    let mine = working.current(theirs, of: owningFilm) ?? theirs.lastSeen.emptied
    var settled = mine
    // Text that the user wrote before the source's review was appended is not in conflict, so `asLeft` keeps it.
    settled.take(field, from: theirs.asLeft)
    working.write(settled, over: theirs, of: owningFilm)
    let words = "\(theirs.lastSeen.name(of: field)) goes from \(mine[field].words) to \(settled[field].words)"
    return Settlement(film: film, words: words, lostText: mine.text(lostTo: settled.text))
  }

  private mutating func bringBack(_ trace: Trace, in provenance: inout Provenance, about film: Film) -> Settlement {
    var placement = Placement()
    placement.otherViewings = Set(provenance.traces.compactMap(\.viewingID))
    placement.otherCopies = Set(working.copies(of: film.id).map(\.uid))
    let fresh = working.add(trace.lastSeen, to: film, placement).trace
    if let index = provenance.traces.firstIndex(of: trace) { provenance.traces[index] = fresh }
    if trace.lastSeen.isViewing { working.markSeen(film.id) }
    return Settlement(film: film, words: "\(trace.lastSeen.name), which you had removed, comes back")
  }
}

extension KeptConflict {
  /// Whether the conflict is about `other`. Viewings are compared by id, since their slots can shift between exports.
  func isAbout(_ other: Trace) -> Bool {
    trace.lastSeen.isViewing ? other.lastSeen.isViewing && other.viewingID == trace.viewingID : other.slot == trace.slot
  }

  /// Whether settling the conflict in the source's favour would only take something away.
  fileprivate func isRemoval(in provenance: Provenance) -> Bool {
    guard let theirs = provenance.latestTrace(on: self)?.lastSeen else { return true }
    return matter == .field(.rating) && theirs.rating == nil || matter == .field(.text) && theirs.text == nil
  }
}

extension Provenance {
  /// Returns what the source now says about the conflict's subject, or nil if the source no longer has it.
  fileprivate func latestTrace(on conflict: KeptConflict) -> Trace? { traces.first(where: conflict.isAbout) }
}

extension Claim {
  var name: String {
    switch value {
    case .entry: "its entry in a list"
    case .rating: "the rating"
    case .note: "the note"
    case .viewing(let viewing): "the viewing \(viewing.date?.description ?? "with no date")"
    case .copy: "its copy"
    }
  }

  fileprivate func name(of field: Field) -> String {
    let textName =
      switch value {
      case .viewing: "the review"
      case .entry: "the blurb"
      default: "the note"
      }
    let fieldName =
      switch field {
      case .date: "the date"
      case .rating: "the rating"
      case .text: textName
      case .tags: "the tagging"
      case .rewatch: "the rewatch mark"
      case .company: "the company"
      case .spoiler: "the spoiler mark"
      case .isPrivate: "the private mark"
      }
    return fieldName == name ? fieldName : "\(fieldName) of \(name)"
  }

  fileprivate func text(lostTo new: String?) -> String? { new.adding(paragraph: text) == new ? nil : text }
}

extension Claim.FieldValue {
  fileprivate var words: String {
    switch self {
    case .none: "none"
    case .yes: "set"
    case .rating(let rating): rating.words
    case .date(let date): "“\(date)”"
    case .text(let text): WithheldText.isStandIn(text) ? "another text" : "“\(text.prefix(40))”"
    case .tags(let tags): "“\(tags.joined(separator: ", ").prefix(40))”"
    }
  }
}
