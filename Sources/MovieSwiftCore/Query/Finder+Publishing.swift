import Platform

/// What others may know of a film that has a private viewing: what would be so without those viewings.
package struct PublicOpinion: Equatable, Sendable {
  package let isSeen: Bool
  package let isLiked: Bool
  package let rating: Rating?
  package let lastWatched: CalendarDate?
  /// Whether the film would be in the collection at all.
  package let isCollected: Bool
  /// The viewing that is a rewatch only because of a private one.
  private let firstWatch: Viewing.ID?

  /// `seen` is the film's entry on the seen list. Where nothing shows that a mark is older than a private viewing, it is
  /// taken to come from that viewing. `isKept` says whether the film is owned, or on a list other than seen and liked.
  init(of record: FilmRecord, seen: ListEntry?, isLiked: Bool, isKept: Bool = false) {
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
    isCollected = isSeen || isKept
    let startsPrivately = record.viewings.first.map { $0.isPrivate && !$0.isRewatch } == true
    firstWatch = startsPrivately ? shown.first?.id : nil
  }

  /// Whether others see the viewing as the first time that the user watched the film, whatever its own mark says.
  package func isFirstWatch(_ viewing: Viewing.ID) -> Bool { viewing == firstWatch }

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

extension DiaryEntry {
  /// The entry as others may see it, or nil if it is private. `opinion` is nil for a film with no private viewing.
  package func published(as opinion: PublicOpinion?) -> DiaryEntry? {
    guard !viewing.isPrivate else { return nil }
    guard let opinion else { return self }
    var shown = viewing
    shown.isRewatch = viewing.isRewatch && !opinion.isFirstWatch(viewing.id)
    return DiaryEntry(viewing: shown, film: film.published(as: opinion))
  }
}

/// What statistics for others may count, and how much of what the query chose they leave out.
package struct PublishedSelection: Sendable {
  package let selection: Selection
  package let privateViewings: Int
  /// The number of films with a private viewing that are left out whole, since fitting the query could give it away.
  package let withheldFilms: Int
}

extension Library {
  /// The public opinion of each film that has a private viewing.
  package func publicOpinions() throws -> [MovieID: PublicOpinion] {
    let films = try database.rows("SELECT DISTINCT film FROM viewing WHERE private") { $0.movie(0) }
    let keptSQL = """
      SELECT id FROM film f WHERE id IN (SELECT film FROM viewing WHERE private)
        AND (owned OR EXISTS (SELECT 1 FROM entry WHERE film = f.id AND list NOT IN ('seen', 'liked')))
      """
    let kept = Set(try database.rows(keptSQL) { $0.movie(0) })
    return try records(of: films).mapValues { record in
      PublicOpinion(
        of: record, seen: try entry(for: record.film.id, on: .builtIn(.seen)),
        isLiked: try entry(for: record.film.id, on: .builtIn(.liked)) != nil, isKept: kept.contains(record.film.id))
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
      let shown = present.filter { film in
        guard let opinion = opinions[film] else { return true }
        return opinion.isCollected && !compiler.readsDiary
      }
      return shown.map { ListEntry(movie: $0) }
    }
  }

  /// Selects what statistics that are made for others may count. A query about a friend's films is refused.
  package func publishedSelection(matching query: Query, year: Int?) throws -> PublishedSelection {
    let (fitting, fields, readsDiary) = try compiling { compiler in
      compiler.subject = .statistics
      let condition = try compiler.condition(for: query)
      return (condition, compiler.fields, compiler.readsDiary)
    }
    guard fields.isDisjoint(with: [.seenBy, .wantedBy]) else {
      throw Problem(
        .badInput, "The query asks about a friend's export, which is not yours to share on a page.",
        "Leave out seen-by and wanted-by, and any smart list that uses them; or leave out --html.")
    }
    let opinions = try library.publicOpinions()
    let hidden = opinions.filter { readsDiary || !$0.value.isSeen }.keys.map(\.number).json.text
    let isHidden: SQL = "f.id IN (SELECT value FROM json_each(\(hidden)))"
    var shown = try selection(where: "(\(fitting)) AND NOT \(isHidden)", year: year, keeping: "NOT v.private")
    shown.opinions = opinions
    // The query's own text would name the people that it asks about.
    shown.label = fields.isDisjoint(with: [.with, .lentTo]) ? query.text.nonBlank : "A part of the diary"

    let secret = try selection(where: "(\(fitting)) AND v.private", year: year)
    let withheld = try selection(where: "(\(fitting)) AND NOT v.private AND \(isHidden)", year: year)
    return PublishedSelection(
      selection: shown, privateViewings: secret.viewings.count, withheldFilms: withheld.films.count)
  }
}
