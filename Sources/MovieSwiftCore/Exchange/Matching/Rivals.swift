/// Rows that their source holds to be different films must not become one.
enum Rivals {
  struct Claim {
    let source: String
    let clue: FilmClue
    let film: Film
    /// By an id, by the user's word, or by an earlier import.
    let isFirm: Bool
  }

  /// The claims that must give way. Among rivals, one keeps the film only if it alone has the right year or title.
  static func losers(among claims: [Claim]) -> Set<Int> {
    var losers: Set<Int> = []
    for rivals in Dictionary(grouping: claims.indices, by: { "\(claims[$0].source)|\(claims[$0].film.id)" }).values
    where rivals.count > 1 {
      let strength = { (index: Int) in
        let claim = claims[index]
        return claim.isFirm
          ? 8 : (claim.clue.year == claim.film.year ? 2 : 0) + (claim.clue.title == claim.film.title ? 1 : 0)
      }
      for index in rivals where !claims[index].isFirm {
        if rivals.contains(where: { claims[$0].clue.contradicts(claims[index].clue) && strength($0) >= strength(index) }
        ) {
          losers.insert(index)
        }
      }
    }
    return losers
  }
}
