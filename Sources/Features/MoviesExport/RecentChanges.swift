import MovieSwiftCore
import Platform

/// Says what was logged or changed since a day. What an import brought counts by its own date.
struct RecentChanges {
  let since: CalendarDate
  private let items: Set<ItemKey>
  private let identities: HiddenIDs

  init(since: CalendarDate, in library: Library) throws {
    self.since = since
    items = try library.changeDays.items(since: since)
    identities = library.identities
  }

  func include(_ viewing: Viewing) throws -> Bool {
    if isRecent(viewing.date) { return true }
    return try identities.hiddenID(of: viewing.id).map { items.contains(.viewing($0)) } == true
  }

  /// Whether the film's own rating, note or name has changed.
  func include(_ film: MovieID) throws -> Bool {
    try identities.key(of: film).map { items.contains(.film($0)) } == true
  }

  func include(_ entry: ListEntry, on list: ListID) throws -> Bool {
    if isRecent(entry.added) { return true }
    return try identities.key(of: entry.movie).map { items.contains(.entry(list, $0)) } == true
  }

  func include(_ copy: Copy) -> Bool { isRecent(copy.added) || include(.copy(copy.uid)) }

  func include(_ item: ItemKey) -> Bool { items.contains(item) }

  private func isRecent(_ date: CalendarDate?) -> Bool { date.map { $0 >= since } == true }
}
