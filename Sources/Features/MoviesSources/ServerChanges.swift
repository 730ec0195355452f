import MovieSwiftCore
import MoviesMerge
import Platform

/// The rows that a server's films give, holding only what the library has not had from that source. It is pure.
struct ServerChanges {
  /// What the library remembers of the source, and what this machine does besides.
  struct Memory {
    var decisions: [String: MatchDecision] = [:]
    var provenance: [String: Provenance] = [:]
    /// By the key of the film's row.
    var drifts: [String: CountDrift] = [:]
    /// Whether the source has been read before, on any machine.
    var hasBeenRead: Bool = false
  }

  private static let copyFormat: String = "digital"
  private static let mostRewatchesAtOnce: Int = 10
  private static let secondsOfMarking: Int = 3_600

  private(set) var rows: [SourceRow] = []
  private(set) var drifts: [String: CountDrift]
  /// How many copies stay although the server no longer has their films.
  private(set) var heldCopies: Int = 0
  /// How many films wait because a play of theirs is dated after tomorrow.
  private(set) var futureFilms: Int = 0
  private let source: FollowedSource
  private let memory: Memory
  private let today: CalendarDate

  /// With `removesAnyNumber`, the user has agreed to the removal of copies however many they are.
  init(
    of listed: [ServerFilm], from source: FollowedSource, after memory: Memory, today: CalendarDate,
    removesAnyNumber: Bool = false
  ) {
    self.source = source
    self.memory = memory
    self.today = today
    drifts = memory.drifts
    let films = listed.joiningVersions
    let keys = rowKeys(of: films)
    let tomorrow = today.adding(days: 1)
    for (film, key) in zip(films, keys) {
      let isAhead = (film.plays + [film.counter?.last]).contains { $0?.day ?? today > tomorrow }
      if isAhead, film.isSeen { futureFilms += 1 }
      add(isAhead ? film.withoutPlays(after: tomorrow) : film, continuing: key)
    }
    dropBulkMarks()
    guard source.keepsCopies else { return }
    let present = Set(zip(films, keys).filter(\.0.isOnServer).compactMap(\.1))
    withdrawCopies(besides: present, isEmpty: !films.contains(where: \.isOnServer), removesAnyNumber: removesAnyNumber)
  }

  /// Finds each film's remembered row. One whose name has changed, on a side that has no id, is known by its plays.
  private func rowKeys(of films: [ServerFilm]) -> [String?] {
    let remembered = memory.decisions.sorted(on: \.key)
    var index = ClueIndex<String>()
    for (key, decision) in remembered { index.add(key, for: decision.clue) }
    var taken: Set<String> = []
    var keys = films.map { film in index.value(for: film.clue).flatMap { taken.insert($0).inserted ? $0 : nil } }

    var byTime: [Int: [(key: String, clue: FilmClue)]] = [:]
    for (key, decision) in remembered where !taken.contains(key) {
      for time in NewPlays.times(in: memory.provenance[key] ?? Provenance()) {
        byTime[time, default: []].append((key, decision.clue))
      }
    }
    for (position, film) in films.enumerated() where keys[position] == nil && !byTime.isEmpty {
      let candidates = (film.plays + [film.counter?.last]).compactMap { $0.flatMap { byTime[$0.time] } }.joined()
      let fitting = candidates.filter { key, clue in
        let isUnidentified = clue.identity == nil || film.clue.identity == nil
        let isAlike = Folding.key(clue.title) == Folding.key(film.clue.title) || clue.year.agrees(with: film.clue.year)
        return isUnidentified && isAlike && !taken.contains(key)
      }
      guard let key = fitting.first?.key, fitting.allSatisfy({ $0.key == key }) else { continue }
      keys[position] = key
      taken.insert(key)
    }
    return keys
  }

