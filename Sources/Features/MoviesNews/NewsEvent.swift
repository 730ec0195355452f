import MovieSwiftCore
import Platform

/// Something that happened to a film, and that the user may want to hear of.
package struct NewsEvent: Codable, Equatable, Sendable {
  package enum Kind: String, CaseIterable, Codable, Sendable {
    case overdue, streaming, released, dated, announced, left
  }

  package let kind: Kind
  /// The day of the release, the day that a loan was due, or the day that a change of offers was noticed.
  package var date: CalendarDate?
  /// The service that the film came to or left, as TMDB names it.
  package var service: String?
  /// The release that has come or was given a date.
  var release: ReleaseDay?
  /// The day that the release had before it was moved.
  var movedFrom: CalendarDate?
  /// The followed person whose film was announced.
  var person: Named?
  var loan: DueLoan?

  /// Whether it shows streaming data, so that `About.streamingCredit` must be shown with it.
  package var needsStreamingCredit: Bool { service != nil }

  func sentence(about film: Film) -> String {
    let day = date?.inWords ?? ""
    let way = release?.words ?? ""
    switch kind {
    case .streaming: return "\(film.label) is now on \(service ?? "")."
    case .left: return "\(film.label) has left \(service ?? "")."
    case .released: return "\(film.label) came out \(way) on \(day)."
    case .dated: return "\(film.label) comes out \(way) on \(day)\(movedFrom.map { ", not \($0.inWords)" } ?? "")."
    case .announced:
      return "\(person?.name ?? "") has a new film, \(film.label)\(date == nil ? "" : ", dated \(day)")."
    case .overdue: return "\(film.label) was due back from \(loan?.borrower ?? "") on \(day)."
    }
  }
}

/// A loan that has a day to be back by. Renewing the loan makes another of these.
struct DueLoan: Codable, Hashable, Sendable {
  /// The copy's hidden id, which a restore keeps.
  let copy: String
  let borrower: String
  let due: CalendarDate
}

extension DueLoan {
  init?(of copy: Copy) {
    guard let loan = copy.details.loan, let due = loan.due else { return nil }
    self.init(copy: copy.uid, borrower: loan.borrower, due: due)
  }
}
