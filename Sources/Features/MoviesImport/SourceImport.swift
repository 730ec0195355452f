import MovieSwiftCore
import MoviesMerge
import MoviesReaders
import Platform

/// One source's part of an import, and how it stands to what that source gave before.
struct SourceImport: Sendable {
  /// Small plain files share a film or two by chance, so one with another name needs this much in common.
  private static let leastSharedByFiles: Int = 5

  /// The id under which the source is remembered.
  private(set) var id: String = ""
  var permissions: SourcePermissions
  let lists: [SourceList]
  let fingerprint: String
  /// The file's name, if the source is a plain file.
  let name: String?
  private let claimCount: Int

  var source: RowSource { permissions.source }
  private var isFile: Bool { source.kind == .file }
  private var isKnownByAccount: Bool { [.history, .live, .server].contains(source.kind) }

  /// The import counts as a new source until `carryOn` finds an earlier one that it continues.
  init(of source: RowSource, rows: [SourceRow], lists: [SourceList], in reading: Reading, to listsHere: ListMerge) {
    permissions = SourcePermissions(of: source, standing: .unproven)
    permissions.mayCorrectDateOrder = reading.options.dateOrder != nil
    permissions.winsConflicts = reading.options.prefersTheirs
    self.lists = lists
    name = source.kind == .file ? source.name ?? reading.name : nil
    fingerprint = Self.fingerprint(of: rows, lists: lists, to: listsHere)
    claimCount = rows.reduce(0) { count, row in count + row.claims.count { !$0.isImplied } }
    // The id derives from the account or the export, so that machines which share a folder agree on it.
    let hash = source.account.map { String($0.utf8.stableHash, radix: 16) } ?? fingerprint
    id = source.service + "-" + hash.suffix(8)
    while listsHere.sources[id] != nil { id += "+" }
  }

  /// Returns the ids of the remembered sources that this import may continue. Only their rows need to be read.
  func candidates(among sources: [String: ImportSource]) -> [String] {
    let fitting = sources.filter { _, known in
      guard known.service == source.service else { return false }
      if isKnownByAccount { return known.account == source.account }
      if source.isFollowed, source.account != nil, known.account == source.account { return true }
      let mayBeThatFile =
        hasName(of: known) || known.fingerprints.contains(fingerprint) || claimCount >= Self.leastSharedByFiles
      return known.account.agrees(with: source.account) && (!isFile || mayBeThatFile)
    }
    return fitting.keys.sorted()
  }

  /// Takes the id of the source that this import has most in common with, and returns that source. Two people's
  /// exports, or two parts of one, must not undo each other, so with too little in common it stays a new source.
  mutating func carryOn(fromOneOf candidates: [SourceSimilarity], isReadAnotherWay: Bool) -> SourceSimilarity? {
    let own = candidates.first { source.isFollowed && source.account != nil && $0.source.account == source.account }
    let named = own ?? candidates.first { isKnownByAccount || hasName(of: $0.source) }
    let repeated = candidates.first { $0.source.fingerprints.contains(fingerprint) }
    let alike = candidates.filter { $0.isSameSource && (!isFile || $0.shared >= Self.leastSharedByFiles) }
    guard let last = named ?? repeated ?? alike.max(by: { $0.shared < $1.shared }) else { return nil }
    id = last.id
    switch source.kind {
    // A review that was edited changes a feed, but not the time of its newest entry.
    case .history: permissions.standing = (source.stamp ?? "") < (last.source.stamp ?? "") ? .older : .newer(.none)
    // A file with little in common may be another of the same name, and must not overwrite what the first said.
    case .file, .disk: permissions.standing = !last.hasMostOfIt ? .older : last.shared > 0 ? .edited : .unproven
    case .server: permissions.standing = .newer(.none)
    case .live:
      let isGutted = !last.hasMostOfIt && last.lacking > RemovalLimit.unasked
      permissions.standing = .newer(isGutted ? .suspect : .allowed)
    case .account: permissions.standing = standing(after: last, isReadAnotherWay: isReadAnotherWay)
    }
    return last
  }

  private func standing(after last: SourceSimilarity, isReadAnotherWay: Bool) -> SourcePermissions.Standing {
    let removals: SourcePermissions.Removals =
      source.coverage.hasUnreadableRows ? .none : last.hasMostOfIt ? .allowed : .suspect
    // This export was shown to be newer when its removals were held back, though the provenance now equals it.
    if last.source.held == fingerprint { return .newer(removals) }

    var isNewer = last.isNewer
    var isOlder = last.isOlder
    if let stamp = source.stamp, let theirs = last.source.stamp, stamp != theirs {
      isNewer = stamp > theirs
      isOlder = !isNewer
    }
    if last.source.fingerprints.last == fingerprint { return .repeated(isOlder: isOlder) }
    if last.source.fingerprints.contains(fingerprint), !isNewer, !isReadAnotherWay {
      // An export that nothing has overtaken may still add, which restores what a partial export seemed to remove.
      let isOvertaken = isOlder || last.isOvertaken
      return isOvertaken && !permissions.winsConflicts ? .repeated(isOlder: true) : .older
    }
    if isOlder { return .older }
    return isNewer ? .newer(last.isSurelySameSource ? removals : .none) : .unproven
  }

  private func hasName(of known: ImportSource) -> Bool {
    isFile && known.name.map(Self.withoutCopyMark) == name.map(Self.withoutCopyMark)
  }

  /// Removes the number that a browser adds when it saves a second "films.csv" as "films (1).csv".
  private static func withoutCopyMark(_ name: String) -> String {
    guard let start = name.lastIndex(of: "("), let end = name.lastIndex(of: ")"), start < end,
      let number = name[start..<end].dropFirst().digits, number < 100
    else { return name }
    return name[..<start].trimmed + name[end...].dropFirst()
  }

  /// Hashes the export's contents. Libraries store the result, so its inputs can't change: texts go in without markup.
  private static func fingerprint(of rows: [SourceRow], lists: [SourceList], to listsHere: ListMerge) -> String {
    var bytes: [UInt8] = []
    func add(_ text: String) { bytes += text.utf8 }
    var names: [Claim.Slot: String] = [:]
    for list in lists {
      let isOwn = list.isSourcesOwn
      names[.list(.custom(list.id))] =
        isOwn ? list.key : (listsHere.usersList(for: list) ?? listsHere.newID(for: list)).uuidString
      if isOwn { add(list.name + (list.strippedDescription ?? list.description ?? "")) }
    }
    for row in rows {
      add(row.clue.nameKey + (row.clue.identity ?? ""))
      for copy in row.claims.compactMap(\.copy) { add((try? String(json: copy)) ?? "") }
      for claim in row.claims where claim.copy == nil {
        add(names[claim.slot] ?? claim.slot.description)
        add(" " + String(claim.order ?? 0) + " ")
        let viewing = claim.viewing
        let cells: [String?] = [
          claim.rating?.description, claim.date?.description, String(viewing?.isRewatch == true),
          viewing?.tags.joined(separator: ", "), claim.text.map(row.stripped),
        ]
        for (index, cell) in cells.enumerated() {
          if index > 0 { add("|") }
          add(cell ?? "")
        }
        // These add nothing where they are absent, so that the fingerprints of earlier imports still hold.
        for name in viewing?.company ?? [] { add("|with " + name) }
        if viewing?.isSpoiler == true { add("|spoiler") }
        if viewing?.isPrivate == true { add("|private") }
      }
    }
    return String(bytes.stableHash, radix: 16)
  }
}
