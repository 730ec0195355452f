import MovieSwiftCore
import Platform

extension Fact {
  /// The kind of file that would have to lack it for it to count as removed.
  var channel: Channel {
    switch slot {
    case .list(let list): .list(list)
    case .rating: .rating
    case .note: .reviews
    case .viewing: .viewings
    }
  }

  /// Whether two remembered facts stand for one thing here.
  func isSame(as other: Fact) -> Bool {
    isAboutTheSame(as: other) && (isViewing || other.rating == rating)
  }

  /// Whether they are about one viewing, one paragraph of the note, the rating, or one list.
  func isAboutTheSame(as other: Fact) -> Bool {
    if isViewing { return other.viewingID == viewingID }
    return other.slot == slot && (slot != .note || other.text == text)
  }

  /// Whether they give one date, rating, text, tags and rewatch mark.
  func saysTheSame(as other: Fact) -> Bool {
    date == other.date && rating == other.rating && text == other.text && tags ?? [] == other.tags ?? []
      && (isRewatch == true) == (other.isRewatch == true)
  }

  /// Whether remembering this in the place of `old` would change nothing.
  func repeats(_ old: Fact) -> Bool { succeeding(old) == old }

  /// As it is remembered in the place of `old`, with what was noted of that here.
  func succeeding(_ old: Fact) -> Fact {
    var fact = self
    fact.order = nil
    fact.isOwned = old.isOwned
    fact.viewingID = old.viewingID
    fact.joinedTo = old.joinedTo
    if old.isIncidental == nil, old.isImplied != true { fact.isIncidental = nil }
    return fact
  }

  /// Marks it if it is of none of the kinds that its file has all of.
  mutating func markIfIncidental(to channels: [Channel]) {
    if isImplied != true, !channels.contains(channel) { isIncidental = true }
  }

  mutating func fillGaps(from old: Fact) {
    date = date ?? old.date
    rating = rating ?? old.rating
    text = text ?? old.text
    tags = tags ?? old.tags
    isRewatch = isRewatch ?? old.isRewatch
  }

  package func viewing(id: Viewing.ID) -> Viewing {
    Viewing(id: id, date: date, rating: rating, isRewatch: isRewatch == true, note: text, tags: tags ?? [])
  }

  init(_ viewing: Viewing, slot: Slot) {
    self.init(
      slot, date: viewing.date, rating: viewing.rating, text: viewing.note, tags: viewing.tags.nonEmpty,
      isRewatch: viewing.isRewatch ? true : nil)
    viewingID = viewing.id
  }
}

extension ImportedFilm {
  func says(_ fact: Fact) -> Bool {
    facts.contains(where: fact.isSame)
  }
}
