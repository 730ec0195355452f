import MovieSwiftCore
import MoviesMerge
import Platform

extension OwnExport {
  /// How a row's claims compare with one candidate film's present and past values.
  struct Familiarity {
    /// The row's claims. Where exporting alone altered a text, the collection's text replaces it.
    var claims: [Claim] = []
    var recognitions: [Claim.Slot: Recognition] = [:]
    /// The slots in which the film has or had just what the claim says.
    var familiarSlots: Set<Claim.Slot> = []
  }

  /// A viewing that the film has or had.
  private struct PastViewing {
    let id: Viewing.ID
    let uid: String?
    /// The viewing as it is now, or nil if it was removed.
    let present: Viewing?
  }

  /// Compares claims with a candidate film. The claims must name real lists where known, as the result's slots do.
  func familiarity(of claims: [Claim], with candidate: Candidate) throws -> Familiarity {
    let record = candidate.record
    let keys = try [candidate.formerID, record.film.id].uniqued().compactMap(library.identities.key(of:))
    var result = Familiarity(claims: claims)
    try restorePartialDates(in: &result, of: record)
    try recognizeViewings(in: &result, of: record, knownAs: keys)
    for (index, claim) in claims.enumerated() {
      switch claim.value {
      case .viewing: continue
      case .rating: try compare(at: index, in: &result, with: .rated(record.rating), items: keys.map(ItemKey.film))
      case .note(let text):
        let mine = record.note.adding(paragraph: text) == record.note ? text : record.note
        try compare(at: index, in: &result, with: .noted(mine), items: keys.map(ItemKey.film))
      case .entry(let entry):
        guard state[entry.list] != nil else { continue }
        let mine = try library.entry(for: record.film.id, on: entry.list).map {
          Claim.listed(on: entry.list, note: $0.note)
        }
        try compare(at: index, in: &result, with: mine, items: keys.map { .entry(entry.list, $0) })
      case .copy(let copy): try recognize(copy, in: &result)
      }
    }
    return result
  }

  /// Compares one claim with `mine`, which is nil if the collection lacks the item. `items` are the item's past keys.
  private func compare(at index: Int, in result: inout Familiarity, with mine: Claim?, items: [ItemKey]) throws {
    let claim = result.claims[index]
    var recognition = result.recognitions[claim.slot] ?? Recognition()
    var isFamiliar = true
    if let mine {
      for field in claim.mergedFields where claim[field] != mine[field] && (claim[field] != .none || field == .date) {
        if claim.digest(of: field) == mine.digest(of: field) {
          result.claims[index].take(field, from: mine)
        } else if try items.contains(where: { try claim.has(field, among: library.pastValues.digests(of: $0)) }) {
          recognition.outdatedFields.append(field)
        } else {
          isFamiliar = false
        }
      }
    } else {
      recognition.wasRemoved = try items.contains(where: wasRemoved)
      isFamiliar = recognition.wasRemoved
    }
    if recognition != Recognition() { result.recognitions[claim.slot] = recognition }
    if isFamiliar { result.familiarSlots.insert(claim.slot) }
  }

  private func recognize(_ claim: CopyClaim, in result: inout Familiarity) throws {
    guard let uid = claim.uid else { return }
    var recognition = Recognition()
    if let mine = try library.copy(withHiddenID: uid) {
      let digests = try library.pastValues.digests(of: .copy(uid))
      let fields = { (details: Copy.Details) in try Fields(details) }
      let (theirs, own) = try (fields(claim.details), fields(mine.details))
      let differing = Field.allCases.filter { theirs[$0] != own[$0] }
      guard differing.allSatisfy({ digests.contains($0.digest(of: theirs[$0])) }) else { return }
      if !differing.isEmpty { recognition.outdatedFields = [.text] }
    } else {
      guard try wasRemoved(.copy(uid)) else { return }
      recognition.wasRemoved = true
    }
    result.recognitions[.copy(uid)] = recognition
    result.familiarSlots.insert(.copy(uid))
  }

  /// A review from a year or a month goes to Letterboxd with no date and no tags. This gives its claim those back.
  private func restorePartialDates(in result: inout Familiarity, of record: FilmRecord) throws {
    var candidates = record.viewings.filter { $0.date?.day == nil }
    for (index, claim) in result.claims.enumerated() where claim.isViewing && claim.date == nil && claim.text != nil {
      let digest = claim.digest(of: .text)
      let found = try candidates.firstIndex { viewing in
        if MovieSwiftCore.Field.note.looseDigest(of: viewing.note) == digest { return true }
        guard let uid = try library.identities.hiddenID(of: viewing.id) else { return false }
        return try claim.has(.text, among: library.pastValues.digests(of: .viewing(uid)))
      }
      guard claim.viewing?.hiddenID == nil, let found else { continue }
      result.claims[index].date = candidates.remove(at: found).date
    }
  }

