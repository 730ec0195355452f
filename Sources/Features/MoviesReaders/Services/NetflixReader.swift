import MovieSwiftCore
import Platform

/// Reads Netflix's two histories: the short one of titles and days, and the full one with a row for each sitting.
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

  private let sheet: Sheet
  private let file: String
  private let isFull: Bool

  /// Fails for any other table. A hand-made one may have the short history's header, but not its episodes or quoting.
  init?(_ input: Input) throws {
    let file = input.file
    guard input.options.columns.isEmpty, let sheet = try input.sheet() else { return nil }
    self.sheet = sheet
    self.file = file.name
    isFull = ["profilename", "starttime", "duration", "title"].allSatisfy(sheet.header.keys.contains)
    guard isFull || sheet.header.keys == ["title", "date"], !file.isMadeOfLines else { return nil }
    guard !isFull, !file.stem.contains("netflix"), !Self.isQuotedAsNetflixDoes(file) else { return }
    let titles = sheet.records.map { NetflixTitles.tidied($0.fields[0]) }
    let kinds = NetflixTitles(titles)
    let episodes = titles.count { kinds.kind(of: $0) == .episode }
    guard episodes > 0, episodes * 10 >= titles.count else { return nil }
  }

  private static func isQuotedAsNetflixDoes(_ file: InputFile) -> Bool {
    let lines = String(decoding: file.bytes.prefix(4_096), as: UTF8.self).split(whereSeparator: \.isNewline)
    guard lines.first == "Title,Date", let row = lines[safe: 1] else { return false }
    return row.hasPrefix("\"") && row.hasSuffix("\"") && row.contains("\",\"")
  }

  func read(into reading: inout Reading) throws(Problem) {
    reading[source: Self.service].kind = .history
    reading[source: Self.service].longestPause = Self.longestPause
    if reading.options.list.flatMap(BuiltInList.init(named:)) == .seen { reading.usedFlags.insert(.list) }
    let findFault = sheet.faultFinder()
    var records: [CSVReader.Record] = []
    for record in sheet.records {
      if let fault = findFault(record) {
        reading.skip(line: record.line, of: file, from: Self.service, fault)
      } else {
        records.append(record)
      }
    }
    if isFull { records = try keepOneProfile(records, in: &reading) }

    let kinds = NetflixTitles(records.map(title))
    var films: [CSVReader.Record] = []
    for record in records {
      let title = title(of: record)
      if isFull, !cell("supplementalvideotype", of: record).isEmpty || NetflixTitles.isPromotion(title) {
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
    if isFull { readSittings(films, into: &reading) } else { try readDays(films, among: records, into: &reading) }
    for index in first..<reading.rows.count {
      reading.rows[index].mayBeEpisode = kinds.kind(of: reading.rows[index].clue.title) == .either
    }
  }

  private func cell(_ key: String, of record: CSVReader.Record) -> String {
    sheet.header.keys.firstIndex(of: key).flatMap { record.fields[safe: $0]?.trimmed } ?? ""
  }

  private func title(of record: CSVReader.Record) -> String { NetflixTitles.tidied(cell("title", of: record)) }

  /// Makes the row for a record. Of the sittings of one viewing, only one is given the `viewing` claim.
  private func row(for record: CSVReader.Record, viewing: ViewingClaim?) -> SourceRow {
    let (title, year) = FilmName.splitYear(from: title(of: record))
    return SourceRow(
      at: SourceRow.Place(file: file, line: record.line), service: Self.service,
      clue: FilmClue(title: title, year: year), claims: viewing.map { [.watched($0)] } ?? [])
  }

  private func keepOneProfile(_ records: [CSVReader.Record], in reading: inout Reading) throws(Problem)
    -> [CSVReader.Record]
  {
    let profiles = records.map { cell("profilename", of: $0) }.uniqued()
    reading.usedFlags.insert(.profile)
    guard !profiles.isEmpty else { return [] }
    let asked = reading.options.profile
    let named = profiles.first { $0 == asked } ?? profiles.first { Folding.caseless($0) == asked.map(Folding.caseless) }
    guard let profile = named ?? (asked == nil && profiles.count == 1 ? profiles[0] : nil) else {
      let lack = asked.map { "no profile “\($0)”. It has" } ?? "\(profiles.count) profiles:"
      throw Problem(
        .badInput, "\(file) has \(lack) \(profiles.prefix(20).map { "“\($0)”" }.listed()).",
        "Add --profile with the name of yours.",
        detail: .needsFlag(ImportOptions.Flag.profile.rawValue, choices: profiles))
    }
    reading[source: Self.service].account = profile
    for record in records where cell("profilename", of: record) != profile {
      reading.skip(line: record.line, of: file, from: Self.service, RowFault(leftOutAs: "another profile's"))
    }
    return records.filter { cell("profilename", of: $0) == profile }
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
      reading.rows.append(row(for: record, viewing: ViewingClaim(date: dates.days.first, tags: [Self.service])))
    }
  }

  /// Reads the full history. Sittings close in time are one viewing. The film's length later tells if it was finished.
  private func readSittings(_ films: [CSVReader.Record], into reading: inout Reading) {
    reading.usedFlags.insert(.timeZone)
    var sittings: [String: [Sitting]] = [:]
    for record in films {
      guard let sitting = sitting(in: record) else {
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
        var row = row(for: sitting.record, viewing: sitting.record.line == dated.record.line ? viewing : nil)
        row.minutesWatched = minutes
        reading.rows.append(row)
      }
    }
  }

  private func sitting(in record: CSVReader.Record) -> Sitting? {
    let start = cell("starttime", of: record)
    let time = cell("duration", of: record).split(separator: ":").compactMap(\.digits)
    let loose = LooseDate(start.replacing(" ", with: "T") + "Z") ?? LooseDate(start)
    guard time.count == 3, let day = loose?.date(in: nil), day.day != nil else { return nil }
    return Sitting(
      record: record, day: day, start: start, minutes: Double(time[0]) * 60 + Double(time[1]) + Double(time[2]) / 60)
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
