import Platform

/// What others may know of a film that has a private viewing: what would be so without those viewings.
package struct PublicOpinion: Equatable, Sendable {
  package let isSeen: Bool
  package let isLiked: Bool
  package let rating: Rating?
  package let lastWatched: CalendarDate?

  /// `seen` is the film's entry on the seen list. Where nothing shows that a mark is older than a private viewing, it is
  /// taken to come from that viewing.
  init(of record: FilmRecord, seen: ListEntry?, isLiked: Bool) {
    let hidden = record.viewings.filter(\.isPrivate)
    let shown = record.viewings.filter { !$0.isPrivate }
    rating = Self.rating(of: record, without: hidden, leaving: shown)
    lastWatched = shown.last?.date
    let wasSeenBefore = hidden.allSatisfy { viewing in
      guard let marked = seen?.added, let date = viewing.date else { return false }
      return marked < date && !record[effectsOf: viewing.id].markedSeen
    }
    isSeen = !shown.isEmpty || rating != nil || wasSeenBefore
    let gaveLike = { (viewing: Viewing) in record[effectsOf: viewing.id].liked }
    self.isLiked = isLiked && isSeen && (shown.contains(where: gaveLike) || !hidden.contains(where: gaveLike))
  }

  private static func rating(of record: FilmRecord, without hidden: [Viewing], leaving shown: [Viewing]) -> Rating? {
    var rating = record.rating
    var chain = record.replacedRatings ?? []
    var untraced = hidden
    while let last = chain.popLast(), hidden.contains(where: { $0.id == last.viewing }) {
      rating = last.rating
      untraced.removeAll { $0.id == last.viewing }
    }
    // An import does not record which viewing gave the film its rating, so any private one with that rating may have.
    let mayBePrivate = untraced.contains { $0.rating == rating }
    return rating == nil || mayBePrivate ? shown.last { $0.rating != nil }?.rating : rating
  }
}

extension FilmRow {
  /// The row as others may see it. `opinion` is nil for a film with no private viewing.
  package func published(as opinion: PublicOpinion?) -> FilmRow {
    guard let opinion else { return self }
    var row = self
    row.isSeen = opinion.isSeen
    row.isLiked = opinion.isLiked
    row.rating = opinion.rating
    row.lastWatched = opinion.lastWatched
    return row
  }
}

extension Library {
  /// The public opinion of each film that has a private viewing.
  package func publicOpinions() throws -> [MovieID: PublicOpinion] {
    let films = try database.rows("SELECT DISTINCT film FROM viewing WHERE private") { $0.movie(0) }
    return try records(of: films).mapValues { record in
      PublicOpinion(
        of: record, seen: try entry(for: record.film.id, on: .builtIn(.seen)),
        isLiked: try entry(for: record.film.id, on: .builtIn(.liked)) != nil)
    }
  }
}

extension Finder {
  /// Returns each list's entries as a site or a service may have them.
  ///
  /// A smart list that asks what a friend saw or wants has none. One that asks about the diary leaves out the films in
  /// `opinions`, since being on it could give a private viewing away. Pass no opinions where nothing is hidden.
  package func publishedEntries(on lists: [ListInfo], hiding opinions: [MovieID: PublicOpinion]) throws -> [[ListEntry]]
  {
    try zip(lists, presentFilms(on: lists)).map { list, present in
      guard let present else {
        return try library.entries(on: list.id).filter { entry in
          guard let opinion = opinions[entry.movie] else { return true }
          return list.id == .builtIn(.seen) ? opinion.isSeen : list.id != .builtIn(.liked) || opinion.isLiked
        }
      }
      var compiler = QueryCompiler(library: library, settings: settings)
      _ = try compiler.membershipOrNothing(of: list)
      guard compiler.fields.isDisjoint(with: [.seenBy, .wantedBy]) else {
        onWarning("\(list.label) is made from a friend's export, which is not yours to share, so it is left empty.")
        return []
      }
      return present.filter { !compiler.readsDiary || opinions[$0] == nil }.map { ListEntry(movie: $0) }
    }
  }
}
