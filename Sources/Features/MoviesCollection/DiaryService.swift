import MovieSwiftCore
import MoviesCatalog
import Platform

/// What the user said of a viewing. Nil is "not said"; an inner nil is "none".
package struct ViewingDraft: Equatable, Sendable {
  package var date: CalendarDate??
  package var rating: Rating??
  package var note: String?
  package var tags: [String]?
  package var isRewatch: Bool?
  package var likes: Bool = false

  package init() {}

  fileprivate func applied(to viewing: Viewing) -> Viewing {
    Viewing(
      id: viewing.id, date: date ?? viewing.date, rating: rating ?? viewing.rating,
      isRewatch: isRewatch ?? viewing.isRewatch,
      note: (note ?? viewing.note)?.nonBlank,
      tags: tags?.compactMap(\.trimmed.nonEmpty).uniqued(by: Folding.caseless) ?? viewing.tags)
  }
}

/// What the user says of a film: viewings, ratings and notes.
package struct DiaryService: Sendable {
  private let library: Library
  private let store: LibraryStore
  private let resolver: FilmResolver
  private let clock: WallClock

  package init(library: Library, store: LibraryStore, resolver: FilmResolver, clock: WallClock) {
    self.library = library
    self.store = store
    self.resolver = resolver
    self.clock = clock
  }

  /// Unless the draft says, it is a rewatch if the diary has an earlier viewing.
  package func watch(_ films: [Film], _ draft: ViewingDraft) async throws -> (change: Change, ids: Range<Viewing.ID>) {
    let date = draft.date ?? clock.today
    let ids = try await store.reserveIDs(films.count, for: .viewing)
    let viewings = try zip(films, ids).map { film, id in
      let earlier = try library.record(film.id)?.viewings.contains {
        $0.date?.packed ?? 0 <= date?.packed ?? 0
      }
      return draft.applied(to: Viewing(id: id, date: date, isRewatch: earlier == true))
    }
    let actions = zip(films, viewings).flatMap { film, viewing in
      [.logViewing(viewing, of: film, on: clock.today)] + liking(film, draft)
    }
    let particulars = viewings.first.map { $0.when + ($0.rating.map { ", \($0.words)" } ?? "") } ?? ""
    let summary = "Logged \(viewings.map(\.isRewatch) == [true] ? "a rewatch of " : "")\(films.label)\(particulars)"
    return (try await store.commit(actions, summary, films: films.map(\.id)), ids)
  }

  package func edit(_ entry: DiaryEntry, _ draft: ViewingDraft) async throws -> Change {
    let viewing = draft.applied(to: entry.viewing)
    let film = entry.film.film
    let actions = [.editViewing(viewing, of: film.id)] + liking(film, draft)
    return try await store.commit(actions, "Edited the viewing of \(film.label)\(viewing.when)", films: [film.id])
  }

  package func remove(_ entries: [DiaryEntry]) async throws -> Change {
    let films = entries.map(\.film.film).uniqued(by: \.id)
    let what =
      entries.count == 1
      ? "the viewing of \(films.label)\(entries[0].viewing.when)"
      : "\(entries.count.counted("viewing")) of \(films.label)"
    var change = try await store.commit(
      entries.map { .removeViewing($0.viewing.id, of: $0.film.id) }, "Removed \(what)", films: films.map(\.id))
    change.summary += try whatStays(of: films)
    return change
  }

  package func rate(_ films: [Film], _ rating: Rating?) async throws -> Change {
    var change = try await store.commit(
      films.map { .rate($0, rating, on: clock.today) },
      rating.map { "Rated \(films.label) \($0.words)" } ?? "Removed the rating of \(films.label)",
      unchanged: "\(films.label) already had \(rating?.words ?? "no rating")", films: films.map(\.id))
    if rating == nil, change.isChanged { change.summary += try whatStays(of: films) }
    return change
  }

  package func setNote(_ note: String, on film: Film) async throws -> Change {
    try await store.commit(
      [.setNote(film, to: note)], "\(note.nonBlank == nil ? "Removed" : "Wrote") the note on \(film.label)",
      films: [film.id])
  }

  package func correct(_ film: Film, title: String?, year: Int??) async throws -> Change {
    var corrected = film
    corrected.title = title?.trimmed ?? film.title
    corrected.year = year ?? film.year
    return try await store.commit(
      [.editLocalFilm(corrected)], "Changed \(film.label) to \(corrected.label)", films: [film.id])
  }

  package func forget(_ films: [Film]) async throws -> Change {
    let films = films.uniqued(by: \.id)
    let viewings = try films.reduce(0) { try $0 + (library.record($1.id)?.viewings.count ?? 0) }
    let lost = viewings == 0 ? "" : " and \(films.count == 1 ? "its" : "their") \(viewings.counted("viewing"))"
    return try await store.commit(films.map { .forget($0.id) }, "Forgot \(films.label)\(lost)", films: films.map(\.id))
  }

  /// Looks only among the films of which the user has said something.
  package func recordedFilm(_ name: FilmName) throws -> Movie {
    try resolver.film(name, among: { try library.record($0) != nil }, place: "in your collection")
  }

  /// A sentence to follow the summary of something that was taken back. Empty where nothing stays.
  private func whatStays(of films: [Film]) throws -> String {
    let rows = try films.compactMap { try library.row($0.id) }
    guard rows.count == 1, let row = rows.first else { return rows.contains(where: \.isSeen) ? ". They stay seen" : "" }
    let marks = [row.isSeen ? "seen" : nil, row.isLiked ? "liked" : nil].compactMap { $0 }
    let facts = [marks.nonEmpty.map { "stays " + $0.listed() }, row.rating.map { "is rated " + $0.words }]
    return facts.compactMap { $0 }.nonEmpty.map { ". It " + $0.joined(separator: ", and ") } ?? ""
  }

  private func liking(_ film: Film, _ draft: ViewingDraft) -> [MoviesAction] {
    draft.likes ? [.addMovieToBuiltInList(film, list: .liked, on: clock.today)] : []
  }
}

extension Viewing {
  fileprivate var when: String { date.map { " \($0.day == nil ? "in" : "on") \($0)" } ?? " with no date" }
}
