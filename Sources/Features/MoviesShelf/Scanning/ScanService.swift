import MovieSwiftCore
import MoviesCatalog
import MoviesMatching
import MoviesMerge
import Platform

/// Finds the films on a disk, which it only reads. Slow results are cached as they come, and the collection changes in
/// one step at the end, so a scan can be stopped and resumed.
package struct ScanService: Sendable {
  package struct Options: Sendable {
    package var isDryRun: Bool = false
    package var opensVideos: Bool = true
    /// The environment for the programs that the scan starts.
    package var environment: [String: String] = [:]

    package init() {}
  }

  private let tmdb: CachedTMDB
  private let library: Library
  private let store: LibraryStore
  private let matcher: ClueMatcher

  package init(tmdb: CachedTMDB, library: Library, store: LibraryStore, details: DetailService) {
    self.tmdb = tmdb
    self.library = library
    self.store = store
    matcher = ClueMatcher(tmdb: tmdb, library: library, details: details)
  }

  /// Scans `folders`, which are absolute, or with none all known folders. `approve` is asked about many removals.
  package func scan(_ folders: [String], _ options: Options, progress: ProgressHandler, approve: (Int) -> Bool)
    async throws
    -> ScanReport
  {
    let findings = try await findings(in: folders, options, progress: progress)
    let known = Set(try library.scannedFolders())
    guard !findings.isEmpty || !known.isSuperset(of: findings.roots) else { return findings.report }

    let today = tmdb.clock.today
    let planning = { (agreed: Int) -> @Sendable (Library) throws -> ScanPlan in
      { library in ScanPlan(findings, in: try library.partialState(), on: today, removing: agreed) }
    }
    var planner = planning(RemovalLimit.unasked)
    var plan = try planner(library)
    if plan.report.held > 0, approve(plan.report.held) {
      planner = planning(plan.report.held)
      plan = try planner(library)
    }
    return try await save(plan, options, orPlanAgain: planner)
  }

  package func forget(_ folders: [String], _ options: Options, approve: (Int) -> Bool) async throws -> ScanReport {
    let planner: @Sendable (Library) throws -> ScanPlan = { library in
      ScanPlan(forgetting: folders, in: try library.partialState())
    }
    let plan = try planner(library)
    guard plan.report.isChanged else {
      let known = try library.scannedFolders().nonEmpty.map { "The scanned folders are \($0.listed())." }
      throw Problem(.notFound, "\(folders.listed()) was never scanned.", known ?? "No folder is known.")
    }
    let count = plan.report.entries.count
    guard options.isDryRun || count <= RemovalLimit.unasked || approve(count) else {
      throw Problem(
        .badInput, "That would remove \(count.grouped) copies, so nothing was changed.", "Add --yes to agree.")
    }
    return try await save(plan, options, orPlanAgain: planner)
  }

  private func save(_ plan: ScanPlan, _ options: Options, orPlanAgain planner: @Sendable (Library) throws -> ScanPlan)
    async throws
    -> ScanReport
  {
    guard plan.report.isChanged, !options.isDryRun else { return plan.report }
    return try await store.apply(plan, orPlanAgain: planner).report
  }

  private func findings(in folders: [String], _ options: Options, progress: ProgressHandler) async throws
    -> ScanFindings
  {
    let stored = try library.scannedFiles()
    var findings = ScanFindings()
    let (videos, unread) = try walk(folders, into: &findings, progress: progress)
    let removed = try Set(stored.keys).subtracting(library.copyIDs())
    let comparison = DiskChanges(videos, with: stored, under: findings.report.folders, removed: removed) {
      !$0.isAvailable
    }
    findings.moved = comparison.moved
    try classifyMissing(of: comparison, stored: stored, unread: unread, into: &findings)
    findings.report.hidden = removed.count { comparison.known[$0] != nil }

    let latestYear = tmdb.clock.today.year + 1
    let review = StoredCopyReview(library: library, stored: stored, comparison: comparison, latestYear: latestYear)
    let keptApart = try review.keptApart()
    findings.joined = comparison.joined.filter { !keptApart.contains($0.value) }
    findings.leftOut = try review.copies(among: findings.report.leftOut, roots: findings.roots)
    var known = comparison.known.filter { !keptApart.contains($0.key) }.mapValues(\.files)
    let toMatchAgain = try known.keys.filter(review.needsNewMatch).sorted()

    let fileMatcher = FileMatcher(matcher: matcher, library: library, latestYear: latestYear)
    let (matches, whyNotAsked) = try await fileMatcher.names(
      of: comparison.new + toMatchAgain.compactMap { comparison.known[$0] }, progress: progress)
    for (video, match) in zip(comparison.new, matches) { findings.take(match, ofNew: video) }
    for (id, match) in zip(toMatchAgain, matches.dropFirst(comparison.new.count)) {
      // The next scan reads the .nfo file again, unless this one could settle what it says.
      if match.isTelevision || match.isIncomplete { known[id]?.nfoDigest = stored[id]?.nfoDigest }
      if let video = comparison.known[id] { findings.take(match, of: video, knownAs: id) }
    }
    findings.report.found = comparison.known.keys.count { findings.leftOut[$0] == nil } + findings.new.count
    findings.report.warnings += matches.compactMap(\.warning)
    if let whyNotAsked {
      findings.report.warnings.append(
        "Some films were not looked up. \(whyNotAsked) Run `movies match` once TMDB can be asked.")
    }

    if options.opensVideos { try await readStreams(of: &known, and: &findings, options, progress: progress) }
    findings.changed = known.filter { id, files in files != stored[id] || findings.rematched[id] != nil }
    return findings
  }

  /// Returns the copies in the folders that are there, and the paths that could not be read.
  private func walk(_ named: [String], into findings: inout ScanFindings, progress: ProgressHandler) throws -> (
    videos: [ScannedVideo], unread: [String]
  ) {
    let known = try library.scannedFolders()
    guard let wanted = (named.map { Self.path(of: $0, among: known) }.nonEmpty ?? known).uniqued().nonEmpty else {
      throw Problem(.badInput, "No folder has been scanned yet.", "Name one, as in `movies scan ~/Videos`.")
    }
    findings.report.folders = wanted.filter { folder in !wanted.contains { folder.hasPrefix($0 + "/") } }
    var videos: [ScannedVideo] = []
    var unread: [String] = []
    for folder in findings.report.folders {
      let isKnown = known.contains { (folder + "/").hasPrefix($0 + "/") }
      do {
        let isEmpty = try FolderListing(of: folder).entries.allSatisfy { $0.name.hasPrefix(".") }
        if isEmpty, isKnown { throw FileError(path: folder, code: ENOENT) }
      } catch let error as FileError {
        guard isKnown else {
          throw Problem(.notFound, "\(folder) can't be scanned: \(error.reason).", "Name a folder that is there.")
        }
        findings.report.warnings.append("\(folder) is away. Its copies are kept.")
        continue
      }
      // A folder inside a known one keeps the known one as its root.
      let root = known.first { folder.hasPrefix($0 + "/") } ?? folder
      let walk = try DiskWalk(of: folder, in: root) { count in
        if count % 100 == 0 { progress("Reading folders", count, count + 1) }
      }
      progress("Reading folders", 1, 1)
      let classified = VideoClassifier(in: walk.folders, root: root)
      for var video in classified.copies {
        video.files.nfoDigest = video.currentNFODigest()
        videos.append(video)
      }
      unread += walk.faults.map(\.path)
      findings.roots.append(root)
      findings.report.leftOut += walk.leftOut + classified.leftOut
      if walk.leftOut.first?.path == folder {
        findings.report.warnings.append(
          "\(folder) is hidden by its .nomedia or empty .ignore file. Remove that to scan it.")
      }
      findings.report.warnings += walk.faults.map { "\($0.path) was passed, since \($0.reason)." }
    }
    return (videos, unread)
  }

  private func classifyMissing(
    of comparison: DiskChanges, stored: [Copy.ID: CopyFiles], unread: [String], into findings: inout ScanFindings
  ) throws {
    let missing = stored.filter { id, files in comparison.missing.contains(id) && !files.isAvailable }
    guard !missing.isEmpty else { return }
    let missingFiles = MissingFiles(stored: stored) { id, files in
      !comparison.moved.contains(id) && comparison.known[id] != nil
    }
    for (id, files) in missing where try library.copy(id) != nil || missingFiles.isGone(files) {
      if missingFiles.isGone(files), !unread.contains(where: files.isUnder) {
        findings.gone.insert(id)
      } else {
        findings.away.insert(id)
      }
    }
    findings.report.away = findings.away.count
  }

  /// A folder that is reached through a link keeps the path by which it is known.
  private static func path(of folder: String, among known: [String]) -> String {
    guard !known.contains(where: { (folder + "/").hasPrefix($0 + "/") }) else { return folder }
    let real = Files.resolvingLinks(folder) + "/"
    let paths = known.compactMap { root in real.removingPrefix(Files.resolvingLinks(root) + "/").map { root + "/" + $0 }
    }
    return paths.first.map { String($0.dropLast()) } ?? folder
  }

  private func readStreams(
    of known: inout [Copy.ID: CopyFiles], and findings: inout ScanFindings, _ options: Options,
    progress: ProgressHandler
  )
    async throws
  {
    let all = (Array(known.values) + findings.new.map(\.files)).filter(\.lacksStreams)
    let parts = all.flatMap(\.parts)
    guard !parts.isEmpty else { return }
    let reader = StreamReader(tmdb: tmdb, program: MediaInfo(environment: options.environment))
    guard let streams = try await reader.streams(in: parts, progress: progress) else {
      if !findings.new.isEmpty {
        findings.report.warnings.append(
          "With the program mediainfo installed, a scan adds each file's length, resolution, HDR and languages.")
      }
      return
    }
    for id in known.keys { known[id]?.takeStreams(from: streams) }
    for index in findings.new.indices { findings.new[index].files.takeStreams(from: streams) }
    let firstRead = all.filter { $0.streams == nil }.flatMap(\.parts).map(\.path)
    if let withoutVideo = firstRead.filter({ streams[$0] != nil && streams[$0]?.resolution == nil }).sorted().nonEmpty {
      findings.report.warnings.append(
        "No video was found in \(withoutVideo.count.counted("file")), such as \(withoutVideo[0]).")
    }
    if let failed = parts.map(\.path).filter({ streams[$0] == nil }).sorted().nonEmpty {
      findings.report.warnings.append(
        "mediainfo could not read \(failed.count.counted("file")), such as \(failed[0]). The next scan tries again.")
    }
  }
}
