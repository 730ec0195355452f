import Testing

@testable import FolderSync
@testable import TestSupport

struct FractionalIndexTests {
  static func arranged(_ entries: [(name: String, place: FractionalIndex?)]) -> [FractionalIndex] {
    FractionalIndex.arranging(entries, after: nil, before: nil)!
  }

  @Test(arguments: 1...5 * effort)
  func `a move or an insertion gives one entry a new place, and the order holds`(seed: Int) {
    var random = Seeded(seed)
    var entries: [(name: String, place: FractionalIndex?)] = []
    for number in 0..<300 {
      let moves = !entries.isEmpty && random.chance(2)
      let entry = moves ? entries.remove(at: random.pick(entries.indices)) : ("film \(number)", nil)
      entries.insert(entry, at: random.number(0...min(entries.count, seed * 3)))
      let places = Self.arranged(entries)
      #expect(zip(places, places.dropFirst()).allSatisfy(<))
      #expect(zip(entries, places).count { $0.place != $1 } <= 1)
      entries = zip(entries, places).map { ($0.name, FractionalIndex($1.description)!) }
    }
    #expect(entries.allSatisfy { $0.place!.description.count < 400 })
  }

  @Test func `runs that two machines put into one gap stay apart`() {
    let bounds = Self.arranged([("a", nil), ("b", nil)])
    let runs = [["c", "d"], ["c", "e"]].map { names in
      FractionalIndex.arranging(names.map { ($0, nil) }, after: bounds[0], before: bounds[1])!
    }
    #expect(runs[0][1] < runs[1][0] || runs[1][1] < runs[0][0])
    #expect(runs.joined().allSatisfy { bounds[0] < $0 && $0 < bounds[1] })
  }

  @Test func `equal bounds leave no room`() {
    #expect(
      FractionalIndex.arranging([("a", nil)], after: FractionalIndex("1.2"), before: FractionalIndex("1.2")) == nil)
  }

  @Test(arguments: ["", "1.", "a", "1..2", "9223372036854775807"])
  func `this is no place`(text: String) { #expect(FractionalIndex(text) == nil) }
}
