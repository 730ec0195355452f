import MovieSwiftCore
import Platform

/// What the user said of an import, on the command line.
package struct ImportOptions: Sendable {
  /// A flag that only some files have a use for.
  enum Flag: String {
    case list, encoding
    case dateOrder = "date-order"
    case ratingScale = "rating-scale"
    case timeZone = "timezone"
  }

  package var list: String?
  package var dateOrder: DateOrder?
  package var ratingScale: Double?
  package var hasTimeZone: Bool = false
  package var encoding: String?
  /// Whether the export's value wins a conflict.
  package var prefersTheirs: Bool = false

  package init() {}

  var givenFlags: [Flag] {
    let flags: KeyValuePairs<Flag, Bool> = [
      .list: list != nil, .dateOrder: dateOrder != nil, .ratingScale: ratingScale != nil, .timeZone: hasTimeZone,
      .encoding: encoding != nil,
    ]
    return flags.filter(\.value).map(\.key)
  }

  /// Whether the same files may now give other facts.
  var changesReading: Bool { dateOrder != nil || ratingScale != nil || hasTimeZone || encoding != nil }
}

/// One row of an export, in the same terms whichever program wrote it.
struct SourceRow: Sendable {
  let file: String
  let line: Int
  var service: String
  var clue: FilmClue
  var facts: [Fact] = []
  /// A diary entry's own address, which a review shares.
  var entry: String?
}

/// A list as an export has it. Its `id` stands in facts until the merge finds or makes the real list.
struct SourceList: Sendable {
  let id: UUID
  let service: String
  /// What the source knows it by, through any change of name.
  var key: String
  var name: String
  var description: String?
  var query: String?
  /// Whether it was named with --list, and so means the user's list of that name.
  var isChosen: Bool = false
  /// Its id in the library that exported it.
  var ownID: CustomList.ID?
}

package struct SkippedRow: Equatable, Sendable {
  package let file: String
  package let line: Int
  package let reason: String
}

/// A kind of fact of which an export has all, so that one missing from it was removed at the source.
enum Channel: Hashable, Sendable {
  case list(ListID)
  case rating, viewings, reviews
}

/// Everything read from the files of one import.
package struct ImportFile: Sendable {
  var name: String = ""
  var rows: [SourceRow] = []
  var lists: [SourceList] = []
  /// By service.
  var channels: [String: Set<Channel>] = [:]
  /// The services with rows that could not be read, whose absence then proves nothing.
  var damaged: Set<String> = []
  /// The services whose diary lacks a column, so that an empty value there proves nothing.
  var lacksColumns: Set<String> = []
  /// What tells a service's account from another, where its export says.
  var accounts: [String: String] = [:]
  var options: ImportOptions = ImportOptions()
  /// Those that some file had a use for.
  var usedFlags: Set<ImportOptions.Flag> = []
  var skipped: [SkippedRow] = []
  /// Rows that were read without their rating.
  var unratedRows: [SkippedRow] = []
  var warnings: [String] = []
  /// By the address of a local film of this program's own export.
  var hiddenFilmIDs: [String: String] = [:]
  /// What only this program's own export has: the fan club and saved filters.
  var people: [Person] = []
  var filters: [DiscoverFilter] = []

  /// The service for tables and text of no known origin. They are never taken to be complete.
  static let plainService: String = "file"

  /// When it was made, in a form that sorts, where its name says so as Letterboxd's does.
  var stamp: String? {
    let words = name.lowercased().split { !$0.isLetter && !$0.isNumber }
    guard let end = words.lastIndex(of: "utc") else { return nil }
    let parts = words[..<end].suffix(5)
    return parts.map(\.count) == [4, 2, 2, 2, 2] && parts.joined().digits != nil ? parts.joined() : nil
  }

  var stampDay: CalendarDate? { stamp?.prefix(8).digits.map(CalendarDate.init(packed:)) }

  /// Adds the list if it is new.
  mutating func list(key: String, name: String, service: String, isChosen: Bool = false) -> ListID {
    if isChosen, let builtIn = BuiltInList(named: name) { return .builtIn(builtIn) }
    if let known = lists.first(where: { $0.key == key && $0.service == service }) { return .custom(known.id) }
    let list = SourceList(
      id: UUID(), service: service, key: key, name: name.trimmed.nonEmpty ?? "Imported list", isChosen: isChosen)
    lists.append(list)
    return .custom(list.id)
  }

  /// The list that --list names, if it was given.
  mutating func listFromFlag(service: String) -> ListID? {
    usedFlags.insert(.list)
    guard let name = options.list else { return nil }
    return chosenList(name, service: service)
  }

  mutating func chosenList(_ name: String, service: String) -> ListID {
    list(key: "chosen:" + Folding.caseless(name), name: name, service: service, isChosen: true)
  }
}

extension Problem {
  static func needsList(_ name: String) -> Problem {
    Problem(
      .badInput, "Neither the name nor the columns of \(name) say what its films are to you.",
      "Add --list seen, --list wishlist, or --list with any other list's name.")
  }
}
