/// A change in bulk, worked out once and outside the reducer. What is shown of it and what is saved are one value.
package protocol Plan: Sendable {
  var change: GuardedPatch { get }
}

/// A patch that is refused if the library has changed since it was planned.
public struct GuardedPatch: Plan {
  package let patch: Patch
  /// The words that undo shows.
  package let summary: String
  let revision: Revision
  /// This is set if the new rows came as JSON, which then need not be encoded again.
  var source: EncodedState?
  /// The hidden ids that new viewings and local films come with, by number. Storage gives one to the others.
  package var hiddenIDs: [Int: String] = [:]

  package var change: GuardedPatch { self }

  package init(from baseline: PartialState, to state: MoviesState, summary: String, origin: Patch.Origin = .edit) {
    self.init(from: baseline, to: state, origin: origin) { _ in summary }
  }

  /// Use this when the summary depends on what the patch does.
  package init(from baseline: PartialState, to state: MoviesState, origin: Patch.Origin, summary: (Patch) -> String) {
    var patch = Patch(from: baseline.state, to: state)
    patch.origin = origin
    self.patch = patch
    revision = baseline.revision
    self.summary = summary(patch)
  }
}

/// What a plan starts from: as much of the state as it reads, and the moment at which that was so.
package struct PartialState: Sendable {
  package var state: MoviesState
  package let revision: Revision

  package init(state: MoviesState, revision: Revision = Revision()) {
    self.state = state
    self.revision = revision
  }
}

/// A library's revision differs after any change to the user's data, and after any id is handed out.
package struct Revision: Equatable, Sendable {
  var changes: Int = 0
  package var lastIDs: IDSequence = IDSequence()

  package init() {}
}

/// Hands out a plan's new ids. They are the plan's to give, since it is refused if any other was taken meanwhile.
package struct IDSequence: Equatable, Sendable {
  var viewing: Int = 0
  var localFilm: Int = 0
  /// The last number of each numbered kind of data, by the kind's name.
  var rows: [String: Int] = [:]

  mutating func next(in kind: some AnyDataKind) -> Int {
    rows[kind.name, default: 0] += 1
    return rows[kind.name, default: 0]
  }

  /// Whether a number has not been handed out yet. A local film's number is negative.
  package func isYetToCome(_ number: Int) -> Bool { number > viewing || -number > localFilm }

  package mutating func nextViewing() -> Viewing.ID {
    viewing += 1
    return viewing
  }

  package mutating func nextLocalFilm() -> MovieID {
    localFilm += 1
    return .local(localFilm)
  }
}
