extension Optional where Wrapped: Equatable {
  /// False only where both are known, and differ.
  package func agrees(with other: Wrapped?) -> Bool { self == nil || other == nil || self == other }
}
