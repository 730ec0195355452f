import MovieSwiftCore
import Platform

/// The three things that can happen to a fact: it is new, it changed at the source, or it is gone there.
/// In each, what the user did here wins. A disagreement comes back as words for the report.
extension Draft {
  struct Outcome {
    /// The fact as it is to be remembered.
    let kept: Fact
    var conflict: String?
    /// What of the conflict could go the export's way instead.
    var disputed: [Dispute.Matter] = []
  }

  /// `claimed` are viewings that this source already accounts for.
  mutating func assert(
    _ fact: Fact, of film: Film, claimed: inout Set<Viewing.ID>, replacing other: MovieID? = nil
  ) -> Outcome {
    var kept = fact
    var conflict: String?
    var disputed: [Dispute.Matter] = []
    kept.order = nil
    kept.isOwned = nil
    kept.joinedTo = nil
    var record = state.records.removeValue(forKey: film.id) ?? FilmRecord(film)
    defer { state.records[film.id] = record }
    switch fact.slot {
    case .list(let list):
      guard takesFilms(list) else { break }
      let existing = entry(for: film.id, on: list)
      var entry = existing ?? ListEntry(movie: film.id, added: fact.date)
      entry.note = entry.note.adding(paragraph: fact.text)
      put(entry, on: list, order: fact.order, replacing: other)
      if fact.isCover == true, state[list]?.cover == nil || state[list]?.cover == other { state[list]?.cover = film.id }
      kept.isOwned = existing == nil ? true : nil
    case .rating:
      kept.isOwned = record.rating == nil ? true : nil
      record.rating = record.rating ?? fact.rating
      if record.rating != fact.rating, fact.isImplied != true {
        conflict = Self.clash("the rating", record.rating, fact.rating)
        disputed = [.rating]
      }
    case .note:
      let note = record.note.adding(paragraph: fact.text)
      kept.isOwned = note == record.note ? nil : true
      if record.note != nil, note != record.note { kept.joinedTo = Fact.Original(Fact(.note, text: record.note)) }
      record.note = note
    case .viewing:
      let known = fact.slot.hiddenID.flatMap { knownViewings[$0] }
      if let removed = fact.slot.hiddenID.flatMap({ removedViewings[$0] }) {
        kept.viewingID = removed
        conflict = "\(fact.viewingName) is in the export, but you removed it here"
        disputed = [.removedHere]
      } else if let known, known.film != film.id {
        kept.viewingID = known.id
        conflict = "\(fact.viewingName) is of another film here"
      } else if let twin = record.viewings.first(where: { $0.id == known?.id })
        ?? record.twin(of: fact, besides: claimed, mustAgree: other != nil)
      {
        if twin.date != fact.date {
          conflict = Self.clash("the date of a viewing", twin.date, fact.date)
        } else if !fact.agrees(with: twin) {
          conflict = Self.clash("the rating of \(fact.viewingName)", twin.rating, fact.rating)
        }
        if twin.date != fact.date { disputed.append(.date) }
        if !fact.agrees(with: twin) { disputed.append(.rating) }
        var joined = twin.adding(fact)
        // Both texts are edits of one, and may share paragraphs.
        if known != nil { joined.note = twin.note.merging(fact.text) }
        if joined != twin { kept.joinedTo = Fact.Original(Fact(twin, slot: fact.slot)) }
        record.put(joined)
        kept.viewingID = twin.id
        claimed.insert(twin.id)
      } else {
        let id = fact.viewingID ?? ids.nextViewing()
        record.put(fact.viewing(id: id))
        kept.viewingID = id
        kept.isOwned = true
        claimed.insert(id)
      }
    }
    return Outcome(kept: kept, conflict: conflict, disputed: disputed)
  }

  mutating func update(from old: Fact, to new: Fact, of film: MovieID) -> Outcome {
    let kept = new.succeeding(old)
    var conflict: String?
    var disputed: [Dispute.Matter] = []
    /// The source's new value, unless the user changed the old one here.
    func merged<Value: Equatable>(
      _ matter: Dispute.Matter, _ name: String, _ field: KeyPath<Fact, Value?>, here: Value?
    ) -> Value? {
      let before = old[keyPath: field]
      let after = new[keyPath: field]
      if before == after || here == after { return here }
      if here == before { return after }
      if new.isImplied != true {
        conflict = Self.clash(name, here, after)
        disputed.append(matter)
      }
      return here
    }
    switch new.slot {
    case .list(let list):
      guard var entry = entry(for: film, on: list) else {
        if takesFilms(list), new.isImplied != true, let was = old.date, new.date ?? was > was {
          conflict = "it joined a list again in the export, but you removed it here"
          disputed = [.removedHere]
        }
        break
      }
      entry.note = merged(.text, "its note in a list", \.text, here: entry.note)
      if old.isImplied == true, old.isOwned == true { entry.added = entry.added ?? new.date }
      put(entry, on: list)
    case .rating:
      let rating = merged(.rating, "the rating", \.rating, here: state.records[film]?.rating)
      state.records[film]?.rating = rating
    case .note:
      let here = state.records[film]?.note
      let original = old.joinedTo?.text
      let isAsLeft = here == original.adding(paragraph: old.text)
      let note = isAsLeft ? original.adding(paragraph: new.text) : merged(.text, "the note", \.text, here: here)
      state.records[film]?.note = note
    case .viewing:
      let name = old.viewingName
      guard let viewing = state.records[film]?.viewings.first(where: { $0.id == old.viewingID }) else {
        if !old.saysTheSame(as: new) {
          conflict = "\(name) changed in the export, but you removed it here"
          disputed = [.removedHere]
        }
        break
      }
      var here = Fact(viewing, slot: new.slot)
      here.date = merged(.date, "the date of \(name)", \.date, here: here.date)
      here.rating = merged(.rating, "the rating of \(name)", \.rating, here: here.rating)
      here.text = merged(.text, "the note of \(name)", \.text, here: here.text)
      here.tags = merged(.tags, "the tags of \(name)", \.tags, here: here.tags)
      here.isRewatch = merged(.rewatch, "the rewatch mark of \(name)", \.isRewatch, here: here.isRewatch)
      state.records[film]?.put(here.viewing(id: viewing.id))
    }
    return Outcome(kept: kept, conflict: conflict, disputed: disputed)
  }

