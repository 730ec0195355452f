import MovieSwiftCore
import Platform

/// A conflict that went the export's way.
struct Settlement {
  let film: Film
  let words: String
  /// What the user had written in its place.
  var lostText: String?

  /// It has the whole text, since nothing else but undo does.
  var warning: String? {
    lostText.map { "\(film.label): your text gives way to the export, and `movies undo` brings it back: “\($0)”" }
  }
}

/// A merge always keeps the user's side, and notes the dispute. Preferring the export is then a step of its own, the
/// same for a conflict of this import and for one of an earlier import.
extension Draft {
  /// Whether the two sides still differ.
  func isOpen(_ dispute: Dispute, of row: ImportedFilm) -> Bool {
    guard let theirs = row.lastWord(on: dispute) else {
      return dispute.matter == .removedThere && current(dispute.fact, of: row.film) != nil
    }
    let here = current(theirs, of: row.film)
    switch dispute.matter {
    case .removedThere: return false
    case .removedHere: return here == nil
    default:
      // A rating or a note can be given again, but not a field of a viewing or an entry that has gone since.
      guard here != nil || theirs.slot == .rating || theirs.slot == .note else { return false }
      let mine = here ?? Fact(theirs.slot)
      return !mine.saysTheSame(as: mine.taking(dispute.matter, from: theirs))
    }
  }

  /// For an open dispute.
  mutating func concede(_ dispute: Dispute, of row: inout ImportedFilm, film: Film) -> Settlement {
    guard let theirs = row.lastWord(on: dispute) else { return drop(dispute.fact, of: film) }
    guard dispute.matter != .removedHere else { return bringBack(theirs, of: &row, film: film) }
    let mine = current(theirs, of: film.id) ?? Fact(theirs.slot)
    let settled = mine.taking(dispute.matter, from: theirs)
    write(settled, of: film)
    let (name, before) = mine.field(dispute.matter)
    let subject = name == theirs.name ? name : "\(name) of \(theirs.name)"
    let words = "\(subject) goes from \(before) to \(settled.field(dispute.matter).words)"
    return Settlement(film: film, words: words, lostText: mine.text(lostTo: settled.text))
  }

  private mutating func drop(_ fact: Fact, of film: Film) -> Settlement {
    var mine = current(fact, of: film.id) ?? fact
    // The user's own note, which the review was joined to, stays.
    let rest = fact.slot == .note ? fact.joinedTo?.text : nil
    if fact.slot == .note {
      write(Fact(.note, text: rest), of: film)
    } else {
      mine.isOwned = true
      _ = retract(mine, of: film.id)
    }
    return Settlement(
      film: film, words: "\(fact.name) goes, as it did in the export", lostText: mine.text(lostTo: rest))
  }

  private mutating func bringBack(_ fact: Fact, of row: inout ImportedFilm, film: Film) -> Settlement {
    var fresh = fact
    fresh.viewingID = nil
    if let uid = fact.slot.hiddenID { removedViewings[uid] = nil }
    var claimed = Set(row.facts.compactMap(\.viewingID))
    let kept = assert(fresh, of: film, claimed: &claimed).kept
    if let index = row.facts.firstIndex(of: fact) { row.facts[index] = kept }
    if fact.isViewing, entry(for: film.id, on: .builtIn(.seen)) == nil {
      put(ListEntry(movie: film.id), on: .builtIn(.seen))
    }
    return Settlement(film: film, words: "\(fact.name), which you had removed, comes back")
  }

  private mutating func write(_ fact: Fact, of film: Film) {
    var record = state.records[film.id] ?? FilmRecord(film)
    switch fact.slot {
    case .list(let list): put(ListEntry(movie: film.id, added: fact.date, note: fact.text), on: list)
    case .rating: record.rating = fact.rating
    case .note: record.note = fact.text
    case .viewing: if let id = fact.viewingID { record.put(fact.viewing(id: id)) }
    }
    state.records[film.id] = record
  }
}

extension Dispute {
  /// A viewing's slot can shift between exports, but its id here does not.
  func isAbout(_ other: Fact) -> Bool {
    fact.isViewing ? other.isViewing && other.viewingID == fact.viewingID : other.slot == fact.slot
  }

  /// Whether conceding it only takes something away.
  func isRemoval(in row: ImportedFilm) -> Bool {
    guard let theirs = row.lastWord(on: self) else { return true }
    return matter == .rating && theirs.rating == nil || matter == .text && theirs.text == nil
  }
}

extension ImportedFilm {
  /// What the source says now of the disputed thing. Nil where it no longer has it.
  func lastWord(on dispute: Dispute) -> Fact? { facts.first(where: dispute.isAbout) }
}

extension Fact {
  fileprivate var name: String {
    switch slot {
    case .list: "its entry in a list"
    case .rating: "the rating"
    case .note: "the note"
    case .viewing: viewingName
    }
  }

  fileprivate func field(_ matter: Dispute.Matter) -> (name: String, words: String) {
    switch matter {
    case .date: ("the date", Draft.words(date))
    case .rating: ("the rating", Draft.words(rating))
    case .text: ("the note", Draft.words(text))
    case .tags: ("the tagging", Draft.words(tags?.joined(separator: ", ")))
    case .rewatch: ("the rewatch mark", isRewatch == true ? "set" : "none")
    case .removedHere, .removedThere: (name, "")
    }
  }

  fileprivate func taking(_ matter: Dispute.Matter, from theirs: Fact) -> Fact {
    var fact = self
    switch matter {
    case .date: fact.date = theirs.date
    case .rating: fact.rating = theirs.rating
    // What the user had written before the review was joined to it is in no conflict.
    case .text: fact.text = (theirs.joinedTo?.text).adding(paragraph: theirs.text)
    case .tags: fact.tags = theirs.tags
    case .rewatch: fact.isRewatch = theirs.isRewatch
    case .removedHere, .removedThere: break
    }
    return fact
  }

  fileprivate func text(lostTo new: String?) -> String? { new.adding(paragraph: text) == new ? nil : text }
}
