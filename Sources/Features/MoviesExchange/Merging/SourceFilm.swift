import MovieSwiftCore
import Platform

/// All the rows of an export that are about one film.
struct SourceFilm: Sendable {
  let service: String
  var clue: FilmClue
  /// One for each slot.
  var facts: [Fact] = []
  var places: [(file: String, line: Int)] = []
  /// Ratings that its rows give besides the one in `facts`.
  var otherRatings: [Rating] = []
  var copies: [ImportedCopy] = []
}

extension ImportFile {
  /// Gathers rows into films. Ids and addresses part namesakes; a row with neither joins by name and year.
  var films: [SourceFilm] {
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
    return groups.map { SourceFilm($0.map(numberedRow)) }
  }

  /// A diary row can only be about a namesake that was seen, and most likely one spelt just like it.
  private func likeliest(of namesakes: [Int], among groups: [[Int]], for clue: FilmClue) -> Int? {
    func fit(_ group: Int) -> Int {
      let isSeen = groups[group].contains { rows[$0].facts.contains { $0.slot == .list(.builtIn(.seen)) } }
      return (isSeen ? 2 : 0) + (rows[groups[group][0]].clue.title == clue.title ? 1 : 0)
    }
    return namesakes.filter { !rows[groups[$0][0]].clue.contradicts(clue) }.max { fit($0) < fit($1) }
  }

  /// A fact with no place of its own in a list has its row's.
  private func numberedRow(_ index: Int) -> SourceRow {
    var row = rows[index]
    for fact in row.facts.indices where row.facts[fact].order == nil { row.facts[fact].order = index }
    return row
  }
}

extension SourceFilm {
  fileprivate init(_ rows: [SourceRow]) {
    self.init(
      service: rows[0].service, clue: (rows.first { $0.clue.trust != .neverMatch } ?? rows[0]).clue,
      places: rows.map { ($0.file, $0.line) })
    // Our own table repeats a film's copies in each of its rows.
    var uids: Set<String> = []
    copies = rows.flatMap(\.copies).filter { copy in copy.uid.map { uids.insert($0).inserted } ?? true }
    var slots: [Fact.Slot: Int] = [:]
    for fact in rows.flatMap(\.facts) where !fact.isViewing {
      guard let index = slots[fact.slot] else {
        slots[fact.slot] = facts.count
        facts.append(fact)
        continue
      }
      if fact.isIncidental == nil, fact.isImplied != true { facts[index].isIncidental = nil }
      if fact.slot == .note, let text = fact.text {
        facts[index].text = facts[index].text.adding(paragraph: text)
      } else if facts[index].isImplied == true, fact.isImplied != true {
        facts[index] = fact
      } else if fact.slot == .rating, fact.isImplied != true, fact.rating != facts[index].rating {
        otherRatings += [fact.rating].compactMap { $0 }
      }
    }
    let viewings = Self.viewings(in: rows)
    facts += viewings

    let newest = viewings.filter { $0.rating != nil }.max {
      ($0.date?.packed ?? 0, $0.order ?? 0) < ($1.date?.packed ?? 0, $1.order ?? 0)
    }
    if slots[.rating] == nil, let newest { facts.append(Fact(.rating, rating: newest.rating, isImplied: true)) }
    facts.removeAll { $0.slot == .rating && $0.rating == nil }
    let isOwn = rows[0].clue.isFromOwnExport
    if slots[.list(.builtIn(.seen))] == nil,
      let proof = facts.first(where: { $0.isViewing || $0.slot == .rating && !isOwn })
    {
      facts.append(Fact(.list(.builtIn(.seen)), isImplied: true, order: proof.order ?? viewings.first?.order))
    }
  }

  /// A viewing that two files both have, as Letterboxd's diary and reviews do, is one. Two rows of one file are two.
  private static func viewings(in rows: [SourceRow]) -> [Fact] {
    var found: [(fact: Fact, entry: String?, kinds: Set<String>)] = []
    var byDate: [CalendarDate?: [Int]] = [:]
    let hasHistory = rows.contains { $0.facts.contains { $0.isViewing && $0.isImplied != true } }
    for row in rows {
      // The pages of a split file are one file.
      let kind = rows.count == 1 ? "" : row.file.filter { !$0.isNumber }
      for fact in row.facts where fact.isViewing && !(hasHistory && fact.isImplied == true) {
        let others = byDate[fact.date, default: []].suffix(50).filter { !found[$0].kinds.contains(kind) }
        if let index = others.first(where: { found[$0].entry == row.entry })
          ?? others.first(where: { found[$0].entry == nil || row.entry == nil })
        {
          found[index].kinds.insert(kind)
          if fact.isIncidental == nil { found[index].fact.isIncidental = nil }
          found[index].fact.text = found[index].fact.text ?? fact.text
          found[index].fact.rating = found[index].fact.rating ?? fact.rating
          found[index].fact.tags = found[index].fact.tags ?? fact.tags
        } else {
          byDate[fact.date, default: []].append(found.count)
          found.append((fact, row.entry, [kind]))
        }
      }
    }
    let uses = Dictionary(found.map { ($0.entry, 1) }, uniquingKeysWith: +)
    var counts: [CalendarDate?: Int] = [:]
    var hiddenIDs: Set<String> = []
    return found.map { fact, entry, _ in
      var fact = fact
      counts[fact.date, default: 0] += 1
      if let uid = fact.slot.hiddenID, hiddenIDs.insert(uid).inserted { return fact }
      fact.slot = .viewing(
        (uses[entry] == 1 ? entry : nil) ?? "\(fact.date?.description ?? "")#\(counts[fact.date, default: 0])")
      return fact
    }
  }
}
