import MovieSwiftCore
import Platform

/// The news that this machine has found, read and unread. It is kept apart from the `Tracker`, so it is quick to load.
struct Inbox: Codable, Equatable {
  struct Entry: Codable, Equatable {
    let id: Int
    let film: Film
    let event: NewsEvent
    let found: Date
    var isRead: Bool = false
  }

  private static let name: String = "news-inbox"
  private static let readKeptFor: TimeInterval = .days(90)

  /// The region that the unread offers and release dates are about.
  var region: String?
  private(set) var entries: [Entry] = []
  private var lastID: Int = 0

  /// Adds an event. It replaces an unread one about the same offer or release, and the two may cancel out.
  mutating func add(_ event: NewsEvent, about film: Film, at now: Date) {
    var event = event
    let earlier = entries.firstIndex { entry in
      !entry.isRead && entry.film.id == film.id && entry.event.hasSameSubject(as: event)
    }
    if let earlier {
      let unread = entries.remove(at: earlier).event
      if event.service != nil, event.kind != unread.kind { return }
      if event.kind == .dated, unread.kind == .dated {
        if unread.movedFrom == event.date { return }
        event.movedFrom = unread.movedFrom
      }
    }
    lastID += 1
    entries.append(Entry(id: lastID, film: film, event: event, found: now))
  }

  mutating func markRead(_ ids: Set<Int>) {
    for index in entries.indices where ids.contains(entries[index].id) { entries[index].isRead = true }
  }

  mutating func dropUnread(where isStale: (Entry) -> Bool) {
    entries.removeAll { entry in !entry.isRead && isStale(entry) }
  }

  /// What came from TMDB may not be kept past its limit even if unread. An unread loan waits for as long as it takes.
  mutating func dropOld(at now: Date) {
    entries.removeAll { entry in
      let age = now.timeIntervalSince(entry.found)
      return entry.isRead ? age > Self.readKeptFor : age > .cacheLimit && entry.event.kind != .overdue
    }
  }
}

extension Inbox {
  init(of library: Library) throws { self = try library.machineValues.value(named: Self.name) ?? Inbox() }

  func save(in library: Library) throws { try library.machineValues.set(self, named: Self.name) }
}

extension NewsEvent {
  fileprivate func hasSameSubject(as other: NewsEvent) -> Bool {
    if let service { return service == other.service }
    if let release { return release.kind == other.release?.kind }
    return false
  }
}
