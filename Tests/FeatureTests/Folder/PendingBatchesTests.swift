import Testing

@testable import FolderSync
@testable import MovieSwiftCore

struct PendingBatchesTests {
  let first = BatchTests.batch(clock: 1)
  var second: Batch { BatchTests.batch(clock: 2, after: [first]) }

  func checkpoint(covering names: [String], lost: [String] = [], clock: Int = 5) throws -> Checkpoint {
    try Checkpoint(of: [], covering: names, lost: lost, clock: clock)
  }

  /// The two files of a checkpoint that covers `first`.
  var halves: (start: Batch, end: Batch) {
    let start = Batch([], header: .init(clock: 5, parents: [], continued: true, checkpoint: true))
    return (start, Batch([], header: .init(clock: 5, parents: [start.name], checkpoint: true, covers: [first.name])))
  }

  @Test func `a checkpoint reads back from its file`() throws {
    let written = try checkpoint(covering: [first.name], lost: [second.name])
    let file = try Batch(Batch.bytes(of: written.parts[0].lines), inFileNamed: written.name + ".json")
    let read = try #require(Checkpoint(endingWith: file, among: [:]))
    #expect(read.covers == [first.name])
    #expect(read.lost == [second.name])
  }

  @Test func `a batch that a checkpoint covers is neither taken in nor waited for`() throws {
    let files = try checkpoint(covering: [first.name]).parts + [second]
    #expect(PendingBatches(files, known: []).ready.map(\.name) == [second.name])
    #expect(PendingBatches(files + [first], known: []).ready.map(\.name) == [second.name])
  }

  @Test func `a checkpoint that a later one covers is passed over`() throws {
    let older = try checkpoint(covering: [first.name])
    let newer = try checkpoint(covering: [first.name, older.name], clock: 6)
    #expect(PendingBatches(older.parts + newer.parts, known: []).checkpoints.map(\.name) == [newer.name])
  }

  @Test func `a checkpoint waits for all its files`() {
    let (start, end) = halves
    #expect(PendingBatches([start], known: []).isEmpty)
    #expect(PendingBatches([end], known: []).isEmpty)
    #expect(PendingBatches([end, start], known: []).files.map(\.name) == [start.name, end.name])
  }

  @Test func `a checkpoint that has lost a file covers nothing`() {
    let pending = PendingBatches([halves.end, first], known: [], skipsGaps: true)
    #expect(pending.checkpoints.map(\.covers) == [[]])
    #expect(pending.ready.map(\.name) == [first.name])
    #expect(pending.skipped == [halves.start.name])
  }

  @Test func `nothing waits for a batch that a checkpoint's writer gave up`() throws {
    let files = try checkpoint(covering: [], lost: [first.name]).parts + [second]
    #expect(PendingBatches(files, known: []).ready.map(\.name) == [second.name])
  }

  @Test func `a lost batch that turns up is still taken in`() {
    #expect(PendingBatches([first], after: [first.name: .lost], skipsGaps: false).ready.map(\.name) == [first.name])
    #expect(PendingBatches([first], after: [first.name: .covered], skipsGaps: false).isEmpty)
  }
}
