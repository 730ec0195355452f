import MovieSwiftCore
import MoviesMerge
import Platform

/// Mends what two changes broke together, though each was valid. It uses hidden ids, so every machine does the same.
struct MergeRepairs {
  /// The repairs that the user should be told about.
  private(set) var conflicts: [Conflict] = []
  /// The rows whose rival values are resolved. The winner is sent again, so that no machine resolves them twice.
  private(set) var settledRows: [ItemKey] = []
  private let changeLog: ChangeLog
  private let loaded: LazyState

  private var localIDs: LocalIDMap { loaded.localIDs }

  init(after items: [ItemKey], in loaded: LazyState, from changeLog: ChangeLog) throws {
    self.changeLog = changeLog
    self.loaded = loaded
    for case .importSource(let id) in items { try joinLists(ofSource: id) }
    try joinRivalImports(among: items)
    try followLinks()
    try followCorrections(among: items)
    try joinViewingsOfOneEntry()
    try joinReportedPlays()
    for (twin, survivor) in loaded.state.twinLists { try join(twin, into: survivor) }
    conflicts += loaded.state.freeHiddenEntries() + loaded.state.tellListsApart()
    guard loaded.state.customLists != loaded.baseline.state.customLists else { return }
    conflicts += loaded.state.customLists.breakCircles().map { list in
      Conflict(over: list, "two machines' queries made it contain itself; its query is in its description")
    }
  }

  /// Returns the rival values that machines gave a whole item concurrently, the winner first.
  private func rivals<Value: Decodable>(for item: ItemKey) throws -> [Value] {
    let register = try changeLog.register(of: item)
    guard register.live.count > 1, register.fields.exists else { return [] }
    let values = register.contenders(for: .value).compactMap { $0[.value] }.uniqued()
    return values.count > 1 ? values.compactMap { try? $0.decodedJSON() } : []
  }

  /// Release 1.0.0 gave an imported list a random id, so two libraries can hold one source's list under two.
  private func joinLists(ofSource id: String) throws {
    let sources: [SharedSource] = try rivals(for: .importSource(id))
    for (key, list) in (sources.first?.lists ?? [:]).sorted(on: \.key) {
      let twins = sources.compactMap { $0.lists[key]?.id }.filter { loaded.state.customLists[$0] != nil }
      let sorted = twins.uniqued().sorted()
      guard sorted.contains(list.id) else { continue }
      for twin in sorted.dropFirst() { try join(twin, into: sorted[0]) }
    }
  }

  private func join(_ twin: CustomList.ID, into survivor: CustomList.ID) throws {
    try loaded.loadSources()
    try loaded.loadAllRows()
    loaded.state.join(list: twin, into: survivor)
  }

  /// Mends each row that two machines imported as different films or viewings.
  private mutating func joinRivalImports(among items: [ItemKey]) throws {
    var links: [Relink] = []
    var lostTraces: [String: [Trace]] = [:]
    for case .sourceRow(let key) in items {
      let rows = try (rivals(for: .sourceRow(key)) as [SharedRow]).map { try $0.row(numberedBy: localIDs) }
      guard let winner = rows.first else { continue }
      let film = winner.decision.film
      let target = try loaded.film(film)
      let viewings = winner.provenance.traces.map(\.viewingID)
      let losers = rows.filter { $0.decision.film != film || $0.provenance.traces.map(\.viewingID) != viewings }
      if !losers.isEmpty { settledRows.append(.sourceRow(key)) }
      for loser in losers {
        lostTraces[key, default: []] += loser.provenance.traces
        if loser.decision.film == film {
          loaded.state.records[film]?.joinViewings(of: loser.provenance, with: winner.provenance)
        } else if let target, try loaded.film(loser.decision.film) != nil {
          var link = Relink(following: loser.decision.film, to: target, isAnswer: winner.decision.basis == .answered)
          link.losingRow = loser.provenance
          links.append(link)
        }
      }
    }
    try relink(links)
    for (key, traces) in lostTraces { keepTraces(ofViewingsAmong: traces, inRow: key) }
  }

