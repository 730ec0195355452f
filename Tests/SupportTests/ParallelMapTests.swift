import Platform
import Testing

struct ParallelMapTests {
  struct Odd: Error {}

  @Test(arguments: [0, 1, 500, 1_234])
  func `it keeps the order`(count: Int) throws {
    #expect(Array(0..<count).parallelMap { $0 * 2 } == (0..<count).map { $0 * 2 })
  }

  @Test func `one failure fails it`() {
    #expect(throws: Odd.self) { try Array(0..<2_000).parallelMap { if $0 == 1_999 { throw Odd() } } }
  }
}
