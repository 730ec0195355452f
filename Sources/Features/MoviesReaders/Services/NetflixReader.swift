import MovieSwiftCore
import Platform

/// Reads Netflix's short history of titles and days, and its full export, whose history has a row for each sitting.
struct NetflixReader: Reader {
  static let service: String = "netflix"

  private struct Sitting {
    let record: CSVReader.Record
    let day: CalendarDate
    let start: String
    let minutes: Double
  }

  /// Sittings that are more days apart than this are two separate attempts to watch a film.
  private static let longestPause: Int = 7
  /// No film is seen in fewer minutes, so such an attempt is left out without asking TMDB.
  private static let leastMinutes: Double = 2

  let sheet: Sheet
  let file: String
  /// The part of the full export that the file is. It is nil for the short history.
  private let part: NetflixExport.Part?
  private let set: InputSet?

  private var isFull: Bool { part != nil }
  var holdsFilms: Bool { part != .other }

  /// Fails for any other table. A hand-made one may have the short history's header, but not its episodes or quoting.
  init?(_ input: Input) throws {
    let file = input.file
    guard input.options.columns.isEmpty, let sheet = try input.sheet() else { return nil }
    self.sheet = sheet
    self.file = file.name
    part = NetflixExport.Part(sheet.header)
    set = input.set
    // A spreadsheet may have moved the short history's two columns, or added one that means nothing here.
    let names = sheet.header.keys.filter { !$0.isEmpty }
    let isShort = names.contains("title") && names.contains("date") && sheet.header.columns.count == 2
    guard isFull || isShort, !file.isMadeOfLines else { return nil }
    let isNamed = file.stem.contains(names.count == 2 ? "netflix" : "netflixviewing")
    guard !isFull, !isNamed, !Self.isQuotedAsNetflixDoes(file) else { return }
    guard names.count == 2 else { return nil }
    let titles = sheet.records.map(title)
    let kinds = NetflixTitles(titles)
    let episodes = titles.count { kinds.kind(of: $0) == .episode }
    guard episodes > 0, episodes * 10 >= titles.count else { return nil }
  }

  private static func isQuotedAsNetflixDoes(_ file: InputFile) -> Bool {
    let lines = String(decoding: file.bytes.prefix(4_096), as: UTF8.self).split(whereSeparator: \.isNewline)
    guard lines.first == "Title,Date", let row = lines[safe: 1] else { return false }
    return row.hasPrefix("\"") && row.hasSuffix("\"") && row.contains("\",\"")
  }

  func read(into reading: inout Reading) throws {
    guard holdsFilms else { return }
    reading[source: Self.service].kind = .history
    reading[source: Self.service].longestPause = Self.longestPause
    let list: BuiltInList = part == .myList ? .wishlist : .seen
    if reading.options.list.flatMap(BuiltInList.init(named:)) == list { reading.usedFlags.insert(.list) }
    let findFault = sheet.faultFinder(isHandMade: false)
    var records: [CSVReader.Record] = []
    for record in sheet.records {
      if let fault = findFault(record) {
        reading.skip(line: record.line, of: file, from: Self.service, fault)
      } else {
        records.append(record)
      }
    }
    guard let part else { return try readHistory(records, into: &reading) }
    let export = try set?.finding(NetflixExport.init(among:)) ?? NetflixExport([sheet])
    records = try keepOneProfile(records, of: export, in: &reading)
    switch part {
    case .sittings: try readHistory(records, into: &reading)
    case .myList: try readMyList(records, of: export, into: &reading)
    case .ratings: try readRatings(records, of: export, into: &reading)
    case .other: break
    }
  }

  private func readHistory(_ records: [CSVReader.Record], into reading: inout Reading) throws(Problem) {
    let kinds = NetflixTitles(records.map(title))
    var films: [CSVReader.Record] = []
    for record in records {
      let title = title(of: record)
      if isFull, !sheet.cell("supplementalvideotype", of: record).isEmpty || NetflixTitles.isPromotion(title) {
        reading.skip(line: record.line, of: file, from: Self.service, RowFault(leftOutAs: "a promotion"))
      } else if title.isEmpty || title.unicodeScalars.count > FilmName.longestTitle {
        reading.skip(line: record.line, of: file, from: Self.service, RowFault("it names no film"))
      } else if kinds.kind(of: title) == .episode {
        reading.skip(line: record.line, of: file, from: Self.service, .television)
      } else {
        films.append(record)
      }
    }
    let first = reading.rows.count
    if isFull { try readSittings(films, into: &reading) } else { try readDays(films, among: records, into: &reading) }
    for index in first..<reading.rows.count {
      reading.rows[index].mayBeEpisode = kinds.kind(of: reading.rows[index].clue.title) == .either
    }
  }