  /// Keeps the traces of viewings that only the losing row knew. Without them, the other machine's next import of such
  /// a viewing would add it again.
  private func keepTraces(ofViewingsAmong lost: [Trace], inRow key: String) {
    guard let film = loaded.state.matchDecisions[key]?.film, let traces = loaded.state.provenance[key]?.traces else {
      return
    }
    let present = Set(loaded.state.records[film]?.viewings.map(\.id) ?? [])
    let untraced = present.subtracting(traces.compactMap(\.viewingID))
    let kept = lost.filter { trace in trace.viewingID.map(untraced.contains) == true }
    if !kept.isEmpty { loaded.state.provenance[key]?.traces = (traces + kept).uniqued(by: \.slot).inStoredOrder }
  }

  /// An older and a newer export may give one diary entry two dates. The export that reaches further is believed.
  private mutating func joinViewingsOfOneEntry() throws {
    let arrived = loaded.state.provenance.filter { $0.value.traces.contains { $0.lastSeen.viewing?.address != nil } }
    guard !arrived.isEmpty else { return }
    try loaded.loadRows(of: arrived.keys.compactMap { loaded.state.matchDecisions[$0]?.film })
    var claims: [String: [(source: String, film: MovieID, viewing: Viewing.ID)]] = [:]
    for (key, decision) in loaded.state.matchDecisions {
      for trace in loaded.state.provenance[key]?.traces ?? [] {
        guard let address = trace.lastSeen.viewing?.address, let id = trace.viewingID else { continue }
        claims[address, default: []].append((decision.source, decision.film, id))
      }
    }
    let contested = claims.filter { $0.value.count > 1 && Set($0.value.map(\.viewing)).count > 1 }
    guard !contested.isEmpty else { return }

    try loaded.loadAllRows()
    var newestDates: [String: Int] = [:]
    for (key, decision) in loaded.state.matchDecisions {
      let newest = loaded.state.provenance[key]?.traces.compactMap(\.lastSeen.date).max()
      newestDates[decision.source] = max(newestDates[decision.source] ?? 0, newest?.packed ?? 0)
    }
    for (_, rivals) in contested.sorted(on: \.key) {
      let ranked = rivals.sorted { (newestDates[$0.source] ?? 0, $0.source) > (newestDates[$1.source] ?? 0, $1.source) }
      guard let film = try loaded.film(ranked[0].film) else { continue }
      for loser in ranked where loser.film == film.id && loser.source != ranked[0].source {
        guard let twin = loaded.state.records[film.id]?.join(loser.viewing, into: ranked[0].viewing) else { continue }
        let day = twin.date?.description ?? "no date"
        conflicts.append(Conflict(over: film, "two exports dated one viewing differently; the older had \(day)"))
      }
    }
  }

  /// One machine may read a play from a followed source while another logs it by hand, or reads it from elsewhere.
  /// The source's viewing then gives way, if nobody has added anything to it.
  private func joinReportedPlays() throws {
    let films = loaded.state.records.filter { film, record in
      guard record.viewings.count > 1 else { return false }
      let earlier = Set(loaded.baseline.state.records[film]?.viewings.map(\.id) ?? [])
      return record.viewings.contains { !earlier.contains($0.id) } && record.hasViewingsWithinADay
    }
    guard !films.isEmpty else { return }
    try loaded.loadSources()
    let followed = loaded.state.importSources.filter { $0.value.followedSince != nil }
    guard !followed.isEmpty else { return }
    try loaded.loadRows(of: Array(films.keys))

    let rowsByFilm = Dictionary(grouping: loaded.state.matchDecisions.sorted(on: \.key), by: \.value.film)
    for film in films.keys {
      let rows = rowsByFilm[film] ?? []
      for (key, decision) in rows where followed[decision.source] != nil {
        for trace in loaded.state.provenance[key]?.traces ?? [] {
          guard let twin = trace.viewingID, let kept = try viewing(standingFor: trace, ofRow: key, about: film) else {
            continue
          }
          loaded.state.records[film]?.hand(twin, overTo: kept)
          for row in rows { loaded.state.provenance[row.key]?.point(from: twin, to: kept) }
        }
      }
    }
  }

