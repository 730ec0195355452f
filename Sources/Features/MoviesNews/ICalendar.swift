import MovieSwiftCore
import Platform

/// Writes events as an iCalendar file (RFC 5545), for a calendar app to import or subscribe to.
package enum ICalendar {
  package static let mediaType: String = "text/calendar; charset=utf-8"

  /// The most octets that a line may have, not counting its end.
  private static let longestLine: Int = 75

  package static func bytes(of events: [CalendarEvent], at now: Date) -> [UInt8] {
    let heading = [
      "BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//movies//movies \(About.version)//EN", "CALSCALE:GREGORIAN",
      "NAME:Films", "X-WR-CALNAME:Films", "REFRESH-INTERVAL;VALUE=DURATION:PT12H", "X-PUBLISHED-TTL:PT12H",
    ]
    let stamp = stamp(of: now)
    let lines = heading + events.flatMap { event in self.lines(of: event, stamp: stamp) } + ["END:VCALENDAR"]
    return lines.flatMap(folded)
  }

  /// The format has no way to write a control character other than a line's end, so each of those becomes a space.
  static func escaped(_ text: String) -> String {
    var result = String.UnicodeScalarView()
    var previous: Unicode.Scalar?
    for scalar in text.unicodeScalars {
      switch scalar {
      case "\\", ";", ",": result += ["\\", scalar]
      case "\n" where previous == "\r": break
      case "\n", "\r": result += ["\\", "n"]
      default: result.append(scalar.isInstruction ? " " : scalar)
      }
      previous = scalar
    }
    return String(result)
  }

  /// Ends a line, and breaks a long one between two characters. Each further piece starts with a space.
  static func folded(_ line: String) -> [UInt8] {
    var bytes: [UInt8] = []
    var length = 0
    for scalar in line.unicodeScalars {
      if length + scalar.utf8.count > longestLine {
        bytes += "\r\n ".utf8
        length = 1
      }
      bytes += scalar.utf8
      length += scalar.utf8.count
    }
    return bytes + "\r\n".utf8
  }

  private static func lines(of event: CalendarEvent, stamp: String) -> [String] {
    var lines = [
      "BEGIN:VEVENT", "UID:\(escaped(event.id))@movies", "DTSTAMP:\(stamp)",
      "DTSTART;VALUE=DATE:\(digits(of: event.date))",
    ]
    // The end is the day after. The last day of the year 9999 has none, and lasts one day without it.
    let end = event.date.adding(days: 1)
    if end.year <= 9999 { lines.append("DTEND;VALUE=DATE:\(digits(of: end))") }
    lines.append("SUMMARY:\(escaped(event.title))")
    if event.isFirstRelease {
      lines.append("DESCRIPTION:" + escaped("TMDB has no date for your region, so this is the film's first release."))
    }
    if let number = event.film.id.tmdbID { lines.append("URL:https://www.themoviedb.org/movie/\(number)") }
    return lines + ["TRANSP:TRANSPARENT", "END:VEVENT"]
  }

  /// A whole month or year is written as its first day.
  private static func digits(of date: CalendarDate) -> String { String(date.adding(days: 0).packed) }

  private static func stamp(of time: Date) -> String {
    let (days, seconds) = Int(time.timeIntervalSince1970).quotientAndRemainder(dividingBy: 86_400)
    let clock = [seconds / 3_600, seconds / 60 % 60, seconds % 60].map { $0.padded(to: 2) }.joined()
    return "\(digits(of: CalendarDate(dayNumber: days)))T\(clock)Z"
  }
}
