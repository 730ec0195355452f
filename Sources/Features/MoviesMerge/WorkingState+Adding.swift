import MovieSwiftCore
import Platform

/// Says which existing item a new claim may or must be merged with.
struct Placement {
  /// The viewing that the claim is known to be about, whatever its day.
  var viewing: Viewing.ID?
  /// The id for the viewing, if one has to be made.
  var newViewing: Viewing.ID?
  /// The viewings that the claim is known not to be about.
  var otherViewings: Set<Viewing.ID> = []
  /// The hidden ids of the copies that the claim is known not to be about.
  var otherCopies: Set<String> = []
  /// The film that the claim is moved from. The claim takes that film's positions on lists, and joins a viewing only if
  /// their ratings agree, so that nothing is lost.
  var movedFrom: MovieID?
}

/// A new claim never replaces anything. It creates its item if that is missing, and otherwise fills the item's gaps.
extension WorkingState {
  /// Returns the claim's trace, and the fields in which the collection has another value.
  mutating func add(_ claim: Claim, to film: Film, _ placement: Placement) -> (trace: Trace, clashes: [Claim.Field]) {
    startRecord(of: film)
    var trace = Trace(claim)
    var clashes: [Claim.Field] = []
    switch claim.value {
    case .entry(let entry): trace.wasCreatedBySource = add(entry, order: claim.order, to: film.id, placement)
    case .rating(let rating, _):
      let mine = state.records[film.id]?.rating
      trace.wasCreatedBySource = mine == nil
      state.records[film.id]?.rating = mine ?? rating
      if !mine.agrees(with: rating), !claim.isImplied { clashes = [.rating] }
    case .note(let text):
      let mine = state.records[film.id]?.note
      let joined = mine.adding(paragraph: text)
      trace.wasCreatedBySource = joined != mine
      if mine != nil, joined != mine { trace.original = Trace.Original(.noted(mine)) }
      state.records[film.id]?.note = joined
    case .viewing(let viewing): clashes = add(viewing, to: film.id, placement, noting: &trace)
    case .copy(let copy): trace = Trace(copy: add(copy, to: film.id, placement))
    }
    return (trace, clashes)
  }

  /// Returns whether the entry is new.
  private mutating func add(_ claim: EntryClaim, order: Int?, to film: MovieID, _ placement: Placement) -> Bool {
    guard takesFilms(claim.list) else { return false }
    let existing = entry(for: film, on: claim.list)
    var entry = existing ?? ListEntry(movie: film, added: claim.added)
    entry.note = entry.note.adding(paragraph: claim.note)
    put(entry, on: claim.list, order: order, replacing: placement.movedFrom)
    if claim.isCover, [nil, placement.movedFrom].contains(state[claim.list]?.cover) { state[claim.list]?.cover = film }
    return existing == nil
  }

  private mutating func add(_ claim: ViewingClaim, to film: MovieID, _ placement: Placement, noting trace: inout Trace)
    -> [Claim.Field]
  {
    let known = state.records[film]?.viewings.first { $0.id == placement.viewing }
    guard let existing = known ?? viewing(onDayOf: claim, of: film, placement) else {
      let id = placement.newViewing ?? ids.nextViewing()
      state.records[film]?.put(claim.viewing(id: id))
      trace.viewingID = id
      trace.wasCreatedBySource = true
      return []
    }
    var joined = existing.adding(claim)
    // Where the export names this very viewing, both texts are edits of one, and may share paragraphs.
    let isNamed = known != nil && claim.hiddenID != nil
    if isNamed { joined.note = existing.note.merging(claim.review) }
    if joined != existing { trace.original = Trace.Original(.watched(ViewingClaim(existing, key: claim.key))) }
    state.records[film]?.put(joined)
    trace.viewingID = existing.id
    var clashes: [Claim.Field] = []
    if isNamed, existing.date != claim.date { clashes.append(.date) }
    if !existing.rating.agrees(with: claim.rating) { clashes.append(.rating) }
    return clashes
  }

  /// Finds a viewing on the claim's day, so that one logged both here and at the source is not doubled.
  func viewing(onDayOf claim: ViewingClaim, of film: MovieID, _ placement: Placement) -> Viewing? {
    let sameDay = (state.records[film]?.viewings ?? []).filter { viewing in
      viewing.date == claim.date && !placement.otherViewings.contains(viewing.id)
    }
    return sameDay.first { $0 == claim.viewing(id: $0.id) } ?? sameDay.first { $0.rating.agrees(with: claim.rating) }
      ?? (placement.movedFrom == nil ? sameDay.first : nil)
  }

  /// Adds the copy, or fills the gaps of one that has the same hidden id or can't be told apart from it. Returns the
  /// claim with the copy's hidden id.
  private mutating func add(_ claim: CopyClaim, to film: MovieID, _ placement: Placement) -> CopyClaim {
    var claim = claim
    let others = copies(of: film).filter { !placement.otherCopies.contains($0.uid) }
    if var existing = copy(withHiddenID: claim.uid) ?? others.first(where: { $0.details.mayBe(claim.details) }) {
      existing.details = existing.details.merging(lastSeen: Copy.Details(), seenNow: claim.details)
      put(existing)
      claim.uid = existing.uid
    } else if let uid = claim.uid {
      put(Copy(id: ids.nextCopy(), uid: uid, film: film, added: claim.added, details: claim.details))
    }
    return claim
  }
}

extension Viewing {
  /// The viewing with its gaps filled from the claim, and with the claim's review and tags after its own.
  func adding(_ claim: ViewingClaim) -> Viewing {
    var joined = self
    joined.fillGaps(from: claim.viewing(id: id))
    joined.note = note.adding(paragraph: claim.review)
    return joined
  }
}

extension Copy.Details {
  fileprivate func mayBe(_ other: Self) -> Bool {
    format.agrees(with: other.format) && barcode.agrees(with: other.barcode) && edition.agrees(with: other.edition)
      && (format == Copy.fileFormat) == (other.format == Copy.fileFormat)
  }

  /// Returns these details, updated in each field that only the source has changed.
  func merging(lastSeen: Self, seenNow: Self) -> Self {
    var merged = self
    func merge<Value: Equatable>(_ field: WritableKeyPath<Self, Value>) {
      let verdict = ThreeWay(
        lastSeen: lastSeen[keyPath: field], seenNow: seenNow[keyPath: field], mine: self[keyPath: field])
      if verdict == .takeTheirs { merged[keyPath: field] = seenNow[keyPath: field] }
    }
    for field in Self.textFields { merge(field) }
    merge(\.loan)
    return merged
  }
}
