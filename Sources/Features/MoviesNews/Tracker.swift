import MovieSwiftCore
import Platform

/// All that this machine last saw of the films and people that the user cares about.
///
/// It is one of the `MachineValues`, so clearing the cache, undoing, restoring and syncing all leave it alone.
struct Tracker: Codable, Equatable {
  private static let name: String = "news-tracker"

  /// The region that the films' offers and dates are about.
  var region: String?
  var updatedAt: Date?
  /// The newest step for undo at that time.
  var lastStep: Int?
  var films: [MovieID: TrackedFilm] = [:]
  var people: [Int: TrackedPerson] = [:]
  /// The loans that have been found overdue. They stay after a return, since an undo or a restore may bring one back.
  var overdueLoans: [DueLoan] = []

  /// The followed people's films that are still to come, or have come out lately.
  func comingFilms(today: CalendarDate) -> [MovieID: TrackedPerson.ComingFilm] {
    let oldest = today.adding(days: -TrackedPerson.daysTracked)
    return people.values.flatMap(\.coming).filter { $0.firstRelease >= oldest }.keyed(by: \.film.id)
  }
}

extension Tracker {
  init(of library: Library) throws { self = try library.machineValues.value(named: Self.name) ?? Tracker() }

  func save(in library: Library) throws { try library.machineValues.set(self, named: Self.name) }
}
