/// One change that a reducer wants made, and how much of the state it can see.
public struct Update<State> {
  /// The part of the state that the update can see, or nil for the whole state.
  var part: PartialKeyPath<State>?
  /// The row of that part that the update can see, or nil for the whole part.
  var key: AnyHashable?
  let apply: (inout State) throws -> Void

  /// A change that sees all of its reducer's state.
  public static func whole(_ change: @escaping (inout State) throws -> Void) -> Update {
    Update(apply: change)
  }

  /// A change that sees one row of a dictionary, which is nil if absent. Setting it to nil removes it.
  public static func row<Key, Value>(_ key: Key, _ change: @escaping (inout Value?) throws -> Void) -> Update
  where State == [Key: Value] {
    Update(key: key) { try change(&$0[key]) }
  }
}

/// What the reducers can see of the state for one action.
///
/// It is worked out from how they were composed, so storage that loads only this much cannot load too little.
package struct Reach<State> {
  package enum Extent {
    case nothing
    case rows(Set<AnyHashable>)
    case everything
  }

  private var parts: [PartialKeyPath<State>?: Extent] = [:]

  package static var everything: Reach { Reach([.whole { _ in }]) }

  init(_ updates: [Update<State>]) {
    for (part, updates) in Dictionary(grouping: updates, by: \.part) {
      let keys = updates.compactMap(\.key)
      parts[part] = keys.count == updates.count ? .rows(Set(keys)) : .everything
    }
  }

  package subscript(part: PartialKeyPath<State>) -> Extent {
    parts[nil] == nil ? parts[part] ?? .nothing : .everything
  }
}
