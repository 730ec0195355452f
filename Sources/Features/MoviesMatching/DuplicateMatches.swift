import MovieSwiftCore

/// Rows that their source holds to be different films must not become one.
package enum DuplicateMatches {
  package struct Match {
    let source: String
    let clue: FilmClue
    let film: Film
    /// By an id, by the user's word, or by an earlier import.
    package let isFirm: Bool

    package init(source: String, clue: FilmClue, film: Film, isFirm: Bool) {
      self.source = source
      self.clue = clue
      self.film = film
      self.isFirm = isFirm
    }

    /// The match of a row that an earlier import matched.
    package init(settled decision: MatchDecision) {
      self.init(source: decision.source, clue: decision.clue, film: Film(id: decision.film, title: ""), isFirm: true)
    }
  }

  /// Only matches of one source on one film can be rivals.
  private struct Contest: Hashable {
    let source: String
    let film: MovieID
  }

  /// The indices of the matches that must give way. Among rivals, one keeps the film only if it is firm, or fits the
  /// film better than all the others.
  package static func losers(among matches: [Match]) -> Set<Int> {
    let contests = Dictionary(grouping: matches.indices) { index in
      Contest(source: matches[index].source, film: matches[index].film.id)
    }
    var losers: Set<Int> = []
    for entrants in contests.values where entrants.count > 1 {
      for index in entrants {
        let givesWay = entrants.contains { rival in matches[index].givesWay(to: matches[rival]) }
        if givesWay { losers.insert(index) }
      }
    }
    return losers
  }
}

extension DuplicateMatches.Match {
  /// From the worst to the best.
  private enum Fit: Comparable { case neither, title, year, titleAndYear }

  private var fit: Fit {
    let hasTitle = clue.title == film.title
    guard clue.year == film.year else { return hasTitle ? .title : .neither }
    return hasTitle ? .titleAndYear : .year
  }

  /// In a tie both give way, since a wrong film is worse than none.
  fileprivate func givesWay(to rival: DuplicateMatches.Match) -> Bool {
    guard !isFirm, rival.clue.contradicts(clue) else { return false }
    return rival.isFirm || rival.fit >= fit
  }
}
