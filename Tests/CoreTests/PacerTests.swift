import Testing

@testable import MovieSwiftCore

struct PacerTests {
  @Test(arguments: [2.0, 10, 40, 100])
  func `no second holds more requests than the limit, nor far fewer`(rate: Double) {
    let (pacer, start) = (Pacer(perSecond: rate), ContinuousClock.now)
    let slots = (0..<1000).map { _ in pacer.slot(askedAt: start) }
    #expect(zip(slots, slots.dropFirst(Int(rate))).allSatisfy { $1 - $0 > .seconds(1) })
    #expect(slots.last! - start < .seconds(1000 / rate / 0.9))
  }
}