  /// Finds another viewing that is the traced play, or returns nil if the play's own viewing is to stay.
  private func viewing(standingFor trace: Trace, ofRow key: String, about film: MovieID) throws -> Viewing.ID? {
    let viewings = loaded.state.records[film]?.viewings ?? []
    guard trace.wasCreatedBySource, let play = trace.lastSeen.viewing,
      viewings.contains(where: { $0.id == trace.viewingID && $0.isBare && $0.date == play.date })
    else { return nil }
    let ownViewings = Set(loaded.state.provenance[key]?.traces.compactMap(\.viewingID) ?? [])
    let others = viewings.filter { !ownViewings.contains($0.id) && $0.date.map(play.mayBe) == true }
    return try others.map { (id: $0.id, uid: try localIDs.hiddenID(of: $0.id) ?? "") }.sorted(on: \.uid).first?.id
  }

  /// Moves to the linked film whatever one machine added to a local film while another was linking it.
  private func followLinks() throws {
    var links: [(key: FilmKey, link: Relink)] = []
    for (film, target) in loaded.state.aliases where loaded.state.records[film] != nil {
      guard let key = try localIDs.key(of: film), let targetKey = try localIDs.key(of: target) else { continue }
      let named = try loaded.film(target) ?? changeLog.fields(of: .film(targetKey)).film(id: target)
      var link = Relink(following: film, to: named, isAnswer: true)
      link.distinctViewings = Set(
        try loaded.state.records[film]?.viewings.map(\.id).filter { try !wasRemoved($0) } ?? [])
      links.append((key, link))
    }
    try relink(links.sorted(on: \.key).map(\.link))
  }

  /// Applies a match that the user corrected on one machine to the rows that another machine imported from a different
  /// file, where the same viewings or notes went to the wrong film again.
  private func followCorrections(among items: [ItemKey]) throws {
    var arrived: [MatchDecision] = []
    for case .sourceRow(let key) in items {
      if let decision = loaded.state.matchDecisions[key] { arrived.append(decision) }
    }
    guard !arrived.isEmpty else { return }
    try loaded.loadAnsweredRows()
    try loaded.loadRows(titled: arrived.filter { $0.basis == .answered }.map(\.clue.title))

    let rows = loaded.state.matchDecisions
    let answers = Dictionary(grouping: rows.filter { $0.value.basis == .answered }, by: \.value.clue.title)
    func daysAndTexts(ofRow key: String) -> Set<String> {
      let claims = loaded.state.provenance[key]?.traces.map(\.lastSeen) ?? []
      let texts = claims.compactMap(\.text).map(WithheldText.standIn)
      return Set(claims.compactMap(\.viewing?.date?.description) + texts)
    }
    var links: [Relink] = []
    for (key, guess) in rows.filter({ answers[$0.value.clue.title] != nil }).sorted(on: \.key) {
      guard guess.basis == .byTitle || guess.basis.waitsForTMDB else { continue }
      let agreeing = answers[guess.clue.title, default: []].filter { answer in
        !daysAndTexts(ofRow: answer.key).isDisjoint(with: daysAndTexts(ofRow: key))
      }
      guard let film = Answers(among: agreeing.map(\.value)).film(for: guess.clue), film != guess.film,
        let target = try loaded.film(film), try loaded.film(guess.film) != nil
      else { continue }
      guard loaded.state.records[guess.film] != nil else {
        // The correction has already moved all that this row brought, so only the row's decision needs to change.
        loaded.state.matchDecisions[key]?.film = film
        loaded.state.matchDecisions[key]?.basis = .answered
        continue
      }
      var link = Relink(following: guess.film, to: target, isAnswer: true)
      link.rowName = guess.clue.nameKey
      if !links.contains(link) { links.append(link) }
    }
    try relink(links)
  }

