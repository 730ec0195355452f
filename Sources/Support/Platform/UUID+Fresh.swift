extension UUID {
  /// A seeded test sets it, so that a run can be repeated.
  @TaskLocal package static var source: @Sendable () -> UUID = { UUID() }

  /// For an id that is stored.
  package static func fresh() -> UUID { source() }
}
