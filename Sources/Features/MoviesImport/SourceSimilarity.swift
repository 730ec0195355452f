import MovieSwiftCore
import Platform

/// How much an export has in common with what one source gave before.
struct SourceSimilarity {
  private typealias RememberedRows = [(key: String, value: MatchDecision)]

  let id: String
  let source: ImportSource
  /// For each film of the export, its key among that source's rows.
  let keys: [String?]
  /// Maps each of the export's lists to the real list here, where there is one.
  let realLists: [ListID: ListID]
  private(set) var shared: Int = 0
  /// How many claims are remembered, of the kinds that the export covers completely.
  private var rememberedCount: Int = 0
  private var exportCount: Int = 0
  /// How many shared claims agree to the day. That is what tells one account from another of the same taste.
  private var sameDayCount: Int = 0
  /// How many ratings and entries both sides have, but on different days.
  private var otherDayCount: Int = 0
  /// The remembered claims that are newer than everything in the export.
  private var newerThanExport: [Claim] = []
  /// Whether the export dates a rating earlier than the source did before.
  private var hasEarlierRating: Bool = false
  private var hasNewViewing: Bool = false
  /// Whether the export has something newer than everything that is remembered.
  private var hasNewestClaim: Bool = false
  private var hasLaterRating: Bool = false
  /// Whether anything remembered, of any kind, is newer than all of the export.
  private(set) var isOvertaken: Bool = false

  /// Whether dates show that the export is newer. A new viewing does not: a partial export may have left it out.
  var isNewer: Bool { hasNewestClaim || hasLaterRating && !isOvertaken }

  /// Whether the export is out of date. Lacking the newest viewing shows that; lacking an entry or two is only an edit.
  var isOlder: Bool {
    let lacksTheNewest = newerThanExport.count >= 3 || newerThanExport.contains(where: \.isViewing)
    return hasEarlierRating || lacksTheNewest && !hasNewViewing && !hasLaterRating
  }

  /// Whether the export is the same person's. Two people rate many of the same films, but not on the same days.
  var isSameSource: Bool {
    let isAnotherPerson = otherDayCount >= 2 && otherDayCount > sameDayCount
    return !isAnotherPerson && max(shared * 2, sameDayCount * 4) >= min(rememberedCount, exportCount)
  }

  /// Whether no date speaks against the export being the same person's, or some date speaks for it.
  var isSurelySameSource: Bool { sameDayCount > 0 || otherDayCount == 0 }

  var hasMostOfIt: Bool { shared * 2 >= rememberedCount }

  /// How many of the remembered claims the export does not share.
  var lacking: Int { rememberedCount - shared }

  /// The state must have the rows of the source `id`. `lists` has the real list for each stand-in that has one.
  init?(of rows: [SourceRow], covering given: RowSource, to id: String, in state: MoviesState, lists: [ListID: ListID])
  {
    guard let source = state.importSources[id] else { return nil }
    self.id = id
    self.source = source
    realLists = lists
    let remembered = Array(state.matchDecisions.filter { $0.value.source == id })
    keys = Self.keys(of: rows, among: remembered, in: state)

    let wholeKinds = given.coverage.moved(to: lists).wholeKinds
    let isCounted = { (claim: Claim) in
      !claim.isImplied && claim.kind != .copies && (wholeKinds.contains(claim.kind) || given.kind == .file)
    }
    let newest = rows.lazy.flatMap(\.claims).compactMap(\.date).max()
    hasNewestClaim = newest != nil
    for claim in remembered.lazy.flatMap({ state.provenance[$0.key]?.traces ?? [] }).map(\.lastSeen) {
      if isCounted(claim) { rememberedCount += 1 }
      guard let newest, let date = claim.date, date >= newest else { continue }
      hasNewestClaim = false
      guard date > newest else { continue }
      isOvertaken = true
      if isCounted(claim) { newerThanExport.append(claim) }
    }
    for (row, key) in zip(rows, keys) {
      let known = (key.flatMap { state.provenance[$0] }?.traces ?? []).keyed(by: \.slot)
      for claim in row.claims.map({ $0.moved(to: lists) }) where isCounted(claim) {
        compare(claim, with: known[claim.slot]?.lastSeen)
      }
    }
  }

  private mutating func compare(_ claim: Claim, with before: Claim?) {
    exportCount += 1
    guard let before else {
      hasNewViewing = hasNewViewing || claim.isViewing && claim.date != nil
      return
    }
    let old = before.date?.packed ?? 0
    let new = claim.date?.packed ?? 0
    // A viewing with its own address may be redated, and a film may be rated again.
    if old == new || claim.isViewing || claim.slot == .rating && new > old { shared += 1 }
    guard old > 0, new > 0 else { return }
    if old == new { sameDayCount += 1 } else if !claim.isViewing { otherDayCount += 1 }
    if claim.slot == .rating, new < old { hasEarlierRating = true }
    if claim.slot == .rating, new > old { hasLaterRating = true }
  }

  /// Finds each row's remembered key: by its film's id or address, by its name, or by one of its viewings' addresses.
  private static func keys(of rows: [SourceRow], among remembered: RememberedRows, in state: MoviesState) -> [String?] {
    // The source may be large and the export small, so its rows are indexed by position and never copied.
    var byIdentity: [String: String] = [:]
    var byName: [String: [Int]] = [:]
    let years = Set(rows.map(\.clue.year))
    for (index, (key, decision)) in remembered.enumerated() {
      let clue = decision.clue
      if let identity = clue.identity { byIdentity[identity] = max(key, byIdentity[identity] ?? key) }
      if years.contains(clue.year) { byName[clue.nameKey, default: []].append(index) }
    }
    var keys = rows.map { row in row.continuedKey ?? row.clue.identity.flatMap { byIdentity[$0] } }
    var taken = Set(keys.compactMap { $0 })
    func fill(from candidates: (SourceRow) -> [Int]) {
      for (index, row) in rows.enumerated() where keys[index] == nil {
        let found = candidates(row).first {
          !remembered[$0].value.clue.contradicts(row.clue) && !taken.contains(remembered[$0].key)
        }
        guard let found else { continue }
        keys[index] = remembered[found].key
        taken.insert(remembered[found].key)
      }
    }
    fill { row in byName[row.clue.nameKey, default: []].sorted { remembered[$0].key < remembered[$1].key } }

    let addresses = { (claims: [Claim]) in claims.compactMap(\.viewing?.address) }
    guard zip(rows, keys).contains(where: { row, key in key == nil && !addresses(row.claims).isEmpty }) else {
      return keys
    }
    var byAddress: [String: Int] = [:]
    for index in remembered.indices.sorted(on: { remembered[$0].key }) where !taken.contains(remembered[index].key) {
      let claims = state.provenance[remembered[index].key]?.traces.map(\.lastSeen) ?? []
      for address in addresses(claims) { byAddress[address] = index }
    }
    fill { row in addresses(row.claims).compactMap { byAddress[$0] } }
    return keys
  }
}
