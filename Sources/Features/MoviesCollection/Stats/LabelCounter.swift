import MovieSwiftCore
import Platform

/// Counts viewings by a label that the user gave them: a tag, or the name of a companion. Spellings that a query takes
/// for one count as one, under the first that was met.
struct LabelCounter {
  private struct Entry {
    let name: String
    var viewings: Int = 0
    var films: Set<MovieID> = []
    var stars: [Double] = []
  }

  private var entries: [String: Entry] = [:]

  mutating func add(_ viewing: CountedViewing, under labels: [String]) {
    guard !labels.isEmpty else { return }
    for (key, name) in labels.keyed(by: Folding.key) {
      entries[key, default: Entry(name: name)].viewings += 1
      entries[key]?.films.insert(viewing.film)
      if let rating = viewing.rating { entries[key]?.stars.append(rating.stars) }
    }
  }

  /// Every label, the commonest first.
  var all: [Stats.Label] {
    entries.values.sorted { ($1.viewings, $0.name) < ($0.viewings, $1.name) }.map { entry in
      let tally = Stats.Tally(name: entry.name, count: entry.viewings, average: entry.stars.mean)
      return Stats.Label(tally: tally, films: entry.films.count)
    }
  }
}
