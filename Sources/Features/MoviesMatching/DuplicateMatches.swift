import MovieSwiftCore

/// Keeps two rows that their source holds to be different films from being matched to the same film.
package enum DuplicateMatches {
  package struct Match {
    let source: String
    let clue: FilmClue
    let film: Film
    /// Whether the match was made by an id, by the user, or by an earlier import, and so never gives way.
    package let isFirm: Bool

    package init(source: String, clue: FilmClue, film: Film, isFirm: Bool) {
      self.source = source
      self.clue = clue
      self.film = film
      self.isFirm = isFirm
    }

    /// Makes the firm match of a row that an earlier import settled.
    package init(settled decision: MatchDecision) {
      self.init(source: decision.source, clue: decision.clue, film: Film(id: decision.film, title: ""), isFirm: true)
    }
  }

  /// Only matches from the same source to the same film can be duplicates.
  private struct GroupKey: Hashable {
    let source: String
    let film: MovieID
  }

  /// Returns the indices of the matches that must give way. Among duplicates, a match keeps the film only if it is
  /// firm, or fits the film better than all the others.
  package static func losers(among matches: [Match]) -> Set<Int> {
    let groups = Dictionary(grouping: matches.indices) { index in
      GroupKey(source: matches[index].source, film: matches[index].film.id)
    }
    var losers: Set<Int> = []
    for group in groups.values where group.count > 1 {
      for index in group {
        let givesWay = group.contains { other in matches[index].givesWay(to: matches[other]) }
        if givesWay { losers.insert(index) }
      }
    }
    return losers
  }
}

extension DuplicateMatches.Match {
  /// How well a row fits its film, from the worst to the best.
  private enum Fit: Comparable { case neither, title, year, titleAndYear }

  private var fit: Fit {
    let hasTitle = clue.title == film.title
    guard clue.year == film.year else { return hasTitle ? .title : .neither }
    return hasTitle ? .titleAndYear : .year
  }

  /// In a tie both give way, since a wrong film is worse than none.
  fileprivate func givesWay(to other: DuplicateMatches.Match) -> Bool {
    guard !isFirm, other.clue.contradicts(clue) else { return false }
    return other.isFirm || other.fit >= fit
  }
}
