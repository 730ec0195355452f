import MovieSwiftCore
import Platform

/// Where two machines changed one thing, and what came of it.
package struct Conflict: Codable, Equatable, Sendable {
  /// The film is nil if the conflict is about a list.
  package let film: Film?
  /// The film's title, or the list's name.
  package let title: String
  package let words: String

  init(over film: Film, _ words: String) {
    self.film = film
    title = film.title
    self.words = words
  }

  init(over list: CustomList, _ words: String) {
    film = nil
    title = list.name
    self.words = words
  }

  package var sentence: String { "Conflict over \(film?.label ?? "“\(title)”"): \(words)." }
}

extension Register {
  /// Describes each field in which an incoming change met another value. `owner` is like " of the viewing".
  /// `textName` is what the item's text is called.
  func disputes(owner: String, textName: String = "note") -> [String] {
    guard live.count > 1 else { return [] }
    return reportedFields.compactMap { field in
      let contenders = contenders(for: field).filter { $0.change.origin != .repair }
      let values = contenders.map { $0[field] }.uniqued()
      let earlier = Set(contenders.filter { !$0.isIncoming }.map { $0[field] })
      guard values.count > 1, values.contains(where: { !earlier.contains($0) }) else { return nil }
      if field == .exists {
        return "\(owner.removingPrefix(" of ") ?? "it") was removed on one machine and changed on another, so it stays"
      }
      let what = "the \(field == .note ? textName : field.rawValue)\(owner)"
      if field.isProse {
        let isRemoved = values.contains(nil)
        return what
          + (isRemoved
            ? " was removed on one machine and changed on another, so it stays"
            : " was written on two machines, and has both texts")
      }
      let others = values.dropFirst().map(field.words).listed()
      return "\(what) was changed on two machines; it is \(field.words(for: values[0])), and not \(others)"
    }
  }

  /// The fields whose conflicts the user hears of. Tags are merged, and any place or day of adding will do.
  private var reportedFields: [Field] {
    switch item {
    case .film(.tmdb): [.rating, .note]
    case .film(.own): [.title, .year, .rating, .note]
    case .viewing: [.exists, .film, .date, .rating, .note]
    case .list(.custom): [.exists, .name, .description, .query, .cover]
    case .entry: [.exists, .note]
    case .copy: [.exists, .film, .format, .edition, .shelf, .barcode, .note, .loan]
    case .link: [.film]
    case .list(.builtIn), .row, .sourceRow, .importSource: []
    }
  }
}

extension Field {
  fileprivate func words(for value: String?) -> String {
    guard let value else { return "none" }
    switch self {
    case .rating: return [Field.rating: value].rating?.words ?? value
    case .film, .cover: return value.hasPrefix("tmdb:") ? value : "a film with no TMDB id"
    case .date, .year: return value
    case .loan: return (try? value.decodedJSON(as: Copy.Loan.self)).map { "to \($0.borrower)" } ?? "none"
    default: return "“\(value)”"
    }
  }
}

extension LazyState {
  /// Returns the conflicts over an item. Call it once the incoming changes have been taken in.
  func conflicts(over item: ItemKey, in changeLog: ChangeLog) throws -> [Conflict] {
    let register = try changeLog.register(of: item)
    guard register.live.count > 1 else { return [] }
    var film: FilmKey?
    var owner = ""
    var textName = "note"
    switch item {
    case .list(.custom(let id)):
      guard let list = state.customLists[id] else { return [] }
      return register.disputes(owner: "").map { words in Conflict(over: list, words) }
    case .film(let key): film = key
    case .link(let key):
      film = register.fields.filmKey(.film) ?? key
      owner = " that it was matched to"
    case .viewing:
      film = register.fields.filmKey(.film)
      textName = "review"
      owner = " of the viewing " + (register.fields[.date] ?? "with no date")
    case .copy:
      film = register.fields.filmKey(.film)
      owner = " of a copy"
    case .entry(let list, let key):
      film = key
      textName = "blurb"
      owner = " of its entry in “\(state.name(of: list))”"
    default: return []
    }
    let disputes = register.disputes(owner: owner, textName: textName)
    guard !disputes.isEmpty, let named = try film.flatMap(localIDs.film).flatMap(self.film) else { return [] }
    return disputes.map { words in Conflict(over: named, words) }
  }
}

extension MoviesState {
  func name(of list: ListID) -> String {
    if case .custom(let id) = list { customLists[id]?.name ?? "" } else { list.description }
  }
}
