import MovieSwiftCore
import Platform

/// Which of the facts remembered of a film each of an export's facts carries on from.
struct Pairing {
  private(set) var pairs: [(new: Fact, old: Fact?)]
  /// The remembered facts that the export lacks.
  private(set) var gone: [Fact]

  init(_ facts: [Fact], with remembered: [Fact], from source: ImportBatch.Source) {
    let earlier = remembered.keyed(by: \.slot)
    let slots = Set(facts.map(\.slot))
    pairs = facts.map { ($0, earlier[$0.slot]) }
    gone = remembered.filter { !slots.contains($0.slot) }
    // The same viewing may come under another key, as when only one file has addresses.
    pairViewings { $0.date == $1.date }
    if source.hasDateOrder { pairViewings { $0.date?.eitherOrder == $1.date?.eitherOrder } }
    // In an edited file, one viewing gone and one new are a date put right, if they are otherwise alike.
    if source.isEdited, gone.count(where: \.isViewing) == 1,
      pairs.count(where: { $0.new.isViewing && $0.old == nil }) == 1
    {
      pairViewings { $0.rating == $1.rating && $0.text == $1.text }
    }
  }

  private mutating func pairViewings(where areOne: (Fact, Fact) -> Bool) {
    for (index, pair) in pairs.enumerated() where pair.new.isViewing && pair.old == nil {
      guard let found = gone.firstIndex(where: { $0.isViewing && areOne(pair.new, $0) }) else { continue }
      pairs[index].old = gone.remove(at: found)
    }
  }
}

extension CalendarDate {
  /// Equal for a date and the same with its day and month swapped.
  fileprivate var eitherOrder: [Int] { [year] + [month ?? 0, day ?? 0].sorted() }
}
