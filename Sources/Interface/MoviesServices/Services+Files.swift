import MovieSwiftCore
import MoviesCatalog
import MoviesCollection
import MoviesExport
import MoviesImport
import MoviesReaders
import MoviesShelf
import MoviesSite
import Platform

/// Reading files in.
extension Services {
  package func runImport(of reading: Reading, dryRun: Bool, progress: ProgressHandler) async throws -> ImportReport {
    try await importing.run(reading, dryRun: dryRun, progress: progress) { report in
      (try? ask(.removalsByImport(report))) == true
    }
  }

  /// Scans the folders, or with none those that were scanned before. `forgets` drops all that is known of them instead.
  package func scan(_ folders: [String], _ options: ScanService.Options, forgets: Bool, progress: ProgressHandler)
    async throws -> ScanReport
  {
    let paths = folders.map { folder in
      let path = Files.absolute(folder, home: options.environment["HOME"])
      return path.contains("/..") ? Files.resolvingLinks(path) : path
    }
    let approve = { (count: Int) in (try? ask(.removalsByScan(count: count, isForgetting: forgets))) == true }
    if forgets { return try await scanning.forget(paths, options, approve: approve) }
    return try await scanning.scan(paths, options, progress: progress, approve: approve)
  }
}

/// Writing files out.
extension Services {
  /// Asks before a file replaces one that is not an earlier file of its own kind. It never replaces a database, since a
  /// slip of the shell's completion could name a library, a snapshot or the log beside one.
  package func confirmReplacing(_ path: String, with kind: OutputFile) throws {
    let own = Files.resolvingLinks(library.path)
    let target = Files.resolvingLinks(path)
    guard ![own, own + "-wal", own + "-shm"].contains(target), !Library.isDatabase(target) else {
      let what = target.hasPrefix(own) ? "your library" : "a database"
      throw Problem(.badInput, "\(path) is \(what).", "Name another file.")
    }
    guard let objection = try kind.objection(toReplacing: path, from: library) else { return }
    guard try ask(.replaceFile(kind, despite: objection)) == true else { throw Problem.stopped }
  }

  /// Writes the collection, or a part of it, as CSV or JSON. Returns how many films that is.
  package func export(asCSV: Bool, _ scope: ExportScope, to sink: ByteSink) throws -> Int {
    try library.read {
      let collection = try ExportedCollection(of: library, finder: finder, scope: scope)
      return try asCSV ? CSVExport.write(collection, to: sink) : JSONExport.write(collection, to: sink)
    }
  }

  package func exportForLetterboxd(_ scope: ExportScope, includesNotes: Bool, into folder: String) throws
    -> LetterboxdExport
  {
    let export = try library.read {
      try LetterboxdExport(
        ExportedCollection(of: library, finder: finder, scope: scope, isForService: true), includesNotes: includesNotes)
    }
    try Files.makeFolder(folder, mode: 0o755)
    // An export from Letterboxd has files of the same names.
    for file in export.files { try confirmReplacing("\(folder)/\(file.name)", with: .letterboxd) }
    for file in export.files {
      try Files.replace("\(folder)/\(file.name)", mode: 0o644) { sink in try sink(file.bytes) }
    }
    return export
  }

  /// Writes a site, after asking if it would show more than the one that is in the folder.
  package func writeSite(
    for visibility: SiteVisibility, naming: SiteIdentity.Edit, into path: String, progress: ProgressHandler
  ) async throws -> SiteReport {
    let plan = try site.plan(for: visibility, naming: naming, into: path)
    if !plan.newlyShown.isEmpty {
      guard try ask(.showMore(plan.newlyShown, inSite: path)) == true else { throw Problem.stopped }
    }
    let overdue = try await pictures.renewOverdue(plan.posterPaths, progress: progress)
    if overdue > 0 { notify(.warning(Self.overdueWarning(overdue))) }
    return try site.write(plan, logo: try tmdbLogo())
  }

  /// TMDB's logo, if the user has saved it beside the settings. It is TMDB's own work, so the program holds no copy.
  package func tmdbLogo() throws -> [UInt8]? { try locations.tmdbLogo.read().map { Array($0.utf8) } }

  private static func overdueWarning(_ count: Int) -> String {
    "TMDB allows a poster to be kept for six months, and \(count.counted("older one")) could not be renewed. "
      + "Write the site again when you are online."
  }

  package func stats(matching query: Query, year: Int?) throws -> Stats {
    try Stats(of: library, year: year, today: clock.today, within: finder.selection(matching: query, year: year))
  }

  /// The review for the user's own eyes, with their private entries and their company.
  package func ownYearInReview(of year: Int?) throws -> YearInReview {
    try library.read {
      let entries = try finder.diary(year: year)
      let seen = year == nil ? try finder.films(on: ListInfo(.seen)) : entries.map(\.film)
      return YearInReview(try stats(matching: .everything, year: year), entries: entries, rated: seen)
    }
  }

  package func sharedReview(matching query: Query, year: Int?) throws -> SharedReview {
    try library.read {
      try SharedReview(matching: query, year: year, library: library, finder: finder, today: clock.today)
    }
  }

  /// The review as a web page with its posters inside it, and how many of those could not be fetched.
  package func page(of review: YearInReview, progress: ProgressHandler) async throws
    -> (html: String, missingPosters: Int)
  {
    let paths = review.films.compactMap(\.posterPath)
    try await pictures.renewOverdue(paths, progress: progress)
    let files = try await pictures.files(at: paths) { done in progress("Posters", done, paths.count) }
    let posters = files.compactMapValues { file in try? Files.read(file.get(), limit: HTTPResponse.sizeLimit) }
    return (review.html(posters: posters, logo: try tmdbLogo()), files.count - posters.count)
  }
}

extension Setup {
  /// Restores a backup, even over a library that is too damaged to open. `open` gives the run's services, and `close`
  /// lets go of them. Returns the path of the copy of what was replaced, if one could be kept.
  package func restore(_ backup: Backup, open: () throws -> Services, close: () -> Void) async throws -> (
    change: Change, copy: String?
  ) {
    do {
      return try await open().restoring.restore(backup)
    } catch let problem as Problem where problem.detail == .damaged {
      try backup.verify()
      close()
      let copy = try LibraryCheck(ofLibrary: libraryPath()).replaceLibrary(with: nil)
      return (try await open().restoring.restore(backup).change, copy)
    }
  }
}