  func title(of record: CSVReader.Record) -> String {
    NetflixTitles.tidied(sheet.header.cell(.title, in: record.fields) ?? "")
  }

  func row(for record: CSVReader.Record, claims: [Claim]) -> SourceRow {
    let (title, year) = FilmName.splitYear(from: title(of: record))
    return SourceRow(
      at: SourceRow.Place(file: file, line: record.line), service: Self.service,
      clue: FilmClue(title: title, year: year), claims: claims)
  }

  private func keepOneProfile(_ records: [CSVReader.Record], of export: NetflixExport, in reading: inout Reading)
    throws(Problem) -> [CSVReader.Record]
  {
    reading.usedFlags.insert(.profile)
    guard !records.isEmpty else { return [] }
    let profile = try export.profile(named: reading.options.profile, in: set == nil ? file : reading.name)
    reading[source: Self.service].account = profile
    for record in records where sheet.cell("profilename", of: record) != profile {
      reading.skip(line: record.line, of: file, from: Self.service, RowFault(leftOutAs: "another profile's"))
    }
    return records.filter { sheet.cell("profilename", of: $0) == profile }
  }

  /// Reads the short history. `all` includes the episodes, whose dates also show the order of day and month.
  private func readDays(_ films: [CSVReader.Record], among all: [CSVReader.Record], into reading: inout Reading)
    throws(Problem)
  {
    var cells = try CellReader(
      all, header: sheet.header, file: file, scale: 5, order: reading.options.dateOrder, options: reading.options,
      watched: .date)
    reading.usedFlags.formUnion(cells.usedFlags)
    for record in films.reversed() {
      cells.record = record
      let dates = cells.viewingDates()
      if let fault = dates.fault { reading.warn(of: fault, line: record.line, of: file) }
      reading.rows.append(
        row(for: record, claims: [.watched(ViewingClaim(date: dates.days.first, tags: [Self.service]))]))
    }
  }

  /// Reads the full history. Sittings close in time are one viewing. The film's length later tells if it was finished.
  private func readSittings(_ films: [CSVReader.Record], into reading: inout Reading) throws(Problem) {
    let starts = try NetflixTimes(in: "starttime", of: sheet, named: file, for: &reading)
    var sittings: [String: [Sitting]] = [:]
    for record in films {
      guard let sitting = sitting(in: record, startingAt: starts[record]) else {
        reading.skip(
          line: record.line, of: file, from: Self.service, RowFault("its start or its duration can't be read"))
        continue
      }
      sittings[title(of: record), default: []].append(sitting)
    }
    let attempts = sittings.values.flatMap(Self.attempts).sorted {
      ($0[0].start, $0[0].record.line) < ($1[0].start, $1[0].record.line)
    }
    for attempt in attempts {
      let minutes = attempt.map(\.minutes).reduce(0, +)
      guard minutes > Self.leastMinutes else {
        for sitting in attempt {
          reading.skip(
            line: sitting.record.line, of: file, from: Self.service, RowFault(leftOutAs: SkippedRow.falseStart))
        }
        continue
      }
      // The viewing is dated by its first real sitting, which stays the same when a later export has more.
      let dated = attempt.first { $0.minutes >= min(10, minutes / Double(attempt.count)) } ?? attempt[0]
      var viewing = ViewingClaim(date: dated.day, tags: [Self.service])
      if let last = attempt.last, last.day > dated.day { viewing.possibleDays = dated.day...last.day }
      for sitting in attempt {
        // Of the sittings of one viewing, only one is given its claim.
        var row = row(for: sitting.record, claims: sitting.record.line == dated.record.line ? [.watched(viewing)] : [])
        row.minutesWatched = minutes
        reading.rows.append(row)
      }
    }
  }

  private func sitting(in record: CSVReader.Record, startingAt start: NetflixTimes.Time?) -> Sitting? {
    let time = sheet.cell("duration", of: record).split(separator: ":").compactMap(\.digits)
    guard time.count == 3, let start else { return nil }
    let minutes = Double(time[0]) * 60 + Double(time[1]) + Double(time[2]) / 60
    return Sitting(record: record, day: start.day, start: start.instant, minutes: minutes)
  }

  private static func attempts(among sittings: [Sitting]) -> [[Sitting]] {
    var attempts: [[Sitting]] = []
    for sitting in sittings.sorted(by: { ($0.day, $0.start) < ($1.day, $1.start) }) {
      if let last = attempts.last?.last, sitting.day.dayNumber - last.day.dayNumber <= longestPause {
        attempts[attempts.count - 1].append(sitting)
      } else {
        attempts.append([sitting])
      }
    }
    return attempts
  }
}
