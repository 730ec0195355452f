import MovieSwiftCore
import Platform

/// The viewings that followed sources have lately brought with no rating, which wait for the user's stars.
package struct RatingQueue: Sendable {
  /// What this machine knows of a viewing beyond what the diary says.
  private struct Note: Codable {
    /// The day on which it arrived or was dismissed.
    let day: CalendarDate
    /// The rating that its film had before it arrived.
    var earlierRating: Rating?
    var isDismissed: Bool = false
  }

  /// A viewing waits for this many days.
  private static let days: Int = 14
  /// If one sync brings more viewings than this from before those days, they are a history, and not recent plays.
  private static let mostLateViewings: Int = 10
  private static let name: String = "viewings to rate"

  private let library: Library
  private let store: LibraryStore
  private let finder: Finder
  private let clock: WallClock

  package init(library: Library, store: LibraryStore, finder: Finder, clock: WallClock) {
    self.library = library
    self.store = store
    self.finder = finder
    self.clock = clock
  }

  /// The newest comes first. Another machine may have read the source, so the diary is asked as well as the notes.
  package func viewings(limit: Int) throws -> [DiaryEntry] {
    try library.read {
      let notes = try Self.notes(in: library, on: clock.today)
      let recent = try finder.diary(matching: Query("watched:\(clock.today.adding(days: -Self.days)).."))
      let late = try Set(notes.keys).subtracting(recent.map(\.viewing.id)).compactMap { id in
        try library.identities.film(ofViewing: id) == nil ? nil : finder.diaryEntry(String(id))
      }
      let waiting = (recent + late).filter { entry in
        let note = notes[entry.viewing.id]
        let isRatedSince = entry.film.rating != nil && entry.film.rating != note?.earlierRating
        return entry.viewing.rating == nil && !isRatedSince && note?.isDismissed != true
      }
      let brought = Set(try library.followedViewings(of: waiting.map(\.film.id)).compactMap(\.viewingID))
      let newestFirst = waiting.filter { brought.contains($0.viewing.id) }.sorted { first, second in
        (first.viewing.date?.packed ?? 0, first.viewing.id) > (second.viewing.date?.packed ?? 0, second.viewing.id)
      }
      return Array(newestFirst.prefix(max(0, limit)))
    }
  }

  /// Takes the viewing out of the queue on this machine. The diary does not change, so it is no step for undo.
  package func dismiss(_ viewing: Viewing.ID) async throws {
    try await store.transaction(durable: false) { [today = clock.today] library, _ in
      var notes = try Self.notes(in: library, on: today)
      // The viewing may be dated tomorrow, and its note must last for as long as it counts as recent.
      notes[viewing] = Note(day: today.adding(days: 1), isDismissed: true)
      try library.machineValues.set(notes, named: Self.name)
    }
  }

  /// Notes the viewings that a sync has brought. Call it in a transaction.
  static func note(_ patch: Patch, hasFirstReading: Bool, in library: Library, on today: CalendarDate) throws {
    let earlier = Set(patch.before.records.values.flatMap(\.viewings).map(\.id))
    let added = Set(patch.after.records.values.flatMap(\.viewings).map(\.id)).subtracting(earlier)
    let newSources = patch.after.importSources.keys.filter { hasFirstReading && patch.before.importSources[$0] == nil }
    var ofLaterReading: Set<Viewing.ID> = []
    for (key, provenance) in patch.after.provenance
    where !newSources.contains(where: { key.hasPrefix(RowKey.key("", in: $0)) }) {
      ofLaterReading.formUnion(provenance.traces.compactMap(\.viewingID))
    }

    let firstDay = today.adding(days: -days)
    var recent: [Viewing.ID: Note] = [:]
    var late: [Viewing.ID: Note] = [:]
    for (film, record) in patch.after.records {
      let note = Note(day: today, earlierRating: patch.before.records[film]?.rating)
      for viewing in record.viewings where added.contains(viewing.id) {
        guard let date = viewing.date else { continue }
        if date >= firstDay {
          recent[viewing.id] = note
        } else if ofLaterReading.contains(viewing.id) {
          late[viewing.id] = note
        }
      }
    }
    if late.count <= mostLateViewings { recent.merge(late) { first, _ in first } }
    guard !recent.isEmpty else { return }
    try library.machineValues.set(notes(in: library, on: today).merging(recent) { _, new in new }, named: name)
  }

  private static func notes(in library: Library, on today: CalendarDate) throws -> [Viewing.ID: Note] {
    let notes: [Viewing.ID: Note] = try library.machineValues.value(named: name) ?? [:]
    let firstDay = today.adding(days: -days)
    return notes.filter { $0.value.day >= firstDay }
  }
}
