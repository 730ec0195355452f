import MovieSwiftCore
import MoviesCollection
import Platform

/// Decides which films suit the user and a friend together, and why. It is pure.
struct JointPick {
  /// Why a film suits both, the best reason first.
  enum Ground: Comparable {
    case bothWant
    /// One wants it, and the other has not seen it and would probably like it.
    case wantedAndFits
    /// One wants it, and the other has seen it and loves it.
    case wantedAndLoved
    /// One wants it, the other has not seen it, and too little is known to guess what they would make of it.
    case wantedAndUnseen
    case newToBoth
  }

  struct SeenTitle {
    let id: MovieID?
    let title: String
    let year: Int?

    /// Whether it may be the same film under another id, because one of the two is not matched at TMDB.
    fileprivate func mayBeDouble(of film: FilmRow) -> Bool {
      guard id != film.id, id?.tmdbID == nil || film.id.tmdbID == nil else { return false }
      guard let year, let other = film.year else { return true }
      return abs(year - other) <= 1
    }
  }

  /// One of the two people, and what they make of one film.
  private struct Viewer {
    /// This is nil for the user.
    let name: String?
    let opinion: Opinion
    let fit: TasteFit?

    var wants: String { name.map { "\($0) wants" } ?? "you want" }
    var hasNot: String { name.map { "\($0) has not" } ?? "you have not" }
    var whose: String { name == nil ? "your" : "their" }
  }

  let friend: String
  /// A film has no fit where too little is known, of it or of the person's taste.
  var myFits: [MovieID: TasteFit] = [:]
  var theirFits: [MovieID: TasteFit] = [:]
  /// Every film that either has seen, including the friend's rows whose films are not known.
  var seen: [SeenTitle] = []

  func picks(among pairs: [TasteComparison.Pair], count: Int, today: CalendarDate, random: () -> Double) -> Picks {
    let seenByTitle = Dictionary(grouping: seen) { Folding.key($0.title) }
    var suitable: [(film: FilmRow, ground: Ground)] = []
    var notOutYet = 0
    for pair in pairs {
      guard let (ground, reason) = ground(for: pair) else { continue }
      // One of them may have seen and disliked this very film, where it could not be matched.
      let namesakes = seenByTitle[Folding.key(pair.film.title)] ?? []
      guard !namesakes.contains(where: { $0.mayBeDouble(of: pair.film) }) else { continue }
      guard Self.isOut(pair, on: today) else {
        notOutYet += 1
        continue
      }
      var film = pair.film
      film.reason = reason + (pair.isUnconfirmed ? " (their row fits this film only weakly)" : "")
      suitable.append((film, ground))
    }
    let ordered = suitable.sorted(on: { _ in random() }).sorted(on: \.ground)
    return Picks(films: ordered.prefix(count).map(\.film), among: suitable.count, notOutYet: notOutYet)
  }

  /// Returns nil if the film does not suit both.
  func ground(for pair: TasteComparison.Pair) -> (ground: Ground, reason: String)? {
    let me = Viewer(name: nil, opinion: pair.mine, fit: myFits[pair.film.id])
    let them = Viewer(name: friend, opinion: pair.theirs, fit: theirFits[pair.film.id])
    guard !me.opinion.isDisliked, !them.opinion.isDisliked else { return nil }
    switch (me.opinion.isWished, them.opinion.isWished) {
    case (true, true): return (.bothWant, "you both want to see it")
    case (true, false): return Self.ground(wantedBy: me, for: them)
    case (false, true): return Self.ground(wantedBy: them, for: me)
    case (false, false):
      guard [me, them].allSatisfy({ !$0.opinion.hasSeen && $0.fit?.isGood != false }) else { return nil }
      let fitsBoth = me.fit != nil && them.fit != nil
      return (.newToBoth, "neither of you has seen it" + (fitsBoth ? ", and it fits both your tastes" : ""))
    }
  }

  private static func ground(wantedBy one: Viewer, for other: Viewer) -> (ground: Ground, reason: String)? {
    let wish = "\(one.wants) to see it"
    if other.opinion.hasSeen {
      let verdict = other.opinion.rating.map { "gave it \($0.words)" } ?? "liked it"
      return other.opinion.isLoved ? (.wantedAndLoved, "\(wish), and \(other.name ?? "you") \(verdict)") : nil
    }
    guard let fit = other.fit else { return (.wantedAndUnseen, "\(wish), and \(other.hasNot) seen it") }
    guard fit.isGood else { return nil }
    let why = fit.reason.map { ": \($0)" } ?? ""
    return (.wantedAndFits, "\(wish); \(other.hasNot) seen it, and it fits \(other.whose) taste\(why)")
  }

  /// A film with no date, or with only this year for one, may be still to come unless someone has seen it or owns it.
  private static func isOut(_ pair: TasteComparison.Pair, on today: CalendarDate) -> Bool {
    let isAtHand = pair.mine.hasSeen || pair.theirs.hasSeen || pair.film.isOwned
    guard let date = pair.film.releaseDate else { return isAtHand }
    return date <= today && (isAtHand || date.span.upperBound <= today.packed)
  }
}
