import MovieSwiftCore
import MoviesCatalog
import Platform

/// How TMDB answered a request that has just been made.
enum Reply: Sendable {
  /// The answer is in the cache.
  case fetched
  /// TMDB no longer has the id. That is no news, but it need not be asked again until it is next due.
  case gone
}

struct Replies: Sendable {
  var films: [MovieID: Reply] = [:]
  var people: [Int: Reply] = [:]
}

/// Compares the collection and the cache with what was last seen, and files the differences as news. It only reads, and
/// never fetches, so an answer counts whichever command fetched it.
struct NewsUpdate {
  private(set) var tracker: Tracker
  private(set) var inbox: Inbox
  private let library: Library
  private let settings: Settings
  private let now: Date
  private let today: CalendarDate

  init(of library: Library, settings: Settings, at now: Date, replies: Replies = Replies()) throws {
    self.library = library
    self.settings = settings
    self.now = now
    today = CalendarDate(now)
    tracker = try Tracker(of: library)
    inbox = try Inbox(of: library)

    try updatePeople(replies: replies.people)
    try chooseFilms()
    for id in tracker.films.keys.sorted() { try updateFilm(id, reply: replies.films[id]) }
    try updateLoans()
    inbox.dropUnread { [tracker, today] entry in
      tracker.films[entry.film.id]?.bearsOut(entry.event, today: today) == false
    }
    inbox.dropOld(at: now)
    tracker.updatedAt = now
    tracker.lastStep = try library.history.lastID()
  }

  /// Call it in the transaction that made the update, so that what is seen and what is filed always agree.
  func save() throws {
    try tracker.save(in: library)
    try inbox.save(in: library)
  }

  private mutating func updatePeople(replies: [Int: Reply]) throws {
    let club = try library.fanClub()
    let followed = Set(club.map(\.id))
    tracker.people = tracker.people.filter { followed.contains($0.key) }
    inbox.dropUnread { entry in entry.event.person.map { !followed.contains($0.id) } ?? false }
    for person in club { try update(person, reply: replies[person.id]) }
  }

  private mutating func update(_ person: Person, reply: Reply?) throws {
    let key = PeopleService.cacheKey(ofPerson: person.id, language: settings.language)
    let fetchedAt = try library.responses.fetchedAt(of: key)
    var tracked = tracker.people[person.id] ?? TrackedPerson(since: start(withAnswerFrom: fetchedAt))
    let isUnseen = reply == .fetched || Self.isUnseen(fetchedAt, since: tracked.since, checkedAt: tracked.checkedAt)
    if isUnseen || tracked.checkedAt == nil, let page = try library.responses.value(Biography.self, for: key),
      page.value.lacksCredits != true
    {
      let films = try page.value.ownWork.compactMap(library.cachedMovie)
      if isUnseen {
        announce(tracked.update(with: films, fetchedAt: page.fetchedAt, today: today), by: person)
      } else {
        tracked.guess(films, today: today)
      }
    }
    if reply != nil { tracked.checkedAt = now }
    tracker.people[person.id] = tracked
  }

  /// A film is announced once, however many of the followed people join it.
  private mutating func announce(_ films: [Movie], by person: Person) {
    for movie in films where !tracker.people.values.contains(where: { $0.isCredited(with: movie.id) }) {
      let event = NewsEvent(kind: .announced, date: movie.releaseDate, person: Named(id: person.id, name: person.name))
      inbox.add(event, about: movie.film, at: now)
    }
  }

  /// Starts and stops tracking films, as the wishlist and the fan club now ask. Another region starts all afresh.
  private mutating func chooseFilms() throws {
    let coming = tracker.comingFilms(today: today)
    var reasons: [MovieID: TrackedFilm.Reason] = [:]
    for id in coming.keys where try library.row(id)?.isSeen != true { reasons[id] = .followed }
    for entry in try library.entries(on: .builtIn(.wishlist)) where entry.movie.tmdbID != nil {
      reasons[entry.movie] = .wanted(since: entry.added)
    }

    let isSameRegion = tracker.region == settings.region
    // Only the history shows that a film was taken off and put back on the day that it was first added.
    let added = try tracker.lastStep.map { try library.history.filmsAdded(to: .builtIn(.wishlist), after: $0) } ?? []
    let kept = tracker.films.filter { id, film in isSameRegion && reasons[id] == film.reason && !added.contains(id) }
    inbox.dropUnread { entry in entry.event.isAboutWantedFilm && kept[entry.film.id] == nil }
    tracker.films = kept
    tracker.region = settings.region
    inbox.region = settings.region

    for (id, reason) in reasons where kept[id] == nil {
      var fetchedAt = isSameRegion ? try library.responses.fetchedAt(of: MovieExtras.cacheKey(of: id)) : nil
      if case .wanted(let day?) = reason, let time = fetchedAt, CalendarDate(time) < day { fetchedAt = nil }
      var film = TrackedFilm(reason, since: start(withAnswerFrom: fetchedAt))
      film.guess(ReleaseDay.days(among: [], orElse: coming[id]?.firstRelease))
      tracker.films[id] = film
    }
  }

  private mutating func updateFilm(_ id: MovieID, reply: Reply?) throws {
    guard var film = tracker.films[id] else { return }
    let fetchedAt = try library.responses.fetchedAt(of: MovieExtras.cacheKey(of: id))
    let isUnseen = reply == .fetched || Self.isUnseen(fetchedAt, since: film.since, checkedAt: film.checkedAt)
    var cached: Availability?
    var firstRelease: CalendarDate?
    if isUnseen || !film.hasCheckedReleases {
      cached = try library.availability(of: id, in: settings.region)
      firstRelease = try library.row(id)?.releaseDate
      film.guess(ReleaseDay.days(among: cached?.releases ?? [], orElse: firstRelease))
    }
    let events = film.update(
      with: isUnseen ? cached : nil, firstRelease: firstRelease, own: settings.services, today: today)
    if reply == .gone { film.checkedAt = now }
    tracker.films[id] = film
    guard !events.isEmpty, let name = try library.row(id)?.film else { return }
    for event in events { inbox.add(event, about: name, at: now) }
  }

  private mutating func updateLoans() throws {
    for copy in try library.lentCopies() {
      guard let loan = DueLoan(of: copy), loan.due < today, !tracker.overdueLoans.contains(loan),
        let film = try library.row(copy.film)?.film
      else { continue }
      tracker.overdueLoans.append(loan)
      inbox.add(NewsEvent(kind: .overdue, date: loan.due, loan: loan), about: film, at: now)
    }
  }

  /// Returns when the tracking of something new begins. An answer that came since the last update, as when the user
  /// added the film, is a fair starting point. An older one would make what was already so look new.
  private func start(withAnswerFrom fetchedAt: Date?) -> Date {
    // The two times are stored in different forms, which round differently.
    guard let fetchedAt, let updatedAt = tracker.updatedAt, fetchedAt > updatedAt + 0.001 else { return now }
    return min(fetchedAt, now)
  }

  private static func isUnseen(_ fetchedAt: Date?, since: Date, checkedAt: Date?) -> Bool {
    guard let fetchedAt else { return false }
    return checkedAt.map { fetchedAt > $0 } ?? (fetchedAt >= since)
  }
}

extension NewsEvent {
  var isAboutWantedFilm: Bool { service != nil || release != nil }
}
