import Platform
import Testing

@testable import FolderSync
@testable import MovieSwiftCore
@testable import TestSupport

struct BatchTests {
  static func batch(_ changes: [FieldChange] = [], clock: Int = 1, after parents: [Batch] = [], continued: Bool = false)
    -> Batch
  {
    Batch(
      changes.map { ($0, $0.line) }, header: .init(clock: clock, parents: parents.map(\.name), continued: continued))
  }

  @Test func `its name is the start of its SHA-256`() {
    #expect(Batch.name(of: Array("abc".utf8)) == "ba7816bf8f01cfea414140de5dae2223")
  }

  @Test(arguments: 1...5 * effort)
  func `any text comes back as it was, and any damage is refused`(seed: Int) throws {
    var random = Seeded(seed)
    for _ in 0..<40 {
      let change = FieldChange(item: .filter(random.text()), set: [.note: random.text()], cleared: [.rating])
      let batch = Self.batch([change])
      var bytes = Batch.bytes(of: batch.lines)
      #expect(try Batch(bytes, inFileNamed: batch.name + ".json").changes == [change] && batch.size == bytes.count)

      bytes[random.pick(bytes.indices)] &+= UInt8(random.number(1...255))
      #expect(throws: Batch.Fault.self) { try Batch(bytes, inFileNamed: batch.name + ".json") }
      // Under its own hash it may well be a batch, and must then be one that can be written again.
      if let other = try? Batch(bytes, inFileNamed: Batch.name(of: bytes)) {
        #expect(Batch.bytes(of: other.lines) == bytes)
      }
    }
  }

  @Test func `a batch comes after its parents, whatever the clocks say`() {
    let first = Self.batch(clock: 9)
    let second = Self.batch(clock: 1, after: [first])
    #expect(PendingBatches([second, first, second], known: []).ready.map(\.name) == [first.name, second.name])
    #expect(PendingBatches([second, first], known: [first.name]).ready.map(\.name) == [second.name])
    let early = PendingBatches([second], known: [])
    #expect(early.ready.isEmpty && early.waiting == [second.name] && early.gaps == [first.name])
  }

  @Test func `the start of a change waits for its end`() {
    let start = Self.batch(continued: true)
    #expect(PendingBatches([start], known: []).ready.isEmpty)
    #expect(PendingBatches([start, Self.batch(after: [start])], known: []).ready.count == 2)
  }
}
