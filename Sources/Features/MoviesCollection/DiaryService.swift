import MovieSwiftCore
import MoviesCatalog
import Platform

/// What the user says of a film: viewings, ratings and notes.
package struct DiaryService: Sendable {
  let library: Library
  let store: LibraryStore
  private let resolver: FilmResolver
  let clock: WallClock
  /// This runs in the transaction of each change to a viewing or a rating.
  package var hook: LibraryStore.CommitHook?

  package init(library: Library, store: LibraryStore, resolver: FilmResolver, clock: WallClock) {
    self.library = library
    self.store = store
    self.resolver = resolver
    self.clock = clock
  }

  /// Whether a viewing on that day would be a rewatch: the diary has one already, up to that day, or the film was
  /// marked seen before it.
  package func wasSeen(_ film: MovieID, before day: CalendarDate) throws -> Bool {
    if try hasViewing(of: film, upTo: day) { return true }
    guard let mark = try library.entry(for: film, on: .builtIn(.seen)) else { return false }
    if let marked = mark.added { return marked < day }
    // A mark with no date may be for one of the later viewings.
    return try library.record(film)?.viewings.isEmpty ?? true
  }

  /// Whether the film was marked seen earlier but has no viewing. Only the user knows if the mark is for this one.
  package func mayBeRewatch(_ film: MovieID, _ draft: ViewingDraft) throws -> Bool {
    guard draft.isRewatch == nil, let day = draft.date ?? clock.today else { return false }
    if try reportedViewing(of: film, meantBy: draft) != nil { return false }
    if try hasViewing(of: film, upTo: day) { return false }
    return try wasSeen(film, before: day)
  }

  /// Logs a viewing of each film. Unless the draft says otherwise, it is a rewatch if the diary has an earlier one.
  /// Where a followed source has logged that viewing already, it takes the draft's day and details instead.
  package func watch(_ films: [Film], _ draft: ViewingDraft) async throws -> (change: Change, ids: [Viewing.ID]) {
    let date = draft.date ?? clock.today
    let newIDs = try await store.reserveIDs(films.count, for: .viewing)
    var viewings: [Viewing] = []
    var actions: [MoviesAction] = []
    for (film, id) in zip(films, newIDs) {
      let reported = try reportedViewing(of: film.id, meantBy: draft)
      let isRewatch = try hasViewing(of: film.id, upTo: date)
      var viewing = draft.applied(to: reported ?? Viewing(id: id, date: date, isRewatch: isRewatch))
      viewing.date = date
      viewings.append(viewing)
      actions +=
        try reported == nil
        ? logging(viewing, of: film, liking: draft.isLiked) : editing(viewing, of: film, liking: draft.isLiked)
    }
    let rating = viewings.first?.rating.map { ", \($0.words)" } ?? ""
    let particulars = (viewings.first?.when ?? "") + rating
    let summary = "Logged \(viewings.map(\.isRewatch) == [true] ? "a rewatch of " : "")\(films.label)\(particulars)"
    let unchanged = "A source that you follow had already logged \(films.label)\(particulars)"
    return (try await commit(actions, summary, unchanged: unchanged, rating: films), viewings.map(\.id))
  }

  /// The viewing that a followed source logged for the draft's day, if nobody has added anything to it since.
  private func reportedViewing(of film: MovieID, meantBy draft: ViewingDraft) throws -> Viewing? {
    guard let day = draft.date ?? clock.today, day.day != nil,
      let bare = try library.record(film)?.viewings.filter(\.isBare).nonEmpty
    else { return nil }
    let plays = try library.followedViewings(of: [film]).filter { $0.lastSeen.viewing?.mayBe(on: day) == true }
    let fitting = bare.filter { viewing in
      plays.contains { $0.viewingID == viewing.id && ($0.lastSeen.date == viewing.date || viewing.date == day) }
    }
    return fitting.first { $0.date == day } ?? fitting.first
  }

  package func edit(_ entry: DiaryEntry, _ draft: ViewingDraft) async throws -> Change {
    try await edit([entry], draft)
  }

  package func edit(_ entries: [DiaryEntry], _ draft: ViewingDraft) async throws -> Change {
    let films = entries.map(\.film.film).uniqued(by: \.id)
    let edited = entries.map { $0.with(draft.applied(to: $0.viewing)) }
    let actions = try edited.flatMap { try editing($0.viewing, of: $0.film.film, liking: draft.isLiked) }
    return try await commit(actions, "Edited \(edited.label)", rating: films)
  }

  /// Moves the viewings to another film, under the same ids. What they caused moves with them.
  package func move(_ entries: [DiaryEntry], to film: Film, _ draft: ViewingDraft) async throws -> Change {
    let moving = entries.filter { $0.film.id != film.id }
    guard !moving.isEmpty else { return try await edit(entries, draft) }
    var actions = try removing(moving)
    for entry in entries {
      let viewing = draft.applied(to: entry.viewing)
      let hadLiked = try library.record(entry.film.id)?[effectsOf: viewing.id].liked == true
      actions +=
        try entry.film.id == film.id
        ? editing(viewing, of: film, liking: draft.isLiked)
        : logging(viewing, of: film, liking: draft.isLiked ?? (hadLiked ? true : nil))
    }
    var change = try await commit(actions, "Moved \(moving.label) to \(film.label)", rating: [film])
    let formerFilms = moving.map(\.film.film).uniqued(by: \.id)
    change.summary += try whatStays(of: formerFilms, called: formerFilms.label)
    return change
  }

  /// Removes the viewings, and takes back what they caused.
  package func remove(_ entries: [DiaryEntry]) async throws -> Change {
    let films = entries.map(\.film.film).uniqued(by: \.id)
    var change = try await store.commit(
      removing(entries), "Removed \(entries.label)", films: films.map(\.id), hook: hook)
    change.summary += try whatStays(of: films)
    return change
  }

  /// The film's viewings on the day that the draft gives, which logging it again may only repeat.
  package func viewings(of film: MovieID, onDayOf draft: ViewingDraft) throws -> [Viewing] {
    guard let day = draft.date ?? clock.today, day.day != nil else { return [] }
    guard try reportedViewing(of: film, meantBy: draft) == nil else { return [] }
    return try library.record(film)?.viewings.filter { $0.date == day } ?? []
  }

  package func rate(_ films: [Film], _ rating: Rating?) async throws -> Change {
    var change = try await commit(
      films.map { .rate($0, rating, on: clock.today) },
      rating.map { "Rated \(films.label) \($0.words)" } ?? "Removed the rating of \(films.label)",
      unchanged: "\(films.label) already had \(rating?.words ?? "no rating")", rating: films)
    if rating == nil, change.isChanged { change.summary += try whatStays(of: films) }
    return change
  }

  package func setNote(_ note: String, on film: Film) async throws -> Change {
    try await store.commit(
      [.setNote(film, to: note)], "\(note.nonBlank == nil ? "Removed" : "Wrote") the note on \(film.label)",
      films: [film.id])
  }

  package func forget(_ films: [Film]) async throws -> Change {
    let films = films.uniqued(by: \.id)
    let viewings = try films.reduce(0) { try $0 + (library.record($1.id)?.viewings.count ?? 0) }
    let copies = try films.flatMap { try library.copies(of: $0.id) }.count
    let losses = [
      viewings > 0 ? viewings.counted("viewing") : nil, copies > 0 ? copies.counted("copy", plural: "copies") : nil,
    ]
    let lost =
      losses.compactMap { $0 }.nonEmpty.map { " and \(films.count == 1 ? "its" : "their") \($0.listed())" } ?? ""
    return try await store.commit(films.map { .forget($0.id) }, "Forgot \(films.label)\(lost)", films: films.map(\.id))
  }

  /// Finds a film by name among those that have a record.
  package func recordedFilm(_ name: FilmName) throws -> Movie {
    try resolver.film(name, among: { try library.record($0) != nil }, place: "in your collection")
  }

  /// A viewing with no date counts as the earliest.
  private func hasViewing(of film: MovieID, upTo date: CalendarDate?) throws -> Bool {
    try library.record(film)?.viewings.contains { ($0.date?.packed ?? 0) <= (date?.packed ?? 0) } ?? false
  }

  /// Commits actions that may rate these films, and adds to the summary any rating that they replace.
  private func commit(_ actions: [MoviesAction], _ summary: String, unchanged: String? = nil, rating films: [Film])
    async throws -> Change
  {
    let ratings = { try library.read { try films.map { try library.row($0.id)?.rating } } }
    let before = try ratings()
    var change = try await store.commit(actions, summary, unchanged: unchanged, films: films.map(\.id), hook: hook)
    let replaced = try zip(before, ratings()).compactMap { old, new in new == nil || new == old ? nil : old }
    guard let first = replaced.first else { return change }
    let what = films.count == 1 ? "your rating of \(first.words)" : replaced.count.counted("earlier rating")
    change.summary += ". That replaces \(what)"
    return change
  }

  /// Returns a sentence on what the films keep after a removal, to follow its summary. It is empty if nothing stays.
  private func whatStays(of films: [Film], called name: String? = nil) throws -> String {
    let rows = try films.compactMap { try library.row($0.id) }
    guard rows.count == 1, let row = rows.first else {
      return rows.contains(where: \.isSeen) ? ". \(name ?? "They") stay seen" : ""
    }
    let marks = [row.isSeen ? "seen" : nil, row.isLiked ? "liked" : nil].compactMap { $0 }
    let facts = [
      marks.nonEmpty.map { "stays " + $0.listed() }, row.rating.map { "is rated " + $0.words },
      row.isWished ? "is on your wishlist" : nil,
    ]
    return facts.compactMap { $0 }.nonEmpty.map { ". \(name ?? "It") " + $0.joined(separator: ", and ") } ?? ""
  }
}

extension [DiaryEntry] {
  /// A phrase such as "the viewing of Alien (1979) on 2024-03-01" or "70 viewings of 64 films".
  fileprivate var label: String {
    let films = map(\.film.film).uniqued(by: \.id).label
    return count == 1 ? "the viewing of \(films)\(self[0].viewing.when)" : "\(count.counted("viewing")) of \(films)"
  }
}

extension Viewing {
  fileprivate var when: String { date.map { " \($0.day == nil ? "in" : "on") \($0)" } ?? " with no date" }
}
