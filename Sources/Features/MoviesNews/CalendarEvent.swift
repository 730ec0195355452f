import MovieSwiftCore
import Platform

/// A day to come: a film's release, or the end of a loan.
package struct CalendarEvent: Equatable, Sendable {
  package enum Kind: String, Sendable {
    case cinema, digital, disc, due
  }

  /// The id names the film or the copy, and the kind. It stays when the date moves, and is the same on every machine.
  package let id: String
  package let kind: Kind
  package let film: FilmRow
  package let date: CalendarDate
  /// What happens, in words that follow the film's name, such as "in cinemas".
  package let what: String
  /// Whether the date is that of the film's first release anywhere, since TMDB has none for the user's region.
  package let isFirstRelease: Bool

  package var title: String { "\(film.film.label) \(what)" }
}

extension CalendarEvent {
  init(_ release: ReleaseDay, of film: FilmRow) {
    let kind: Kind =
      switch release.kind {
      case .cinema: .cinema
      case .digital: .digital
      case .disc: .disc
      }
    self.init(
      id: "tmdb-\(film.id.number)-\(kind.rawValue)", kind: kind, film: film, date: release.day,
      what: "out " + release.words, isFirstRelease: !release.isRegional)
  }

  init(_ loan: DueLoan, of film: FilmRow) {
    self.init(
      id: "copy-\(loan.copy)-due", kind: .due, film: film, date: loan.due, what: "due back from \(loan.borrower)",
      isFirstRelease: false)
  }

  /// Returns the releases from today on, and every loan with a due day, since one that is overdue is still to end.
  static func all(tracked tracker: Tracker, in library: Library, today: CalendarDate) throws -> [CalendarEvent] {
    let coming = tracker.comingFilms(today: today)
    var events: [CalendarEvent] = []
    for (id, tracked) in tracker.films {
      let releases = tracked.releases.filter { $0.day >= today }
      guard !releases.isEmpty, let film = try library.row(id) ?? coming[id].map({ FilmRow(Movie($0.film)) }) else {
        continue
      }
      events += releases.map { release in CalendarEvent(release, of: film) }
    }
    for copy in try library.lentCopies() {
      guard let loan = DueLoan(of: copy), let film = try library.row(copy.film) else { continue }
      events.append(CalendarEvent(loan, of: film))
    }
    return events.sorted { ($0.date, $0.film.title, $0.id) < ($1.date, $1.film.title, $1.id) }
  }
}
