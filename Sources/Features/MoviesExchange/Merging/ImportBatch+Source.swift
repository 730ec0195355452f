import MovieSwiftCore
import Platform

/// How an export stands to the earlier ones of its service.
extension ImportBatch.Source {
  var isPlain: Bool { service == ImportFile.plainService }

  /// A history or a feed shows only a stretch of an account, so it is known by that account, and never removes.
  var onlyAdds: Bool { service == NetflixReader.service || service == LetterboxdFeed.service }

  init(of export: ImportFile, service: String) {
    self.init(
      service: service, lists: export.lists.filter { $0.service == service }, channels: export.channels[service] ?? [])
    hasDateOrder = export.options.dateOrder != nil
    name = isPlain ? export.name : nil
    account = export.accounts[service]
    stamp = export.stamps[service] ?? export.stamp
  }

  /// It derives from the account or the export, so that machines which share a folder agree on it.
  func newID(in state: MoviesState) -> String {
    var id = service + "-" + (account.map { String($0.utf8.stableHash, radix: 16) } ?? fingerprint).suffix(8)
    while state.importSources[id] != nil { id += "+" }
    return id
  }

  /// Two people's exports, or two parts of one, must not undo each other, so each is a source of its own.
  func previousImport(among earlier: [SourceSimilarity]) -> SourceSimilarity? {
    if onlyAdds { return earlier.first { $0.source.account == account } }
    let earlier = earlier.filter { $0.source.account.agrees(with: account) }
    let named = earlier.first { isPlain && $0.source.name.map(Self.withoutCopyMark) == name.map(Self.withoutCopyMark) }
    let repeated = earlier.first { $0.source.fingerprints.contains(fingerprint) }
    // Small plain files share a film or two by chance.
    let alike = earlier.filter { $0.isSameSource && (!isPlain || $0.shared >= 5) }.max { $0.shared < $1.shared }
    return named ?? repeated ?? alike
  }

  mutating func carryOn(from last: SourceSimilarity, in export: ImportFile) {
    if onlyAdds {
      // A review that was edited changes a feed, but not the time of its newest entry.
      isOlder = stamp ?? "" < last.source.stamp ?? ""
      isNewer = !isOlder
      return
    }
    guard !isPlain else {
      isEdited = last.hasMostOfIt && last.shared > 0
      // With so little in common it may be another file of that name, and must not overwrite what the first said.
      isOlder = !last.hasMostOfIt
      return
    }
    isNewer = last.isNewer
    isOlder = last.isOlder
    if let stamp, let theirs = last.source.stamp, stamp != theirs {
      isNewer = stamp > theirs
      isOlder = !isNewer
    }
    // It was shown to be newer when its removals were held back, and the memory has caught up with it since.
    let isWaiting = last.source.held == fingerprint
    isNewer = isNewer || isWaiting
    isOlder = isOlder && !isWaiting
    if isNewer, !isOlder, last.isSurelySameSource || isWaiting, !export.damaged.contains(service) {
      removes = .anything
    }
    lacksMost = !last.hasMostOfIt
    lacksColumns = export.lacksColumns.contains(service)

    let applied = last.source.fingerprints
    guard !isWaiting, applied.contains(fingerprint) else { return }
    if applied.last == fingerprint {
      isRepeat = true
    } else if !isNewer, !export.options.changesReading {
      // One that nothing has overtaken may still add, which brings back what a part of it was taken to remove.
      isRepeat = isOlder || last.isOvertaken
      isOlder = true
    }
  }

  /// A browser saves the second "films.csv" as "films (1).csv".
  private static func withoutCopyMark(_ name: String) -> String {
    guard let start = name.lastIndex(of: "("), let end = name.lastIndex(of: ")"), start < end,
      let number = name[start..<end].dropFirst().digits, number < 100
    else { return name }
    return name[..<start].trimmed + name[end...].dropFirst()
  }
}
