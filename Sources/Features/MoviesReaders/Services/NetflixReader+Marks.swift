import MovieSwiftCore
import Platform

/// Reads `MyList.csv` and `Ratings.csv`, which name a series just as they name a film.
extension NetflixReader {
  func readMyList(_ records: [CSVReader.Record], of export: NetflixExport, into reading: inout Reading) throws {
    let times = try NetflixTimes(in: "utctitleadddate", of: sheet, named: file, for: &reading)
    for record in records {
      let claim = Claim.listed(on: .builtIn(.wishlist), added: times[record]?.day)
      add(claim, for: record, of: export, to: &reading)
    }
  }

  /// The file has a row for each time that a title was rated, so only the last stars and the last thumb count.
  func readRatings(_ records: [CSVReader.Record], of export: NetflixExport, into reading: inout Reading) throws {
    let times = try NetflixTimes(in: "eventutcts", of: sheet, named: file, for: &reading)
    let subject = { (record: CSVReader.Record) in [title(of: record), String(isInStars(record))] }
    let latest = Dictionary(grouping: records, by: subject).compactMapValues { events in
      events.max { times[$0]?.instant ?? "" < times[$1]?.instant ?? "" }?.line
    }
    for record in records {
      do throws(RowFault) {
        guard latest[subject(record)] == record.line else { throw RowFault(leftOutAs: "it was rated again later") }
        add(try opinion(in: record, givenOn: times[record]?.day), for: record, of: export, to: &reading)
      } catch {
        reading.skip(line: record.line, of: file, from: Self.service, error)
      }
    }
  }

  private func number(in key: String, of record: CSVReader.Record) -> Double {
    Double(decimal: sheet.cell(key, of: record)) ?? 0
  }

  private func isInStars(_ record: CSVReader.Record) -> Bool {
    sheet.cell("ratingtype", of: record).lowercased().hasPrefix("star") || number(in: "starvalue", of: record) > 0
  }

  /// Thumbs are no stars: 1 is down, 2 is up, and 3 is two thumbs up.
  private func opinion(in record: CSVReader.Record, givenOn day: CalendarDate?) throws(RowFault) -> Claim {
    if isInStars(record) {
      guard let rating = Rating(stars: number(in: "starvalue", of: record)) else { throw .unmarked }
      return .rated(rating, on: day)
    }
    switch number(in: "thumbsvalue", of: record) {
    case 2, 3: return .listed(on: .builtIn(.liked), added: day)
    case 1: throw RowFault(leftOutAs: "a thumb down, which is no rating")
    default: throw .unmarked
    }
  }

  private func add(_ claim: Claim, for record: CSVReader.Record, of export: NetflixExport, to reading: inout Reading) {
    let title = title(of: record)
    let kind = NetflixTitles([title]).kind(of: title)
    guard (1...FilmName.longestTitle).contains(title.unicodeScalars.count) else {
      return reading.skip(line: record.line, of: file, from: Self.service, RowFault("it names no film"))
    }
    guard kind != .episode, !export.isSeries(title), RowKind(title: title) != .television else {
      return reading.skip(line: record.line, of: file, from: Self.service, .television)
    }
    var row = row(for: record, claims: [claim])
    row.mayBeEpisode = kind == .either || !export.wasPlayed(title)
    if !export.wasPlayed(title) { row.clue.trust = .maybeTelevision }
    reading.rows.append(row)
  }
}
