import MovieSwiftCore
import Platform

/// Which of a row's traces each of its present claims carries on from.
package struct Pairing {
  /// A claim with no trace is new.
  package private(set) var pairs: [(claim: Claim, trace: Trace?)]
  /// The traces whose claims the source no longer makes.
  private(set) var gone: [Trace]
  private let knownViewings: [Claim.Slot: Viewing.ID]

  /// The claims in the slots of `knownViewings` are about those viewings, and pair with no other's trace.
  package init(
    _ claims: [Claim], with traces: [Trace], by permissions: SourcePermissions,
    knownViewings: [Claim.Slot: Viewing.ID] = [:]
  ) {
    pairs = claims.map { ($0, nil) }
    gone = traces
    self.knownViewings = knownViewings
    guard !traces.isEmpty else { return }
    for index in pairs.indices {
      guard let id = knownViewings[claims[index].slot], let found = gone.firstIndex(where: { $0.viewingID == id })
      else { continue }
      pairs[index].trace = gone.remove(at: found)
    }
    // A viewing with no address is known by its number on its day, which shifts when one before it goes. So what
    // it says counts first.
    pair(by: \.slot) { new, old in !new.isNumberedViewing || new.saysTheSame(as: old) }
    pairViewings(by: \.date) { new, old in new.isNumberedViewing && new.saysTheSame(as: old) }
    pair(by: \.slot)
    // The same viewing may come under another key, as when only one file has addresses.
    pairViewings(by: \.date)
    if permissions.mayCorrectDateOrder { pairViewings(by: \.date?.eitherOrder) }
    let newViewings = pairs.count { $0.claim.isViewing && $0.trace == nil }
    if permissions.standing == .edited, newViewings == 1, gone.count(where: \.lastSeen.isViewing) == 1 {
      pairViewings(by: \.rating) { new, old in new.isRedating(old) }
    }
    pairCopies { new, old in new == old }
    pairCopies { new, old in new.barcode != nil && new.barcode == old.barcode }
    pairCopies { new, old in new.format == old.format }
  }

  private mutating func pairViewings(
    by key: (Claim) -> some Hashable, where areOne: (Claim, Claim) -> Bool = { _, _ in true }
  ) {
    pair(by: key) { new, old in new.isViewing && old.isViewing && areOne(new, old) }
  }

  /// Pairs the copies that came with no hidden id.
  private mutating func pairCopies(where areOne: (Copy.Details, Copy.Details) -> Bool) {
    pair(by: \.kind) { new, old in
      guard let new = new.copy, new.uid == nil, let old = old.copy else { return false }
      return areOne(new.details, old.details)
    }
  }

  /// Pairs each claim that is still alone with the first trace of its key that fits.
  private mutating func pair(by key: (Claim) -> some Hashable, where areOne: (Claim, Claim) -> Bool = { _, _ in true })
  {
    guard !gone.isEmpty, pairs.contains(where: { $0.trace == nil }) else { return }
    let candidates = Dictionary(grouping: gone.indices) { key(gone[$0].lastSeen) }
    var taken: Set<Int> = []
    for index in pairs.indices where pairs[index].trace == nil && knownViewings[pairs[index].claim.slot] == nil {
      let new = pairs[index].claim
      guard let found = candidates[key(new)]?.first(where: { !taken.contains($0) && areOne(new, gone[$0].lastSeen) })
      else { continue }
      pairs[index].trace = gone[found]
      taken.insert(found)
    }
    gone = gone.indices.filter { !taken.contains($0) }.map { gone[$0] }
  }
}

extension Claim {
  fileprivate var isNumberedViewing: Bool { viewing?.key.utf8.contains(UInt8(ascii: "#")) == true }

  /// Whether it is `old` with its date put right: it has the same review, or the date differs by a slip in one part.
  /// Anything else is another viewing, as in a file that keeps only the latest ones.
  fileprivate func isRedating(_ old: Claim) -> Bool {
    guard text == old.text else { return false }
    guard text == nil, let date, let was = old.date else { return true }
    let agreeing = [date.year == was.year, date.month == was.month, date.day == was.day].count { $0 }
    return agreeing >= 2 || date.eitherOrder == was.eitherOrder
  }
}

extension CalendarDate {
  /// It is equal for a date and for the same date with its day and month swapped.
  fileprivate var eitherOrder: [Int] { [year] + [month ?? 0, day ?? 0].sorted() }
}
