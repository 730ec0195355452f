import MovieSwiftCore
import Platform

/// Merges the copies that an export gives. None is ever removed, and what the user changed or removed stays so. Pure.
struct CopyMerge {
  private var byFilm: [MovieID: [Copy.ID]] = [:]
  private var byHiddenID: [String: Copy.ID] = [:]

  init(_ state: MoviesState) {
    for copy in state.copies.values.sorted(on: \.id) { index(copy) }
  }

  /// Returns what is to be remembered of the row.
  mutating func merge(_ given: [ImportedCopy], of film: Film, into row: ImportedFilm, in draft: inout Draft)
    -> [ImportedCopy]
  {
    var unpaired = row.copies ?? []
    var pairs: [(new: ImportedCopy, old: ImportedCopy?)] = given.map { ($0, nil) }
    let tests: [(ImportedCopy, ImportedCopy) -> Bool] = [
      { $0.uid != nil && $0.uid == $1.uid }, { $0.uid == nil && $0.details == $1.details },
      { $0.uid == nil && $0.details.barcode != nil && $0.details.barcode == $1.details.barcode },
      { $0.uid == nil && $0.details.format == $1.details.format },
    ]
    for test in tests {
      for index in pairs.indices where pairs[index].old == nil {
        pairs[index].old = unpaired.firstIndex { test(pairs[index].new, $0) }.map { unpaired.remove(at: $0) }
      }
    }
    var claimed = Set((row.copies ?? []).compactMap(\.uid) + given.compactMap(\.uid))
    return unpaired
      + pairs.map { new, old in
        var kept = new
        if let old {
          kept.uid = old.uid
          if let id = old.uid.flatMap({ byHiddenID[$0] }), let here = draft.state.copies[id]?.details {
            draft.state.copies[id]?.details = here.following(from: old.details, to: new.details, keepingOwn: true)
          }
        } else {
          kept.uid = add(new, of: film, as: row.clue, besides: claimed, to: &draft)
          claimed.formUnion([kept.uid].compactMap { $0 })
        }
        return kept
      }
  }

  /// A copy that is here already, by its hidden id or by nothing telling the two apart, only has its gaps filled.
  private mutating func add(
    _ new: ImportedCopy, of film: Film, as clue: FilmClue, besides claimed: Set<String>, to draft: inout Draft
  )
    -> String
  {
    let others = byFilm[film.id, default: []].compactMap { draft.state.copies[$0] }.filter { !claimed.contains($0.uid) }
    let known = new.uid.flatMap { byHiddenID[$0] }.flatMap { draft.state.copies[$0] }
    if let twin = known ?? others.first(where: { $0.details.mayBe(new.details) }) {
      draft.state.copies[twin.id]?.details = twin.details.following(
        from: Copy.Details(), to: new.details, keepingOwn: true)
      return twin.uid
    }
    var seed = "copy|\(clue.identity ?? clue.nameKey)|\(new.details.format ?? "")"
    while byHiddenID[String(hiddenIDFrom: seed)] != nil || claimed.contains(String(hiddenIDFrom: seed)) { seed += "+" }
    let copy = Copy(
      id: draft.ids.nextCopy(), uid: new.uid ?? String(hiddenIDFrom: seed), film: film.id, added: new.added,
      details: new.details)
    draft.state.copies[copy.id] = copy
    draft.state.records[film.id] = draft.state.records[film.id] ?? FilmRecord(film)
    index(copy)
    return copy.uid
  }

  private mutating func index(_ copy: Copy) {
    byFilm[copy.film, default: []].append(copy.id)
    byHiddenID[copy.uid] = copy.id
  }
}

extension Copy.Details {
  fileprivate func mayBe(_ other: Self) -> Bool {
    format.agrees(with: other.format) && barcode.agrees(with: other.barcode) && edition.agrees(with: other.edition)
      && (format == Copy.fileFormat) == (other.format == Copy.fileFormat)
  }
}

/// A copy as this program's own exports write it.
struct ExportedCopy: Decodable {
  private enum CodingKeys: String, CodingKey {
    case format, edition, place, barcode, note, lentTo, lentOn, due, added, uid
  }

  let copy: ImportedCopy

  init(from decoder: any Decoder) throws {
    let fields = try decoder.container(keyedBy: CodingKeys.self)
    let text = { (key: CodingKeys) in try fields.decodeIfPresent(String.self, forKey: key) }
    let day = { (key: CodingKeys) in try text(key).flatMap { CalendarDate($0) } }
    var details = Copy.Details()
    (details.format, details.edition, details.place) = try (text(.format), text(.edition), text(.place))
    (details.barcode, details.note) = try (text(.barcode), text(.note))
    details.loan = try text(.lentTo).map { try Copy.Loan(to: $0, since: day(.lentOn), due: day(.due)) }
    copy = try ImportedCopy(uid: text(.uid).flatMap { $0.isHiddenID ? $0 : nil }, added: day(.added), details: details)
  }
}
