import MovieSwiftCore
import Platform

extension Reading {
  /// The rows, merged into one for each film of each source. Ids and addresses tell namesakes apart, and a row with
  /// neither is merged by title and year.
  package var rowsByFilm: [SourceRow] {
    var groups: [[Int]] = []
    var byIdentity: [String: Int] = [:]
    var byName: [String: [Int]] = [:]
    let identities = rows.map { row in row.clue.identity.map { row.service + "|" + $0 } }
    let identifiedFirst = rows.indices.filter { identities[$0] != nil } + rows.indices.filter { identities[$0] == nil }
    for index in identifiedFirst {
      let name = rows[index].service + "|" + rows[index].clue.nameKey
      let group =
        if let identity = identities[index] { byIdentity[identity] } else {
          byName[name].flatMap { likeliest(of: $0, among: groups, for: rows[index].clue) }
        }
      if let group {
        groups[group].append(index)
        continue
      }
      if let identity = identities[index] { byIdentity[identity] = groups.count }
      byName[name, default: []].append(groups.count)
      groups.append([index])
    }
    return groups.map { SourceRow(gathering: $0.map(numberedRow)) }
  }

  /// Picks the namesake that a row with no id means. A diary row is about one that was seen, and likely spelt the same.
  private func likeliest(of namesakes: [Int], among groups: [[Int]], for clue: FilmClue) -> Int? {
    func fit(_ group: Int) -> Int {
      let isSeen = groups[group].contains { rows[$0].claims.contains { $0.slot == .seen } }
      return (isSeen ? 2 : 0) + (rows[groups[group][0]].clue.title == clue.title ? 1 : 0)
    }
    return namesakes.filter { !rows[groups[$0][0]].clue.contradicts(clue) }.max { fit($0) < fit($1) }
  }

  /// Returns the row, with its index as the order of each claim that has no order of its own.
  private func numberedRow(_ index: Int) -> SourceRow {
    var row = rows[index]
    for claim in row.claims.indices where row.claims[claim].order == nil { row.claims[claim].order = index }
    return row
  }
}

extension SourceRow {
  /// Merges the rows of one film into a row with one claim for each slot, and adds the implied claims. An export's
  /// fingerprint depends on the order of the claims.
  fileprivate init(gathering rows: [SourceRow]) {
    self = rows[0]
    clue = (rows.first { $0.clue.trust != .neverMatch } ?? rows[0]).clue
    places = rows.flatMap(\.places)
    for row in rows.dropFirst() { strippedTexts.merge(row.strippedTexts) { first, _ in first } }
    claims = []
    let all = rows.flatMap(\.claims)
    gatherOpinions(all.filter { !$0.isViewing && $0.copy == nil })
    claims += Self.viewings(in: rows)
    addImpliedClaims()
    // Our own table repeats a film's copies in each of its rows.
    var uids: Set<String> = []
    claims += all.filter { claim in
      guard let copy = claim.copy else { return false }
      return copy.uid.map { uids.insert($0).inserted } ?? true
    }
  }

  private mutating func gatherOpinions(_ given: [Claim]) {
    var indices: [Claim.Slot: Int] = [:]
    for claim in given {
      guard let index = indices[claim.slot] else {
        indices[claim.slot] = claims.count
        claims.append(claim)
        continue
      }
      if claim.strength == .stated, claims[index].strength == .incidental { claims[index].strength = .stated }
      if claim.slot == .note {
        claims[index].text = claims[index].text.adding(paragraph: claim.text)
      } else if claims[index].isImplied, !claim.isImplied {
        claims[index] = claim
      } else if !claim.isImplied, let rating = claim.rating, rating != claims[index].rating {
        otherRatings.append(rating)
      }
    }
  }

  /// Adds the implied claims: the newest rated viewing rates the film, and a viewing or rating makes it seen.
  private mutating func addImpliedClaims() {
    let viewings = claims.filter(\.isViewing)
    let newest = viewings.filter { $0.rating != nil }.max { first, second in
      (first.date?.packed ?? 0, first.order ?? 0) < (second.date?.packed ?? 0, second.order ?? 0)
    }
    if let newest, !claims.contains(where: { $0.slot == .rating }) { claims.append(.rated(newest.rating, .implied)) }
    claims.removeAll { $0.slot == .rating && $0.rating == nil }
    guard !claims.contains(where: { $0.slot == .seen }),
      let proof = claims.first(where: { $0.isViewing || $0.slot == .rating && !clue.isFromOwnExport })
    else { return }
    claims.append(Claim(Claim.seen().value, .implied, order: proof.order ?? viewings.first?.order))
  }

  /// Merges a viewing that two files both have, as Letterboxd's diary and reviews do. Two rows of one file stay two.
  private static func viewings(in rows: [SourceRow]) -> [Claim] {
    var found: [(claim: Claim, key: String, files: Set<String>)] = []
    var byDate: [CalendarDate?: [Int]] = [:]
    let hasHistory = rows.contains { $0.claims.contains { $0.isViewing && !$0.isImplied } }
    for row in rows {
      // Digits are dropped from the name, so that the pages of a split file count as one file.
      let file = rows.count == 1 ? "" : row.places[0].file.filter { !$0.isNumber }
      for claim in row.claims where !(hasHistory && claim.isImplied) {
        guard let key = claim.viewing?.key else { continue }
        let others = byDate[claim.date, default: []].suffix(50).filter { !found[$0].files.contains(file) }
        let duplicate = others.first { found[$0].key == key } ?? others.first { found[$0].key.isEmpty || key.isEmpty }
        guard let duplicate else {
          byDate[claim.date, default: []].append(found.count)
          found.append((claim, key, [file]))
          continue
        }
        found[duplicate].files.insert(file)
        if claim.strength != .incidental, found[duplicate].claim.strength == .incidental {
          found[duplicate].claim.strength = .stated
        }
        for field in [Claim.Field.text, .rating, .tags] where found[duplicate].claim[field] == .none {
          found[duplicate].claim.take(field, from: claim)
        }
      }
    }
    return withOwnKeys(found.map(\.claim))
  }

  /// Gives each viewing that has no key, or shares one, a key made of its date and its number on that date.
  private static func withOwnKeys(_ viewings: [Claim]) -> [Claim] {
    let uses = Dictionary(viewings.map { ($0.slot, 1) }, uniquingKeysWith: +)
    var counts: [CalendarDate?: Int] = [:]
    return viewings.map { claim in
      counts[claim.date, default: 0] += 1
      guard claim.slot == .viewing("") || uses[claim.slot] != 1 else { return claim }
      var claim = claim
      let key = (claim.date?.description ?? "") + "#" + String(counts[claim.date, default: 0])
      claim.changeViewing { $0.key = key }
      return claim
    }
  }
}
