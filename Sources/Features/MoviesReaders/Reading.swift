import MovieSwiftCore
import Platform

/// A row that was not imported, and the reason.
package struct SkippedRow: Equatable, Sendable {
  package let file: String
  package let line: Int
  package let reason: String
  /// Whether the row could not be understood. It is false for one that was left out on purpose, such as television.
  package var isUnreadable: Bool = true
}

extension SkippedRow {
  package static let falseStart: String = "it was only begun"
  package static let television: String = "television"

  package init(at place: SourceRow.Place, leftOutAs reason: String) {
    self.init(file: place.file, line: place.line, reason: reason, isUnreadable: false)
  }
}

/// Everything that was read from the files of one import.
package struct Reading: Sendable {
  package internal(set) var name: String = ""
  package var rows: [SourceRow] = []
  package internal(set) var lists: [SourceList] = []
  /// The sources that the rows come from, by service.
  package internal(set) var sources: [String: RowSource] = [:]
  package internal(set) var options: ImportOptions = ImportOptions()
  package var skipped: [SkippedRow] = []
  package var warnings: [String] = []
  package internal(set) var tables: [TableReading] = []
  /// Only this program's own export has the fan club and saved filters.
  package internal(set) var people: [Person] = []
  package internal(set) var filters: [DiscoverFilter] = []
  /// Only this program's own export has goals, friends and the like.
  package internal(set) var otherRows: [ExportedRow] = []

  /// The flags that some file had a use for.
  var usedFlags: Set<ImportOptions.Flag> = []
  /// The indices of the `--column` flags that some table had a column for.
  var usedColumnFlags: Set<Int> = []
  /// The rows that were read without one of their cells, and why.
  var badCells: [SkippedRow] = []
  /// The index of each list in `lists`, keyed by its service and its key.
  var listIndices: [[String]: Int] = [:]

  /// The service's source, which is created when it is first changed.
  subscript(source service: String) -> RowSource {
    get { sources[service] ?? RowSource(service: service) }
    set { sources[service] = newValue }
  }

  /// When the export was made, in a form that sorts, if its name says so as Letterboxd's does.
  var stampInName: String? {
    let words = name.lowercased().split { !$0.isLetter && !$0.isNumber }
    guard let end = words.lastIndex(of: "utc") else { return nil }
    let parts = words[..<end].suffix(5)
    return parts.map(\.count) == [4, 2, 2, 2, 2] && parts.joined().digits != nil ? parts.joined() : nil
  }

  /// Records a skipped row. An unreadable one is noted in the coverage, so that it does not look removed at the source.
  mutating func skip(line: Int, of file: String, from service: String, _ fault: RowFault) {
    skipped.append(SkippedRow(file: file, line: line, reason: fault.reason, isUnreadable: fault.isUnreadable))
    if fault.isUnreadable { self[source: service].coverage.hasUnreadableRows = true }
  }

  /// Lists the lines of a hand-made file that are no films.
  mutating func skip(_ lines: [SkippedLine], of file: String) {
    for line in lines { skip(line: line.number, of: file, from: RowSource.fileService, line.fault) }
  }

  mutating func warn(of fault: String, line: Int, of file: String) {
    badCells.append(SkippedRow(file: file, line: line, reason: fault))
  }

  /// Adds the list if it is new, and lets `describe` say more of it.
  mutating func list(
    key: String, name: String, service: String, naming: SourceList.Naming = .sourcesOwn,
    describe: (inout SourceList) -> Void = { _ in }
  ) -> ListID {
    let index = listIndices[[service, key]] ?? lists.count
    if index == lists.count {
      lists.append(
        SourceList(service: service, key: key, name: name.trimmed.nonEmpty ?? "Imported list", naming: naming))
      listIndices[[service, key]] = index
    }
    describe(&lists[index])
    return .custom(lists[index].id)
  }

  /// The list that --list names, if it was given.
  mutating func listFromFlag(service: String) -> ListID? {
    usedFlags.insert(.list)
    guard let name = options.list else { return nil }
    return usersList(named: name, service: service)
  }

  mutating func usersList(named name: String, service: String, naming: SourceList.Naming = .usersName) -> ListID {
    if let builtIn = BuiltInList(named: name) { return .builtIn(builtIn) }
    return list(key: "chosen:" + Folding.caseless(name), name: name, service: service, naming: naming)
  }
}

extension Claim {
  /// Marks a stated claim as incidental, unless it is a copy or of one of the `kinds` that its file covers completely.
  mutating func weaken(unlessAmong kinds: [Kind]) {
    if strength == .stated, kind != .copies, !kinds.contains(kind) { strength = .incidental }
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
