import MovieSwiftCore

extension ImportBatch.Source {
  /// Whether it has the file that would hold this fact.
  func covers(_ fact: Fact) -> Bool {
    fact.isImplied != true && fact.isIncidental != true && channels.contains(fact.channel)
  }

  /// For a fact that it lacks. It can't speak of what happened after its last day.
  func shows(theRemovalOf fact: Fact) -> Bool {
    guard covers(fact) else { return false }
    if let date = fact.date, let lastDay, date > lastDay { return false }
    switch removes {
    case .nothing: return false
    case .anything: return true
    case .bareEntries:
      guard case .list(let list) = fact.slot else { return false }
      return list != .builtIn(.seen) && fact.text == nil
    }
  }
}
