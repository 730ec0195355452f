import Foundation

/// SplitMix64, so that a failing case can be run again.
struct Seeded: RandomNumberGenerator {
  private var state: UInt64

  init(_ seed: Int) { state = UInt64(seed) }

  mutating func next() -> UInt64 {
    state &+= 0x9e37_79b9_7f4a_7c15
    var mixed = (state ^ state >> 30) &* 0xbf58_476d_1ce4_e5b9
    mixed = (mixed ^ mixed >> 27) &* 0x94d0_49bb_1331_11eb
    return mixed ^ mixed >> 31
  }

  mutating func number(_ range: ClosedRange<Int>) -> Int { .random(in: range, using: &self) }

  mutating func chance(_ oneIn: Int) -> Bool { number(1...oneIn) == 1 }

  mutating func pick<Element>(_ choices: some Collection<Element>) -> Element { choices.randomElement(using: &self)! }

  /// Text made of the pieces that a parser cares about, and of those that it should not.
  mutating func text(from pieces: [String] = [], upTo count: Int = 8) -> String {
    (0..<number(0...count)).map { _ in pick(pieces.isEmpty || chance(4) ? Self.awkward : pieces) }.joined()
  }

  static let awkward = [
    "a", "Z", "7", " ", "\t", "\n", "\r\n", "\"", "'", "\\", ",", ";", "%", "=", "*", "(", ")", "-", ".", ":", "/",
    "\u{1b}[31m",
    "\u{202e}", "\u{0}", "é", "e\u{301}", "\u{301}", "千", "👩‍🚀", "½", "<b>", "&", "99999999999999999999",
  ]
}

/// How many times more cases to try: 1 in `make test`, more in `make torture`.
let effort = Int(ProcessInfo.processInfo.environment["MOVIES_TEST_EFFORT"] ?? "") ?? 1
