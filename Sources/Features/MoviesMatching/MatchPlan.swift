import MovieSwiftCore
import MoviesMerge
import Platform

/// What linking and correcting some films will do.
struct MatchPlan: Plan {
  let change: GuardedPatch
  /// The ids that the linked films have afterwards.
  let films: [MovieID]

  init(_ links: [Relink], in baseline: PartialState) throws(Problem) {
    let relinking = try Relinking(links, in: baseline.state, ids: baseline.revision.lastIDs)
    change = GuardedPatch(from: baseline, to: relinking.state, summary: Self.summary(of: links, in: baseline.state))
    films = relinking.targets.uniqued()
  }

  /// Reads only the rows of the films that the links are about.
  init(_ links: [Relink], in library: Library) throws {
    let baseline = try library.read {
      var baseline = try library.partialState(leavingOut: Library.largeKinds)
      let named = links.map(\.from) + links.compactMap(\.to?.id)
      try library.load(films: named, rows: named.map(RowKey.typed), into: &baseline.state)
      try library.load(films: baseline.state.matchDecisions.values.compactMap(\.formerID), into: &baseline.state)
      baseline.state.copies = try library.copies(ofAny: named)
      try library.loadBelongings(of: named, into: &baseline.state)
      return baseline
    }
    try self.init(links, in: baseline)
  }

  private static func summary(of links: [Relink], in state: MoviesState) -> String {
    if links.allSatisfy(\.isConfirmation) { return "Confirmed \(links.compactMap(\.to).label)" }
    if links.count == 1, let film = state.records[links[0].from]?.film, let target = links[0].to {
      return "Matched \(film.label) to " + (film.label == target.label ? "" : target.label + ", ") + "\(target.id)"
    }
    let linked = links.compactMap(\.to)
    let keptLocal = links.filter { $0.to == nil }.compactMap { state.records[$0.from]?.film }
    if linked.isEmpty { return "Kept \(keptLocal.label) as your own" }
    return "Matched \(linked.label)" + (keptLocal.isEmpty ? "" : " and kept \(keptLocal.label) as your own")
  }
}
