import MovieSwiftCore
import Platform

/// A row of any of Trakt's files, or of Simkl's backup, which has nearly the same shape.
struct TraktRow: Decodable {
  struct IDs: Decodable {
    private enum CodingKeys: CodingKey { case trakt, imdb, tmdb }

    let trakt: Int?, tmdb: Int?, imdb: String?

    /// Simkl writes its numbers as text.
    init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      let number = { (key: CodingKeys) in
        (try? fields.decode(Int.self, forKey: key)) ?? (try? fields.decode(String.self, forKey: key))?.digits
      }
      trakt = number(.trakt)
      tmdb = number(.tmdb)
      imdb = try? fields.decode(String.self, forKey: .imdb)
    }
  }

  struct Title: Decodable {
    @Lenient var title: String?
    @Lenient var year: Int?
    @Lenient var ids: IDs?
  }

  struct Metadata: Decodable { let mediaType: String? }

  struct Comment: Decodable { let comment: String }

  struct Note: Decodable { let notes: String }

  @Lenient var id: Int?
  @Lenient var type: String?
  @Lenient var movie: Title?
  @Lenient var show: Title?
  @Lenient var episode: Title?
  @Lenient var person: Title?
  @Lenient var watchedAt: String?
  @Lenient var lastWatchedAt: String?
  @Lenient var plays: Int?
  @Lenient var progress: Double?
  @Lenient var pausedAt: String?
  @Lenient var hiddenAt: String?
  @Lenient var likedAt: String?
  @Lenient var ratedAt: String?
  @Lenient var rating: Double?
  @Lenient var userRating: Double?
  @Lenient var listedAt: String?
  @Lenient var addedToWatchlistAt: String?
  @Lenient var collectedAt: String?
  @Lenient var metadata: Metadata?
  @Lenient var rank: Int?
  @Lenient var notes: String?
  @Lenient var comment: Comment?
  @Lenient var note: Note?
  @Lenient var status: String?
  // These fields describe a list, in the file that names the lists.
  @Lenient var name: String?
  @Lenient var description: String?
  @Lenient var ids: IDs?

  var isAboutTitle: Bool { movie != nil || show != nil || episode != nil || person != nil }
}

extension TraktRow {
  /// Returns the row's film, and throws for anything else. Episodes and shows have TMDB ids too, which are not films'.
  func clue() throws(RowFault) -> FilmClue {
    let isOtherType = type.map { Folding.key($0) != "movie" } ?? false
    guard let movie, !isOtherType else {
      if show != nil || episode != nil { throw .television }
      let isAboutOther = person != nil || isOtherType
      throw isAboutOther ? RowFault(leftOutAs: "it is no film") : RowFault("it names no film")
    }
    let (tmdbID, imdbID) = (
      movie.ids?.tmdb.flatMap { MovieID.numbers.contains($0) ? $0 : nil }, movie.ids?.imdb.flatMap(FilmName.imdbID)
    )
    guard let title = movie.title?.trimmed.nonEmpty ?? tmdbID.map({ MovieID.tmdb($0).description }) ?? imdbID else {
      throw RowFault("it names no film")
    }
    var clue = FilmClue(
      title: String(title.prefix(FilmName.longestTitle)),
      year: movie.year.flatMap { Film.years.contains($0) ? $0 : nil })
    clue.tmdbID = tmdbID
    clue.imdbID = imdbID
    return clue
  }

  /// Throws for a row that names a film but says nothing of having seen, rated or listed it, whatever file it is in.
  func requireOpinion() throws(RowFault) {
    guard watchedAt == nil, plays == nil else { return }
    if pausedAt != nil || progress != nil { throw RowFault(leftOutAs: SkippedRow.falseStart) }
    if hiddenAt != nil { throw RowFault(leftOutAs: "it was only hidden") }
    if likedAt != nil, comment != nil { throw RowFault(leftOutAs: "it is someone else's comment") }
  }

  /// Returns the row's claims, and notes unreadable cells in `faults`. `list` is a list that the row goes on, if any.
  func claims(on list: ListID?, latestDay: CalendarDate?, faults: inout [String]) -> [Claim] {
    func day(_ text: String?) -> CalendarDate? {
      guard let day = text.flatMap(LooseDate.init)?.date(in: nil), !day.isPlaceholder else { return nil }
      return day > latestDay ?? day ? nil : day
    }
    let key = id.map { "play \($0)" } ?? ""
    var claims: [Claim] = []
    if let watchedAt {
      if day(watchedAt) == nil, LooseDate(watchedAt) != .unknown {
        faults.append("“\(watchedAt.prefix(30))” is no day that has been, so the row has none")
      }
      var play = ViewingClaim(key: key, date: day(watchedAt))
      play.noteTime(in: watchedAt)
      claims.append(.watched(play))
    }
    if plays != nil || status == "completed" {
      claims.append(.seen())
      // A row of totals has only the last date, which stands in for a viewing if there is no history.
      if let lastWatchedAt, let date = day(lastWatchedAt) {
        var play = ViewingClaim(key: key, date: date, isRewatch: plays ?? 1 > 1)
        play.noteTime(in: lastWatchedAt)
        claims.append(.watched(play, .implied))
      }
    }
    if let mark = rating ?? userRating, mark != 0 {
      if (0...10).contains(mark) {
        claims.append(.rated(Rating(nearest: mark, outOf: 10), on: day(ratedAt)))
      } else {
        faults.append("\(mark.json.text) is no rating of up to 10, so the row has none")
        claims.append(.seen(.implied))
      }
    }
    claims += [comment?.comment, note?.notes].compactMap { $0?.nonBlank }.map(Claim.noted)
    if ["plantowatch", "watching", "hold"].contains(status) {
      claims.append(.listed(on: .builtIn(.wishlist), added: day(addedToWatchlistAt)))
    }
    if let list, list != .builtIn(.seen) || claims.isEmpty {
      claims.append(.listed(on: list, added: day(listedAt ?? collectedAt), note: notes?.nonBlank))
    }
    return claims
  }

  /// The row as a copy, if it belongs to Trakt's collection.
  var copy: CopyClaim? {
    guard let collectedAt else { return nil }
    var details = Copy.Details()
    details.format = metadata?.mediaType.flatMap(Copy.format(named:))
    return CopyClaim(added: LooseDate(collectedAt)?.date(in: nil), details: details)
  }
}
