import Platform

/// What one row of a source became here, and what the source last said of each of those things.
package struct Provenance: Equatable, Sendable {
  package var traces: [Trace]
  /// The conflicts in which the user's side was kept. The traces have caught up with the source by then, so only
  /// this tells such a conflict from an ordinary edit, and lets the same export settle it later.
  package var conflicts: [KeptConflict]
  /// This is set for a source that counts plays. It is kept here so that it travels, and is undone, with the viewings.
  package var playCount: PlayCount?

  package init(traces: [Trace] = [], conflicts: [KeptConflict] = []) {
    self.traces = traces
    self.conflicts = conflicts
  }
}

/// How often a server said that a film had been played. Only a rise in the count shows a new viewing.
package struct PlayCount: Codable, Equatable, Sendable {
  package var count: Int
  /// The latest time that the server has given for the film, in seconds since 1970 on its own clock.
  package var time: Int?

  package init(_ count: Int, time: Int?) {
    self.count = count
    self.time = time
  }
}

/// One claim as its source last made it, and the thing here that it stands for.
///
/// That thing is named by an id which no match, renaming or edit changes: a viewing's id, a copy's hidden id, or a
/// list's id. A rating and a note are those of the film that the row's `MatchDecision` names.
package struct Trace: Equatable, Sendable {
  /// A viewing or a note of the user's, as it was before a claim was joined to it.
  /// Few traces have one, so it is a class, and takes no room in the others.
  package final class Original: Codable, Equatable, Sendable {
    package let rating: Rating?
    package let text: String?
    private let tags: [String]?
    private let isRewatch: Bool?

    package init(_ claim: Claim) {
      rating = claim.rating
      text = claim.text
      tags = claim.viewing?.tags.nonEmpty
      isRewatch = claim.viewing?.isRewatch == true ? true : nil
    }

    package var viewing: ViewingClaim {
      ViewingClaim(date: nil, rating: rating, review: text, tags: tags ?? [], isRewatch: isRewatch == true)
    }

    package static func == (left: Original, right: Original) -> Bool { left.viewing == right.viewing }
  }

  package private(set) var lastSeen: Claim
  package var viewingID: Viewing.ID?
  /// Whether the source created the thing. Only then may the source, or a corrected match, remove it.
  package var wasCreatedBySource: Bool
  /// This is set if the claim added to something that was here, so that the addition can be taken out again.
  package var original: Original?

  package init(_ claim: Claim, viewingID: Viewing.ID? = nil, wasCreatedBySource: Bool = false) {
    lastSeen = claim
    lastSeen.order = nil
    lastSeen.changeViewing { $0.minute = nil }
    self.viewingID = viewingID
    self.wasCreatedBySource = wasCreatedBySource
  }

  package var slot: Claim.Slot { lastSeen.slot }

  /// Returns the trace with `claim` as the last one seen.
  package func seeing(_ claim: Claim) -> Trace {
    var trace = Trace(claim, viewingID: viewingID, wasCreatedBySource: wasCreatedBySource)
    trace.original = original
    // A claim that a complete file once stated stays stated, so that a later complete file can still remove it.
    if lastSeen.strength == .stated, claim.strength == .incidental { trace.lastSeen.strength = .stated }
    return trace
  }

  package mutating func changeLastSeen(_ change: (inout Claim) -> Void) { change(&lastSeen) }

  /// Whether the two are about one viewing, one paragraph of the note, one copy, the rating, or one list.
  package func isAboutTheSame(as other: Trace) -> Bool {
    if lastSeen.isViewing { return other.viewingID == viewingID }
    return other.slot == slot && (slot != .note || other.lastSeen.text == lastSeen.text)
  }

  /// Whether the two traces stand for the same thing here. Two different ratings don't.
  package func vouches(for other: Trace) -> Bool {
    isAboutTheSame(as: other) && (lastSeen.isViewing || other.lastSeen.rating == lastSeen.rating)
  }
}

/// A disagreement between the user and a source, in which the user's side was kept.
package struct KeptConflict: Codable, Equatable, Sendable {
  private enum CodingKeys: String, CodingKey {
    case matter
    case trace = "fact"
  }

  package enum Matter: Equatable, Sendable {
    case field(Claim.Field)
    /// The user removed what the source changed.
    case removedHere
    /// The source dropped what the user changed.
    case removedThere
  }

  package let matter: Matter
  /// The claim as the source had it then.
  package var trace: Trace

  package init(_ matter: Matter, over trace: Trace) {
    self.matter = matter
    self.trace = trace
  }
}
