import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct WholeRowsTests {
  let scott = Person(id: 578, name: "Ridley Scott", department: "Directing")

  @Test func `a followed person arrives as they were sent`() throws {
    var state = MoviesState()
    state.setRow("578", ofKind: "person", to: try Fields(whole: scott), of: nil)
    #expect(state.fanClub == [578: scott])
  }

  @Test(arguments: [Fields(), [.exists: Field.yes, .value: "{broken"]])
  func `a row that was removed, or can't be read, is gone`(fields: Fields) throws {
    var state = try MoviesState().after(.follow(scott))
    state.setRow("578", ofKind: "person", to: fields, of: nil)
    #expect(state.fanClub.isEmpty)
  }

  @Test(arguments: [("person", "ridley"), ("award", "578"), ("scanFolders", "578")])
  func `a row with a bad key, or of a kind that is not shared, changes nothing`(kind: String, key: String) throws {
    var state = MoviesState()
    state.setRow(key, ofKind: kind, to: try Fields(whole: scott), of: nil)
    #expect(state == MoviesState())
  }

  @Test(arguments: [
    ("person", "578", true), ("filter", "noir", true), ("person", "0578", false), ("person", "ridley", false),
    ("award", "578", false),
  ])
  func `a row is known by its kind and the one spelling of its key`(kind: String, key: String, isKnown: Bool) {
    #expect(ItemKey.row(kind: kind, key: key).isOfKnownKind == isKnown)
  }
}
