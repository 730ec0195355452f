import MovieSwiftCore
import Platform

/// Pairs each claim that a row makes now with the trace of the same claim from an earlier import.
package struct Pairing {
  /// A claim with no trace is new.
  package private(set) var pairs: [(claim: Claim, trace: Trace?)]
  /// The traces whose claims the source no longer makes.
  private(set) var gone: [Trace]
  private let knownViewings: [Claim.Slot: Viewing.ID]

  /// `knownViewings` says which viewing the claim in a slot is about. Such a claim pairs only with that one's trace.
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
    // A viewing with no address is keyed by its number within its day, which shifts when an earlier one is removed. So
    // such viewings are paired by their contents first.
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
    by key: (Claim) -> some Hashable, where isSame: (Claim, Claim) -> Bool = { _, _ in true }
  ) {
    pair(by: key) { new, old in new.isViewing && old.isViewing && isSame(new, old) }
  }

  /// Pairs the copies that came with no hidden id.
  private mutating func pairCopies(where isSame: (Copy.Details, Copy.Details) -> Bool) {
    pair(by: \.kind) { new, old in
      guard let new = new.copy, new.uid == nil, let old = old.copy else { return false }
      return isSame(new.details, old.details)
    }
  }

  /// Pairs each unpaired claim with the first remaining trace that has the same key and passes `isSame`.
  private mutating func pair(by key: (Claim) -> some Hashable, where isSame: (Claim, Claim) -> Bool = { _, _ in true })
  {
    guard !gone.isEmpty, pairs.contains(where: { $0.trace == nil }) else { return }
    let candidates = Dictionary(grouping: gone.indices) { key(gone[$0].lastSeen) }
    var taken: Set<Int> = []
    for index in pairs.indices where pairs[index].trace == nil && knownViewings[pairs[index].claim.slot] == nil {
      let new = pairs[index].claim
      guard let found = candidates[key(new)]?.first(where: { !taken.contains($0) && isSame(new, gone[$0].lastSeen) })
      else { continue }
      pairs[index].trace = gone[found]
      taken.insert(found)
    }
    gone = gone.indices.filter { !taken.contains($0) }.map { gone[$0] }
  }
}

extension Claim {
  fileprivate var isNumberedViewing: Bool { viewing?.key.utf8.contains(UInt8(ascii: "#")) == true }

  /// Whether this claim is `old` with a corrected date: it has the same review, or only one part of the date differs,
  /// or day and month are swapped. Anything else is another viewing, as in a file that keeps only the latest ones.
  fileprivate func isRedating(_ old: Claim) -> Bool {
    guard text == old.text else { return false }
    guard text == nil, let date, let oldDate = old.date else { return true }
    let equalParts = [date.year == oldDate.year, date.month == oldDate.month, date.day == oldDate.day].count { $0 }
    return equalParts >= 2 || date.eitherOrder == oldDate.eitherOrder
  }
}

extension CalendarDate {
  /// A key that is equal for a date and for the same date with its day and month swapped.
  fileprivate var eitherOrder: [Int] { [year] + [month ?? 0, day ?? 0].sorted() }
}