  /// Pairs each viewing claim with a different viewing of the film, trying the surest tests first.
  private func recognizeViewings(in result: inout Familiarity, of record: FilmRecord, knownAs keys: [FilmKey]) throws {
    var unpaired = result.claims.indices.filter { result.claims[$0].isViewing }
    var taken: Set<Viewing.ID> = []
    func pair(with viewings: (Claim) throws -> [PastViewing], where fits: (Claim, PastViewing) throws -> Bool) throws {
      unpaired = try unpaired.filter { index in
        let claim = result.claims[index]
        guard let found = try viewings(claim).first(where: { try !taken.contains($0.id) && fits(claim, $0) }) else {
          return true
        }
        taken.insert(found.id)
        result.recognitions[claim.slot, default: Recognition()].viewing = found.id
        let mine = found.present.map { Claim.watched(ViewingClaim($0, key: "")) }
        try compare(at: index, in: &result, with: mine, items: found.uid.map { [.viewing($0)] } ?? [])
        return false
      }
    }
    /// Whether the viewing has or had the claim's value in each of the fields. An empty value fits any but a date.
    func hasOrHad(_ fields: [Claim.Field], of claim: Claim, _ viewing: PastViewing) throws -> Bool {
      let mine = viewing.present.map { Claim.watched(ViewingClaim($0, key: "")) }
      let lacking = fields.filter {
        (claim[$0] != .none || $0 == .date) && claim.digest(of: $0) != mine?.digest(of: $0)
      }
      guard !lacking.isEmpty else { return true }
      let digests = try viewing.uid.map { try library.pastValues.digests(of: .viewing($0)) } ?? []
      return lacking.allSatisfy { claim.has($0, among: digests) }
    }

    let present = try record.viewings.map {
      PastViewing(id: $0.id, uid: try library.identities.hiddenID(of: $0.id), present: $0)
    }
    func sameHiddenID(as claim: Claim) throws -> [PastViewing] {
      try [claim.viewing?.hiddenID.flatMap(viewing(withHiddenID:))].compactMap { $0 }
    }
    func allPresent(_ claim: Claim) -> [PastViewing] { present }
    try pair(with: sameHiddenID) { claim, viewing in
      guard viewing.present == nil else { return true }
      // The viewing may be gone because `match` merged it into one of the same day, which then stands for it.
      let wasJoined = keys.count > 1 && record.viewings.contains { $0.date == claim.date }
      return try !wasJoined && wasRemoved(.viewing(viewing.uid ?? ""))
    }
    try pair(with: allPresent) { claim, viewing in
      viewing.present.map { claim.viewing?.viewing(id: $0.id) == $0 } == true
    }
    guard !unpaired.isEmpty else { return }
    let former = try formerViewings(of: keys)
    func presentAndFormer(_ claim: Claim) -> [PastViewing] { present + former }
    try pair(with: presentAndFormer) { claim, viewing in try hasOrHad(Claim.Field.allCases, of: claim, viewing) }
    try pair(with: allPresent) { claim, viewing in
      try claim.viewing?.hiddenID == nil && claim.date != viewing.present?.date && hasOrHad([.date], of: claim, viewing)
    }
  }

  /// The viewings that were removed from the film, or moved to another.
  private func formerViewings(of keys: [FilmKey]) throws -> [PastViewing] {
    try keys.flatMap { try library.pastValues.items(whose: .film, was: $0.description) }.compactMap { item in
      if case .viewing(let uid) = item { try viewing(withHiddenID: uid) } else { nil }
    }
  }

  private func viewing(withHiddenID uid: String) throws -> PastViewing? {
    guard let id = try library.identities.viewing(withHiddenID: uid) else { return nil }
    let record = try library.identities.film(ofViewing: id).flatMap(library.record)
    return PastViewing(id: id, uid: uid, present: record?.viewings.first { $0.id == id })
  }
}

extension Claim {
  /// Whether the field's value is one of an item's past values, whichever release noted them.
  fileprivate func has(_ field: Field, among digests: Set<Int>) -> Bool {
    digests.contains(digest(of: field))
      || field == .text && digests.contains(MovieSwiftCore.Field.note.digestIgnoringSpacing(of: text))
  }

  /// The digest that this value has among an item's past values.
  fileprivate func digest(of field: Field) -> Int {
    typealias Stored = MovieSwiftCore.Field
    let mark = self[field] == .yes ? Stored.yes : nil
    return switch field {
    case .date: Stored.date.digest(of: date?.description)
    case .rating: Stored.rating.digest(of: rating?.description)
    case .text: Stored.note.looseDigest(of: text)
    case .tags: Stored.tags.looseDigest(of: viewing?.tags.nonEmpty?.json.text)
    case .company: Stored.company.looseDigest(of: viewing?.company.nonEmpty?.json.text)
    case .rewatch: Stored.rewatch.digest(of: mark)
    case .spoiler: Stored.spoiler.digest(of: mark)
    case .isPrivate: Stored.isPrivate.digest(of: mark)
    }
  }
}