  private mutating func add(_ film: ServerFilm, continuing key: String?) {
    let earlier = key.flatMap { memory.provenance[$0] } ?? Provenance()
    let trace = { (slot: Claim.Slot) in earlier.traces.first { $0.slot == slot } }
    let plays = NewPlays(
      of: film, after: earlier, drift: key.flatMap { drifts[$0] }, isFirstReading: !memory.hasBeenRead)
    if let key { drifts[key] = plays.drift }

    var claims = plays.viewings.map { Claim.watched($0) }
    if film.isSeen, claims.isEmpty, trace(.seen) == nil { claims.append(.seen()) }
    // A change of rating is followed only where the rating was the server's to begin with.
    if let rating = film.rating, trace(.rating).map({ $0.wasCreatedBySource && $0.lastSeen.rating != rating }) ?? true {
      claims.append(.rated(rating, .implied))
    }
    if film.isFavourite, trace(.list(.builtIn(.liked))) == nil { claims.append(.listed(on: .builtIn(.liked))) }
    if source.keepsCopies, film.isOnServer, earlier.copySlots.isEmpty { claims.append(.owned(copy(of: film.clue))) }
    guard !claims.isEmpty || plays.count != nil else { return }

    var row = row(about: film.clue, continuing: key)
    row.claims = claims
    row.playCount = plays.count
    rows.append(row)
  }

  /// After a server is rebuilt, its user or a tool marks the old films as watched again, and each mark looks like a
  /// play. Nobody finishes so many films within an hour.
  private mutating func dropBulkMarks() {
    let seenBefore = rows.indices.filter { index in
      rows[index].continuedKey.flatMap { memory.provenance[$0] }?.traces.contains { $0.slot == .seen } == true
    }
    let times = seenBefore.flatMap { rows[$0].claims.compactMap(NewPlays.time) }.sorted()
    for index in seenBefore {
      rows[index].claims.removeAll { claim in
        guard let time = NewPlays.time(of: claim) else { return false }
        let first = times.partitionPoint { $0 >= time - Self.secondsOfMarking }
        let end = times.partitionPoint { $0 > time + Self.secondsOfMarking }
        return end - first > Self.mostRewatchesAtOnce
      }
    }
    rows.removeAll { $0.claims.isEmpty && $0.playCount == nil }
  }

  /// The hidden id is derived, so that two machines which follow the server make the same copy.
  private func copy(of clue: FilmClue) -> CopyClaim {
    var details = Copy.Details()
    details.format = Self.copyFormat
    details.place = source.name
    let seed = ["copy", source.kind.rawValue, source.account, clue.identity ?? clue.nameKey].joined(separator: "|")
    return CopyClaim(uid: String(hiddenIDFrom: seed), added: today, details: details)
  }

  /// A few films that are gone were deleted. If many are, the server is more likely being rebuilt or has lost a disk.
  private mutating func withdrawCopies(besides present: Set<String>, isEmpty: Bool, removesAnyNumber: Bool) {
    let owned = memory.provenance.filter { !$0.value.copySlots.isEmpty }
    let gone = owned.filter { !present.contains($0.key) }.sorted(on: \.key)
    let isFew = gone.count <= RemovalLimit.unasked && gone.count * 2 <= owned.count
    guard !isEmpty, isFew || removesAnyNumber else {
      heldCopies = gone.count
      return
    }
    let positions = rows.indices.keyed { rows[$0].continuedKey }
    for (key, provenance) in gone {
      if let position = positions[key] {
        rows[position].withdrawn = provenance.copySlots
      } else if let clue = memory.decisions[key]?.clue {
        rows.append(row(about: clue, continuing: key))
        rows[rows.count - 1].withdrawn = provenance.copySlots
      }
    }
  }

  private func row(about clue: FilmClue, continuing key: String?) -> SourceRow {
    var row = SourceRow(at: SourceRow.Place(file: source.name, line: 0), service: source.kind.rawValue, clue: clue)
    row.continuedKey = key
    return row
  }
}

extension Provenance {
  fileprivate var copySlots: [Claim.Slot] { traces.filter { $0.lastSeen.copy != nil }.map(\.slot) }
}

extension ServerFilm {
  /// The film without what a wrong clock has dated, so that it is still new when its time is put right.
  fileprivate func withoutPlays(after day: CalendarDate) -> ServerFilm {
    var film = self
    film.plays.removeAll { $0.day > day }
    if counter?.last?.day ?? day > day { film.counter = nil }
    return film
  }
}
