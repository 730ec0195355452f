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

  private var numbers: [UInt64: Int] = [:]
  private var text: [UInt8] = []
  private var entries: [Entry] = []

  mutating func add(_ name: UnsafeBufferPointer<UInt8>, rating: Rating?) {
    let fresh = entries.count
    // One look-up finds the name or adds it.
    let number = withUnsafeMutablePointer(to: &numbers[name.stableHash, default: fresh]) { $0.pointee }
    if number == fresh {
      entries.append(Entry(name: text.count..<text.count + name.count))
      text += name
    }
    entries[number].count += 1
    guard let rating else { return }
    entries[number].rated += 1
    entries[number].halves += rating.halves
  }

  /// The commonest first, and among equals the best rated.
  func top(_ limit: Int) -> [Stats.Tally] {
    var highest: [Int] = []
    for entry in entries where highest.count < limit || entry.count > highest[limit - 1] {
      highest.insert(entry.count, at: highest.firstIndex { $0 < entry.count } ?? highest.count)
      if highest.count > limit { highest.removeLast() }
    }
    let tallies = entries.filter { $0.count >= highest.last ?? 0 }.map {
      Stats.Tally(
        name: String(decoding: text[$0.name], as: UTF8.self), count: $0.count,
        average: $0.rated == 0 ? nil : Double($0.halves) / 2 / Double($0.rated))
    }
    return Array(
      tallies.sorted { ($1.count, $1.average ?? 0, $0.name) < ($0.count, $0.average ?? 0, $1.name) }.prefix(limit))
  }
}
