internal import CGLib
import MovieSwiftCore
import Platform

/// What any server says of one film, for one user.
struct ServerFilm: Equatable, Sendable {
  /// A count of finished plays, with one time. A play that is stopped moves that time too.
  struct Counter: Equatable, Sendable {
    var count: Int
    var last: Play?
    /// Whether the last play is known to have been stopped part of the way through.
    var wasLastStopped: Bool = false
  }

  /// Servers count a film as played once this share of it is over.
  static let finishedShare: Double = 0.9

  var clue: FilmClue
  var isSeen: Bool = false
  /// The plays that the server says were finished.
  var plays: [Play] = []
  var counter: Counter?
  var rating: Rating?
  var isFavourite: Bool = false
  /// Whether the server has the film now. Its history may name films that it no longer has.
  var isOnServer: Bool = true

  /// Takes in another listing of the same film, as a second version or a second library gives.
  mutating func absorb(_ other: ServerFilm) {
    clue.tmdbID = clue.tmdbID ?? other.clue.tmdbID
    clue.imdbID = clue.imdbID ?? other.clue.imdbID
    isSeen = isSeen || other.isSeen
    plays += other.plays
    rating = rating ?? other.rating
    isFavourite = isFavourite || other.isFavourite
    isOnServer = isOnServer || other.isOnServer
    guard let theirs = other.counter, theirs.count > 0 else { return }
    let ourCount = counter?.count ?? 0
    if ourCount == 0 || theirs.last?.time ?? 0 > counter?.last?.time ?? 0 { counter = theirs }
    counter?.count = ourCount + theirs.count
  }
}

/// One play's time, and the days that it may be counted for.
struct Play: Equatable, Sendable {
  /// The end of the year 2999. Servers give times before 1970 or far ahead for "never".
  private static let latestTime: Int = 32_503_679_999
  private static let smallHours: Int = ViewingClaim.smallHours * 3_600

  /// The seconds since 1970. For a server that gives no zone, they are counted as if its clock showed UTC.
  let time: Int
  let day: CalendarDate
  let possibleDays: ClosedRange<CalendarDate>

  /// Makes the play of an instant, on the user's own calendar. `remaining` is how many seconds it may have gone on.
  init?(at time: Int?, remaining: Int = 0) {
    guard let time, (1...Self.latestTime).contains(time) else { return nil }
    let dayOf = { (time: Int) in CalendarDate(Date(timeIntervalSince1970: Double(time))) }
    self.time = time
    day = dayOf(time)
    possibleDays = min(day, dayOf(time - Self.smallHours))...max(day, dayOf(time + remaining.clamped(to: 0...43_200)))
  }

  /// Makes the play of a time on the server's wall clock, whose day is taken as it is. Midnight stands for a whole day.
  init?(onWallClock text: String) {
    guard let time = Self.time(in: text), (86_400...Self.latestTime).contains(time) else { return nil }
    self.time = time
    day = CalendarDate(dayNumber: time / 86_400)
    possibleDays = ((1..<Self.smallHours).contains(time % 86_400) ? day.adding(days: -1) : day)...day
  }

  /// Reads a time in ISO 8601's form, which is in UTC unless it says otherwise.
  static func time(in text: String) -> Int? {
    let zone = g_time_zone_new_utc()
    defer { g_time_zone_unref(zone) }
    guard let time = g_date_time_new_from_iso8601(text.utf8.count == 10 ? text + "T00:00:00" : text, zone) else {
      return nil
    }
    defer { g_date_time_unref(time) }
    return Int(g_date_time_to_unix(time))
  }
}

extension FilmClue {
  /// Makes a clue from a server's values, without those that can't be right. Fails if nothing names a film.
  init?(title: String?, year: Int?, tmdb: String?, imdb: String?) {
    let tmdbID = tmdb?.trimmed.digits.flatMap { MovieID.numbers.contains($0) ? $0 : nil }
    let imdbID = imdb.flatMap { FilmName.imdbID($0.trimmed) }
    guard let name = title?.trimmed.nonEmpty ?? tmdbID.map({ MovieID.tmdb($0).description }) ?? imdbID else {
      return nil
    }
    // A film that the server has not identified is named after its file, as in "Alien (1979) [1080p]".
    let untagged = name.last == "]" ? name.firstRange(of: ") [").map { String(name[...$0.lowerBound]) } : nil
    let (bare, yearInName) = FilmName.splitYear(from: untagged ?? name)
    let year = year.flatMap { Film.years.contains($0) ? $0 : nil }
    let chosen = yearInName != nil && year.agrees(with: yearInName) ? bare : name
    self.init(title: String(chosen.unicodeScalars.prefix(FilmName.longestTitle)), year: year ?? yearInName)
    self.tmdbID = tmdbID
    self.imdbID = imdbID
  }
}
