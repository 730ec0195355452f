/// Whose value wins, for anything that comes from outside: an import, a scan, or the TMDB account.
package enum ThreeWay: Sendable {
  /// The source has not changed, or it agrees with the user.
  case keepMine
  /// Only the source has changed.
  case takeTheirs
  /// Both have changed. The user's value stays, and they are told.
  case conflict

  /// `lastSeen` is what the source said the time before, and `mine` is what the collection has.
  package init<Value: Equatable>(lastSeen: Value, seenNow: Value, mine: Value) {
    self.init(changedThere: seenNow != lastSeen, changedHere: mine != lastSeen, agreeing: mine == seenNow)
  }

  /// Applies the same rule to a source whose values are on another scale than ours, and can't be compared directly.
  package init(changedThere: Bool, changedHere: Bool, agreeing: Bool) {
    self = !changedThere || agreeing ? .keepMine : changedHere ? .conflict : .takeTheirs
  }
}

/// The guard against removing much of the collection by accident.
package enum RemovalLimit {
  /// An import, a scan, a shared folder or the TMDB account may remove this many things without asking.
  package static let unasked: Int = 10
}