  /// The viewing may be gone: `match` merges two viewings of one day into one, and an edit can then bring it back.
  private func wasRemoved(_ viewing: Viewing.ID) throws -> Bool {
    guard let uid = try localIDs.hiddenID(of: viewing) else { return false }
    return try changeLog.register(of: .viewing(uid)).heads(of: .exists).contains { $0[.exists] == nil }
  }

  /// Applies the links. Links that share a film go one by one, since the film may be gone after the first.
  private func relink(_ links: [Relink]) throws {
    guard !links.isEmpty else { return }
    let films = links.map(\.from) + links.compactMap(\.to?.id)
    try loaded.loadRows(of: films)
    try loaded.loadBelongings(of: films)
    let targets = Set(links.compactMap(\.to?.id))
    let linksByFilm = Dictionary(grouping: links, by: \.from)
    let isIndependent = { (link: Relink) in !targets.contains(link.from) && linksByFilm[link.from]?.count == 1 }
    let rounds = [links.filter(isIndependent)] + links.filter { !isIndependent($0) }.map { [$0] }
    for round in rounds {
      let possible = round.filter { link in loaded.state.records[link.from] != nil }
      let relinking = try Relinking(possible, in: loaded.state, ids: localIDs.ids)
      loaded.state = relinking.state
      localIDs.goOn(from: relinking.ids)
    }
  }
}

extension Provenance {
  fileprivate mutating func point(from twin: Viewing.ID, to kept: Viewing.ID) {
    for index in traces.indices where traces[index].viewingID == twin {
      traces[index].viewingID = kept
      traces[index].wasCreatedBySource = false
    }
  }
}

extension FilmRecord {
  fileprivate var hasViewingsWithinADay: Bool {
    let days = viewings.compactMap(\.date?.dayNumber).sorted()
    return zip(days, days.dropFirst()).contains { earlier, later in later - earlier <= 1 }
  }

  /// Drops the twin, and counts what it caused as the doing of the viewing that is kept.
  fileprivate mutating func hand(_ twin: Viewing.ID, overTo kept: Viewing.ID) {
    self[effectsOf: kept] = self[effectsOf: kept].adding(self[effectsOf: twin])
    drop(viewing: twin)
  }

  /// Merges each two viewings that stand for one entry of an export, keeping all that either says.
  fileprivate mutating func joinViewings(of loser: Provenance, with winner: Provenance) {
    let claimed = Set(winner.traces.compactMap(\.viewingID))
    for trace in loser.traces {
      let keptID = winner.traces.first { $0.slot == trace.slot }?.viewingID
      guard let id = trace.viewingID, !claimed.contains(id), let keptID, let twin = join(id, into: keptID),
        var kept = viewings.first(where: { $0.id == keptID })
      else { continue }
      // If the twin differs from what its export said, the user corrected it, and the correction wins.
      if twin.date != trace.lastSeen.date { kept.date = twin.date }
      if twin.rating != trace.lastSeen.rating { kept.rating = twin.rating ?? kept.rating }
      put(kept)
    }
  }

  /// Merges the twin into the viewing `id` and returns the twin. Returns nil unless the record has both.
  fileprivate mutating func join(_ twinID: Viewing.ID, into id: Viewing.ID) -> Viewing? {
    guard twinID != id, let twin = viewings.first(where: { $0.id == twinID }),
      var kept = viewings.first(where: { $0.id == id })
    else { return nil }
    kept.fillGaps(from: twin)
    kept.note = kept.note.merging(twin.note)
    drop(viewing: twinID)
    put(kept)
    return twin
  }
}
