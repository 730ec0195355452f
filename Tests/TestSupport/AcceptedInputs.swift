import MovieSwiftCore
import Testing

/// Counts the random inputs that are accepted, so that a test of them fails if every one is refused.
struct AcceptedInputs {
  private var count = 0

  /// Returns nil if the input is refused, or gives nothing. A refusal that is no `Problem` is thrown.
  mutating func read<Value>(_ body: () throws -> Value?) throws -> Value? {
    do {
      guard let value = try body() else { return nil }
      count += 1
      return value
    } catch is Problem {
      return nil
    }
  }

  /// The minimum is for an `effort` of 1.
  func expect(atLeast minimum: Int, sourceLocation: SourceLocation = #_sourceLocation) {
    #expect(count >= minimum * effort, "Too few inputs were accepted.", sourceLocation: sourceLocation)
  }
}
