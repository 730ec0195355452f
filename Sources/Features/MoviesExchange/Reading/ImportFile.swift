import MovieSwiftCore
import Platform

/// One row of an export, in the same terms whichever program wrote it.
struct SourceRow: Sendable {
  let file: String
  let line: Int
  var service: String
  var clue: FilmClue
  var facts: [Fact] = []
  var copies: [ImportedCopy] = []
  /// A diary entry's own address, which a review shares.
  var entry: String?
  /// Whether it is a film only if TMDB has one of just that title.
  var mayBeEpisode: Bool = false
  /// Of all the sittings of its viewing, where the source counts them.
  var minutesWatched: Double?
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
  /// False for one that was understood, and is not for a collection of films.
  var isUnreadable: Bool = true
}

extension SkippedRow {
  init(file: String, line: Int, leftOutAs reason: String) {
    self.init(file: file, line: line, reason: reason, isUnreadable: false)
  }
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
  /// Rows that were read without one of their cells.
  var badCells: [SkippedRow] = []
  package internal(set) var readings: [TableReading] = []
  /// The indices of the `--column` flags that some table had a column for.
  var usedColumnFlags: Set<Int> = []
  /// By service, when an export was made, where its content says so.
  var stamps: [String: String] = [:]
  /// Whether it is a feed that may have dropped older entries.
  var isFullFeed: Bool = false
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

  mutating func skip(_ record: CSVReader.Record, of file: String, _ fault: RowFault) {
    skipped.append(SkippedRow(file: file, line: record.line, reason: fault.reason, isUnreadable: fault.isUnreadable))
  }

  mutating func warn(of fault: String, in record: CSVReader.Record, of file: String) {
    badCells.append(SkippedRow(file: file, line: record.line, reason: fault))
  }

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
      "Add --list seen, --list wishlist, or --list with any other list's name.",
      detail: .needsFlag(ImportOptions.Flag.list.rawValue, choices: ["seen", "wishlist", "liked"]))
  }
}
