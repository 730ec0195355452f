import MovieSwiftCore
import Platform

/// What a scan found, and did or would do.
package struct ScanReport: Sendable {
  package struct Entry: Sendable {
    package enum Event: String, CaseIterable, Sendable {
      case added, moved, replaced, removed
      /// The copy has another film, because of its .nfo file or its folder's name.
      case rematched
      /// The copy has become a part of another.
      case joined
    }

    package let event: Event
    package let film: Film
    package let path: String
    package var isUnconfirmed: Bool = false
    /// Whether the film is not matched yet, since TMDB could not be asked.
    package var isNotAsked: Bool = false
  }

  package var folders: [String] = []
  /// How many copies were found on the disk, both new and known.
  package var found: Int = 0
  package var entries: [Entry] = []
  package var leftOut: [LeftOut] = []
  /// How many copies were not found, but are kept.
  package var away: Int = 0
  /// How many files were found whose copies the user has removed.
  package var hidden: Int = 0
  /// How many copies have lost their files or are no films, and wait for the user to approve their removal.
  package var held: Int = 0
  package var warnings: [String] = []
  package var isChanged: Bool = false
  package var isForgetting: Bool = false

  package func count(_ event: Entry.Event) -> Int { entries.count { $0.event == event } }
  package func count(_ reason: LeftOut.Reason) -> Int { leftOut.count { $0.reason == reason } }
  package var unmatched: Int { entries.count { $0.event == .added && $0.film.id.tmdbID == nil } }
  package var unconfirmed: Int { entries.count(where: \.isUnconfirmed) }
}

/// All that a scan has learned from the disk and from TMDB.
struct ScanFindings: Sendable {
  var roots: [String] = []
  /// The present files of the known copies whose files differ from what is stored.
  var changed: [Copy.ID: CopyFiles] = [:]
  var moved: Set<Copy.ID> = []
  /// The matches of the known copies whose film was looked for again, after a renaming or for a new .nfo file.
  var rematched: [Copy.ID: FileMatch] = [:]
  /// The copies whose files are further parts of another copy, each with that copy's id.
  var joined: [Copy.ID: Copy.ID] = [:]
  /// The copies whose files are still there, but are now left out.
  var leftOut: [Copy.ID: LeftOut.Reason] = [:]
  var new: [(files: CopyFiles, match: FileMatch)] = []
  /// The copies that are missing although their drive is there.
  var gone: Set<Copy.ID> = []
  /// The copies that are missing, but whose drive may only be unplugged.
  var away: Set<Copy.ID> = []
  var report: ScanReport = ScanReport()

  /// Whether the disk is as the stored copies say.
  var isEmpty: Bool { changed.isEmpty && new.isEmpty && gone.isEmpty && joined.isEmpty && leftOut.isEmpty }

  mutating func take(_ match: FileMatch, ofNew video: ScannedVideo) {
    guard !match.isTelevision else { return report.leftOut.append(LeftOut(path: video.path, reason: .episode)) }
    var files = video.files
    // A weaker clue may have served while TMDB could not be asked, so the next scan reads the .nfo file again.
    if match.isIncomplete, match.film != nil { files.nfoDigest = nil }
    new.append((files, match))
  }

  mutating func take(_ match: FileMatch, of video: ScannedVideo, knownAs id: Copy.ID) {
    if match.isTelevision {
      leftOut[id] = .episode
      report.leftOut.append(LeftOut(path: video.path, reason: .episode))
    } else {
      rematched[id] = match
    }
  }
}

/// What a scan does to the collection. Making a plan has no side effects.
struct ScanPlan: Plan {
  let change: GuardedPatch
  let report: ScanReport

  init(_ findings: ScanFindings, in baseline: PartialState, on day: CalendarDate, removing agreed: Int) {
    var merge = ScanMerge(findings, into: baseline, on: day)
    for (part, whole) in findings.joined.sorted(on: \.key) { merge.join(part, to: whole) }
    for (id, files) in findings.changed.sorted(on: \.key) {
      merge.update(id, to: files, isMoved: findings.moved.contains(id), match: findings.rematched[id])
    }
    for (files, match) in findings.new { merge.add(files, match) }
    merge.removeGone(upTo: agreed)

    var state = merge.state
    for root in findings.roots { state.scanFolders[root] = state.scanFolders[root] ?? day }
    // A scanned folder is forgotten once all its copies have moved out of it.
    let formerRoots = Set(findings.moved.compactMap { baseline.state.copyFiles[$0]?.root })
    for root in formerRoots.subtracting(state.copyFiles.values.map(\.root) + findings.roots) {
      state.scanFolders[root] = nil
    }

    var report = merge.report
    let counts = ScanReport.Entry.Event.allCases.filter { report.count($0) > 0 }
      .map { "\(report.count($0).counted("copy", plural: "copies")) \($0.rawValue)" }
    let summary = (["Scanned " + findings.roots.map(Files.name(of:)).listed()] + counts).joined(separator: ", ")
    change = GuardedPatch(from: baseline, to: state, summary: summary, origin: .scan)
    report.isChanged = !change.patch.isEmpty
    self.report = report
  }

  /// Forgets the folders, with every copy that was found in them.
  init(forgetting roots: [String], in baseline: PartialState) {
    var state = baseline.state
    var report = ScanReport(folders: roots, isForgetting: true)
    for (id, files) in state.copyFiles.sorted(on: \.key) where roots.contains(where: files.isUnder) {
      if let copy = state.copies[id], let film = state.records[copy.film]?.film {
        report.entries.append(ScanReport.Entry(event: .removed, film: film, path: files.parts[0].path))
      }
      if let key = state.copies.removeValue(forKey: id).map({ RowKey.scanned(copy: $0.uid) }) {
        state.matchDecisions[key] = nil
        state.provenance[key] = nil
      }
      state.copyFiles[id] = nil
    }
    state.scanFolders = state.scanFolders.filter { folder, _ in !roots.contains { (folder + "/").hasPrefix($0 + "/") } }
    let summary = "Forgot \(roots.listed()), with \(report.entries.count.counted("copy", plural: "copies"))"
    change = GuardedPatch(from: baseline, to: state, summary: summary, origin: .scan)
    report.isChanged = !change.patch.isEmpty
    self.report = report
  }
}