  /// Takes away what an import brought, unless the user has changed it since. Retract "seen" last.
  mutating func retract(_ fact: Fact, of film: MovieID) -> String? {
    guard fact.isOwned == true, let here = current(fact, of: film), var record = state.records[film] else { return nil }
    defer { state.records[film] = record }
    switch fact.slot {
    case .list(let list):
      guard here.text == fact.text else { return "it left a list in the export, but has your note there" }
      if list != .builtIn(.seen) || record.viewings.isEmpty && record.rating == nil { remove(film, from: list) }
    case .rating:
      guard here.rating == fact.rating else { return Self.clash("the rating", here.rating, nil) }
      record.rating = nil
    case .note:
      let original = fact.joinedTo?.text
      guard record.note == original.adding(paragraph: fact.text) else {
        return "the note left the export, but you changed it here"
      }
      record.note = original
    case .viewing:
      guard here.saysTheSame(as: fact) else {
        return "\(fact.viewingName) left the export, but you changed it here"
      }
      record.viewings.removeAll { $0.id == fact.viewingID }
    }
    return nil
  }

  /// Takes back what a fact added to a viewing that was here before it. What the user has changed since stays.
  mutating func unjoin(_ fact: Fact, of film: MovieID) {
    guard fact.isViewing, var here = current(fact, of: film), let id = here.viewingID else { return }
    if let original = fact.joinedTo {
      let before = Fact(
        fact.slot, rating: original.rating, text: original.text, tags: original.tags, isRewatch: original.isRewatch)
      let joined = Fact(before.viewing(id: id).adding(fact), slot: fact.slot)
      if here.rating == joined.rating { here.rating = before.rating }
      if joined.text != before.text { here.text = here.text.removing(paragraph: fact.text) }
      if here.tags == joined.tags { here.tags = before.tags }
      if here.isRewatch == joined.isRewatch { here.isRewatch = before.isRewatch }
    } else {
      // Release 1.0.0 did not note what it joined, but a review can be told by its words.
      here.text = here.text.removing(paragraph: fact.text)
    }
    state.records[film]?.put(here.viewing(id: id))
  }

  /// What stands in the fact's place here now. Nil where nothing does.
  func current(_ fact: Fact, of film: MovieID) -> Fact? {
    let record = state.records[film]
    switch fact.slot {
    case .list(let list):
      return entry(for: film, on: list).map {
        Fact(fact.slot, date: $0.added, text: $0.note, isCover: state[list]?.cover == film ? true : nil)
      }
    case .rating: return record?.rating.map { Fact(.rating, rating: $0) }
    case .note: return record?.note.map { Fact(.note, text: $0) }
    case .viewing: return record?.viewings.first { $0.id == fact.viewingID }.map { Fact($0, slot: fact.slot) }
    }
  }

  private static func clash<Value>(_ name: String, _ here: Value?, _ there: Value?) -> String {
    "\(name) is \(words(here)) here and \(words(there)) in the export"
  }

  static func words<Value>(_ value: Value?) -> String {
    value.map { ($0 as? Rating)?.words ?? "“\(String(describing: $0).prefix(40))”" } ?? "none"
  }
}

extension [Fact] {
  /// Being seen goes last, since it can only go once the viewings and the rating have.
  var inOrderOfRetraction: [Fact] { sorted(on: { $0.slot == .list(.builtIn(.seen)) ? 1 : 0 }) }
}

extension Fact {
  var viewingName: String { "the viewing \(date?.description ?? "with no date")" }

  fileprivate func agrees(with viewing: Viewing) -> Bool { rating.agrees(with: viewing.rating) }
}

extension FilmRecord {
  /// A viewing logged in both places is one. Moved from another film, it `mustAgree`, so that nothing is lost.
  fileprivate func twin(of fact: Fact, besides claimed: Set<Viewing.ID>, mustAgree: Bool) -> Viewing? {
    let sameDay = viewings.filter { $0.date == fact.date && !claimed.contains($0.id) }
    return sameDay.first { $0 == fact.viewing(id: $0.id) } ?? sameDay.first(where: fact.agrees)
      ?? (mustAgree ? nil : sameDay.first)
  }
}

extension Viewing {
  fileprivate func adding(_ fact: Fact) -> Viewing {
    Viewing(
      id: id, date: date, rating: rating ?? fact.rating, isRewatch: isRewatch || fact.isRewatch == true,
      note: note.adding(paragraph: fact.text), tags: (tags + (fact.tags ?? [])).uniqued(by: Folding.caseless))
  }
}
