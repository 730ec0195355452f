import MovieSwiftCore
import Platform

/// Counts names by their bytes, since making and hashing a `String` for each would be most of the work.
struct TallyCounter {
  private struct Entry {
    let name: Range<Int>
    var count: Int = 0
    var rated: Int = 0
    var halves: Int = 0
  }

  private var indexByHash: [UInt64: Int] = [:]
  private var text: [UInt8] = []
  private var entries: [Entry] = []

  mutating func add(_ name: UnsafeBufferPointer<UInt8>, rating: Rating?) {
    let nextIndex = entries.count
    // One look-up finds the name or adds it.
    let position = withUnsafeMutablePointer(to: &indexByHash[name.stableHash, default: nextIndex]) { $0.pointee }
    if position == nextIndex {
      entries.append(Entry(name: text.count..<text.count + name.count))
      text += name
    }
    entries[position].count += 1
    guard let rating else { return }
    entries[position].rated += 1
    entries[position].halves += rating.halves
  }

  /// Returns up to `limit` names, the commonest first, and among equals the best rated.
  func top(_ limit: Int) -> [Stats.Tally] {
    var highestCounts: [Int] = []
    for entry in entries where highestCounts.count < limit || entry.count > highestCounts[limit - 1] {
      highestCounts.insert(entry.count, at: highestCounts.firstIndex { $0 < entry.count } ?? highestCounts.count)
      if highestCounts.count > limit { highestCounts.removeLast() }
    }
    let tallies = entries.filter { $0.count >= highestCounts.last ?? 0 }.map {
      Stats.Tally(
        name: String(decoding: text[$0.name], as: UTF8.self), count: $0.count,
        average: $0.rated == 0 ? nil : Double($0.halves) / 2 / Double($0.rated))
    }
    return Array(
      tallies.sorted { ($1.count, $1.average ?? 0, $0.name) < ($0.count, $0.average ?? 0, $1.name) }.prefix(limit))
  }
}
