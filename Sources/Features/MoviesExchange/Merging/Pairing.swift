import MovieSwiftCore
import Platform

/// Which of the facts remembered of a film each of an export's facts carries on from.
struct Pairing {
  private(set) var pairs: [(new: Fact, old: Fact?)]
  /// The remembered facts that the export lacks.
  private(set) var gone: [Fact]

  init(_ facts: [Fact], with remembered: [Fact], from source: ImportBatch.Source) {
    pairs = facts.map { ($0, nil) }
    gone = remembered
    // A viewing with no address is known by its number on its day, which shifts when one before it goes. So what
    // it says counts first.
    pair(by: \.slot) { new, old in !new.isNumberedViewing || new.saysTheSame(as: old) }
    pairViewings(by: \.date) { new, old in new.isNumberedViewing && new.saysTheSame(as: old) }
    pair(by: \.slot)
    // The same viewing may come under another key, as when only one file has addresses.
    pairViewings(by: \.date)
    if source.hasDateOrder { pairViewings(by: \.date?.eitherOrder) }
    let newViewings = pairs.count { $0.new.isViewing && $0.old == nil }
    if source.isEdited, newViewings == 1, gone.count(where: \.isViewing) == 1 {
      pairViewings(by: \.rating) { new, old in new.isRedating(old) }
    }
  }

  private mutating func pairViewings(
    by key: (Fact) -> some Hashable, where areOne: (Fact, Fact) -> Bool = { _, _ in true }
  ) {
    pair(by: key) { new, old in new.isViewing && old.isViewing && areOne(new, old) }
  }

  /// Pairs each fact that is still alone with the first remembered one of its key that fits.
  private mutating func pair(by key: (Fact) -> some Hashable, where areOne: (Fact, Fact) -> Bool = { _, _ in true }) {
    guard !gone.isEmpty else { return }
    let candidates = Dictionary(grouping: gone.indices) { key(gone[$0]) }
    var taken: Set<Int> = []
    for index in pairs.indices where pairs[index].old == nil {
      let new = pairs[index].new
      guard let found = candidates[key(new)]?.first(where: { !taken.contains($0) && areOne(new, gone[$0]) }) else {
        continue
      }
      pairs[index].old = gone[found]
      taken.insert(found)
    }
    gone = gone.indices.filter { !taken.contains($0) }.map { gone[$0] }
  }
}

extension Fact {
  fileprivate var isNumberedViewing: Bool {
    if case .viewing(let key) = slot { key.utf8.contains(UInt8(ascii: "#")) } else { false }
  }

  /// Whether it is `old` with its date put right: it has the same review, or the date differs by a slip in one part.
  /// Anything else is another viewing, as in a file that keeps only the latest ones.
  fileprivate func isRedating(_ old: Fact) -> Bool {
    guard text == old.text else { return false }
    guard text == nil, let date, let was = old.date else { return true }
    let agreeing = [date.year == was.year, date.month == was.month, date.day == was.day].count { $0 }
    return agreeing >= 2 || date.eitherOrder == was.eitherOrder
  }
}

extension CalendarDate {
  /// Equal for a date and the same with its day and month swapped.
  fileprivate var eitherOrder: [Int] { [year] + [month ?? 0, day ?? 0].sorted() }
}
