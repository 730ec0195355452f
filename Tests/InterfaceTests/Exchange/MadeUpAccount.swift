import Foundation
import Platform

@testable import MovieSwiftCore
@testable import TestSupport

/// A made-up Letterboxd account. Every viewing has a day of its own, and every text a word of its own, so that each
/// can be told from all the others wherever it ends up.
struct MadeUpAccount {
  struct Entry {
    let film: Int
    let day: CalendarDate
    let review: String?
  }

  /// With no token, the first ten are matched and the others are kept local.
  static let films =
    StarterFilms.all.prefix(10).map(\.film) + (1...4).map { Film(id: .local($0), title: "Ours \($0)", year: 2000) }

  var entries: [Entry] = []
  /// By film.
  var ratings: [Int: (day: CalendarDate, stars: Int)] = [:]
  var notes: [Int: String] = [:]

  var things: Set<String> { Set(entries.map(\.day.description) + entries.compactMap(\.review) + notes.values) }

  static func day(_ number: Int) -> CalendarDate { CalendarDate("2020-01-01")!.adding(days: number) }

  /// Adds a rating, a note or a viewing. `counter` keeps days and texts apart.
  mutating func add(using random: inout Seeded, counter: inout Int) {
    let film = random.pick(Self.films.indices)
    counter += 1
    switch random.number(1...5) {
    case 1: ratings[film] = (Self.day(counter), random.number(1...5))
    case 2 where notes[film] == nil: notes[film] = "t\(counter)"
    default: entries.append(Entry(film: film, day: Self.day(counter), review: random.chance(2) ? "t\(counter)" : nil))
    }
  }

  /// The same from a day on, as a filter would leave it.
  func since(_ day: CalendarDate) -> MadeUpAccount {
    MadeUpAccount(
      entries: entries.filter { $0.day >= day }, ratings: ratings.filter { $0.value.day >= day }, notes: [:])
  }

  var files: [String: String] {
    let name = { (film: Int) in "\(Self.films[film].title),\(Self.films[film].year!)" }
    let row = { (entry: Entry) in ",\(name(entry.film)),https://boxd.it/\(entry.day),,," }
    let reviews =
      entries.filter { $0.review != nil }.map { "\(row($0))\($0.review!),,\($0.day)\n" }
      + notes.sorted(on: \.key).map { ",\(name($0.key)),,,,\($0.value),,\n" }
    return [
      "diary.csv": diaryHeader + entries.map { "\(row($0)),\($0.day)\n" }.joined(),
      "reviews.csv": reviewsHeader + reviews.joined(),
      "ratings.csv": "Date,Name,Year,Letterboxd URI,Rating\n"
        + ratings.sorted(on: \.key).map { "\($1.day),\(name($0)),,\($1.stars)\n" }.joined(),
    ]
  }
}
