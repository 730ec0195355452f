import Testing

@testable import FolderSync
@testable import MovieSwiftCore
@testable import TestSupport

struct RegisterTests {
  struct Step {
    let batch: String
    var after: Set<String> = []
    var set: Fields = [:]
    var cleared: [Field] = []
    var origin = FieldChange.Origin.edit
  }

  static let item = ItemKey.viewing("0123456789abcdef")
  static let first = Step(batch: "a", set: [.exists: "yes", .rating: "3", .note: "One"], origin: .copy)

  /// The two steps were made without sight of each other, and the second by a later clock.
  static func merge(_ one: Step, _ other: Step) -> Fields {
    let results = [[first, one, other], [first, other, one]].map { steps in
      var register = Register(of: item)
      for step in steps {
        let change = FieldChange(item: item, set: step.set, cleared: step.cleared, origin: step.origin)
        let clock = [first, one, other].firstIndex { $0.batch == step.batch }!
        let version = Register.Version(
          row: 0, batch: step.batch, clock: clock, change: change, liveFields: change.fields)
        _ = register.add(version, after: step.after)
      }
      return register.fields
    }
    #expect(results[0] == results[1])
    return results[0]
  }

  @Test func `the later clock wins, and both texts are kept`() {
    let fields = Self.merge(
      Step(batch: "c", after: ["a"], set: [.rating: "1", .note: "One\n\nTwo"]),
      Step(batch: "b", after: ["a"], set: [.rating: "5", .note: "One\n\nThree"]))
    #expect(fields == [.exists: "yes", .rating: "5", .note: "One\n\nThree\n\nTwo"])
  }

  @Test func `a value beats its removal`() {
    let fields = Self.merge(
      Step(batch: "b", after: ["a"], set: [.exists: "yes", .note: "Two"]),
      Step(batch: "c", after: ["a"], cleared: [.exists, .note]))
    #expect(fields == [.exists: "yes", .rating: "3", .note: "Two"])
  }

  @Test func `a copy of what was replaced or removed counts for nothing`() {
    let copy = Step(batch: "c", set: Self.first.set, origin: .copy)
    #expect(Self.merge(Step(batch: "b", after: ["a"], set: [.note: "Two"]), copy)[.note] == "Two")
    #expect(!Self.merge(Step(batch: "b", after: ["a"], cleared: [.exists]), copy).exists)
  }

  @Test func `a copy with something of its own outlives a removal`() {
    let copy = Step(batch: "c", set: [.exists: "yes", .rating: "3", .note: "Mine"], origin: .copy)
    #expect(Self.merge(Step(batch: "b", after: ["a"], cleared: [.exists]), copy).exists)
  }

  @Test func `the user's value beats a later repair`() {
    let repair = Step(batch: "c", after: ["a"], set: [.rating: "5"], origin: .repair)
    #expect(Self.merge(Step(batch: "b", after: ["a"], set: [.rating: "1"]), repair)[.rating] == "1")
  }
}
