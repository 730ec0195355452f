import MovieSwiftCore

/// Rows that their source holds to be different films must not become one.
enum Rivals {
  struct Claim {
    let source: String
    let clue: FilmClue
    let film: Film
    /// By an id, by the user's word, or by an earlier import.
    let isFirm: Bool
  }

  /// Only claims of one source on one film can be rivals.
  private struct Contest: Hashable {
    let source: String
    let film: MovieID
  }

  /// The indices of the claims that must give way. Among rivals, one keeps the film only if it is firm, or fits the
  /// film better than all the others.
  static func losers(among claims: [Claim]) -> Set<Int> {
    let contests = Dictionary(grouping: claims.indices) { index in
      Contest(source: claims[index].source, film: claims[index].film.id)
    }
    var losers: Set<Int> = []
    for entrants in contests.values where entrants.count > 1 {
      for index in entrants {
        let givesWay = entrants.contains { rival in claims[index].givesWay(to: claims[rival]) }
        if givesWay { losers.insert(index) }
      }
    }
    return losers
  }
}

extension Rivals.Claim {
  /// From the worst to the best.
  private enum Fit: Comparable { case neither, title, year, titleAndYear }

  private var fit: Fit {
    let hasTitle = clue.title == film.title
    guard clue.year == film.year else { return hasTitle ? .title : .neither }
    return hasTitle ? .titleAndYear : .year
  }

  /// In a tie both give way, since a wrong film is worse than none.
  fileprivate func givesWay(to rival: Rivals.Claim) -> Bool {
    guard !isFirm, rival.clue.contradicts(clue) else { return false }
    return rival.isFirm || rival.fit >= fit
  }
}
