import MovieSwiftCore
import Platform

/// What this machine has seen of a film's count since the library's record of it: a fall, or a time that moved alone.
/// Neither is a change to the collection, so neither may be a step for undo.
struct CountDrift: Codable, Equatable, Sendable {
  /// The library's record that it follows. It holds only while that record does, so it survives an undo and gives way
  /// to another machine's newer record.
  let recorded: PlayCount
  let seen: PlayCount
}

/// Decides which of a film's plays are viewings that its source has not given before. It is pure.
struct NewPlays {
  /// A server may report one play as it nears the end, and again at the credits.
  private static let secondsOfOnePlay: Int = 3_600
  private static let keyPrefix: String = "at "

  private(set) var viewings: [ViewingClaim] = []
  /// The count for the library to record, if it has risen.
  private(set) var count: PlayCount?
  private(set) var drift: CountDrift?
  private var knownDays: Set<CalendarDate>
  private var knownTimes: [Int]

  init(of film: ServerFilm, after earlier: Provenance, drift: CountDrift?, isFirstReading: Bool) {
    knownDays = Set(earlier.traces.compactMap(\.lastSeen.viewing?.date))
    knownTimes = Self.times(in: earlier)
    self.drift = drift
    for play in film.plays.sorted(on: \.time) { add(play, isRewatch: false) }
    follow(film, from: earlier.playCount, isFirstReading: isFirstReading)
    viewings.sort { ($0.date?.packed ?? 0) < ($1.date?.packed ?? 0) }
  }

  /// The times of the plays that a row has given.
  static func times(in provenance: Provenance) -> [Int] { provenance.traces.map(\.lastSeen).compactMap(time) }

  /// The time of the play that a claim was made from, or nil for any other claim.
  static func time(of claim: Claim) -> Int? { claim.viewing?.key.removingPrefix(keyPrefix)?.digits }

  private mutating func follow(_ film: ServerFilm, from recorded: PlayCount?, isFirstReading: Bool) {
    guard let counter = film.counter else { return }
    let last = drift.flatMap { $0.recorded == recorded ? $0.seen : nil } ?? recorded ?? PlayCount(0, time: nil)
    let now = PlayCount(counter.count, time: [counter.last?.time, last.time].compactMap { $0 }.max())
    // A count that comes back with no later time is an old one, which a rebuilt server has been given again.
    let isRestored = now.count <= recorded?.count ?? 0 && now.time == last.time
    guard now.count > last.count, !isRestored else {
      if let recorded, now != last { drift = CountDrift(recorded: recorded, seen: now) }
      return
    }
    count = now
    // The plays that the server has dated may account for the whole rise.
    let datedSince = Set(film.plays.map(\.time)).count { $0 >= (last.time ?? 0) + Self.secondsOfOnePlay }
    guard now.count - last.count > max(datedSince, viewings.count), let play = counter.last else { return }
    // The time of a stopped play is near enough for a viewing since the last reading, but not for one of any age.
    if counter.wasLastStopped, isFirstReading || !viewings.isEmpty { return }
    add(play, isRewatch: last.count > 0 || now.count > 1 && isFirstReading)
  }

  /// A film gets at most one viewing a day from one server.
  private mutating func add(_ play: Play, isRewatch: Bool) {
    let isRepeat = knownDays.contains(play.day) || knownTimes.contains { abs($0 - play.time) < Self.secondsOfOnePlay }
    guard !isRepeat else { return }
    knownDays.insert(play.day)
    knownTimes.append(play.time)
    var viewing = ViewingClaim(key: Self.keyPrefix + String(play.time), date: play.day, isRewatch: isRewatch)
    if play.possibleDays != play.day...play.day { viewing.possibleDays = play.possibleDays }
    viewings.append(viewing)
  }
}
