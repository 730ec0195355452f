import MovieSwiftCore
import Platform

/// Counts viewings by tag. Spellings that `tag:` takes for one count as one, under the first that was met.
struct TagCounter {
  private struct Entry {
    let name: String
    var viewings: Int = 0
    var films: Set<MovieID> = []
    var stars: [Double] = []
  }

  private var entries: [String: Entry] = [:]

  mutating func add(_ viewing: CountedViewing) {
    guard !viewing.tags.isEmpty else { return }
    for (key, name) in viewing.tags.keyed(by: Folding.key) {
      entries[key, default: Entry(name: name)].viewings += 1
      entries[key]?.films.insert(viewing.film)
      if let rating = viewing.rating { entries[key]?.stars.append(rating.stars) }
    }
  }

  /// Every tag, the commonest first.
  var all: [Stats.Tag] {
    entries.values.sorted { ($1.viewings, $0.name) < ($0.viewings, $1.name) }.map { entry in
      let tally = Stats.Tally(name: entry.name, count: entry.viewings, average: entry.stars.mean)
      return Stats.Tag(tally: tally, films: entry.films.count)
    }
  }
}
