import FolderSync
import MovieSwiftCore
import Platform

/// What one of the doctor's checks found.
package struct Finding {
  package enum Status: String {
    case ok, warning, failed
  }

  package let name: String
  package let status: Status
  package let text: String

  package init(name: String, status: Status, text: String) {
    self.name = name
    self.status = status
    self.text = text
  }
}

/// Checks the library and all around it, and mends what the user agrees to. It opens what it checks by itself, since
/// any of it may be broken.
package struct Doctor {
  private let setup: Setup
  /// It is given what is wrong, where that needs telling first, and the question.
  private let agrees: (_ explanation: String?, _ question: String) -> Bool

  package init(_ setup: Setup, agrees: @escaping (_ explanation: String?, _ question: String) -> Bool) {
    self.setup = setup
    self.agrees = agrees
  }

  package func findings() async throws -> [Finding] {
    var findings = try library()
    if findings[0].status != .failed { findings += await folder() }
    return await findings + [cache(), settings(), token()]
  }

  private func library() throws -> [Finding] {
    let check = LibraryCheck(ofLibrary: try setup.libraryPath())
    var finding: Finding
    var result: LibraryCheck.Result?
    do {
      let verified = try check.verify()
      result = verified
      finding = sound(check, films: verified.films)
    } catch {
      let problem = Problem(error)
      finding =
        problem.detail == .damaged
        ? try recover(check, from: problem) : Finding(name: "library", status: .failed, text: problem.description)
    }
    guard finding.status != .failed else { return [finding] }
    let snapshots = Snapshots(ofLibrary: check.path).all()
    let newest = snapshots.first.map {
      "\(snapshots.count) kept, the newest from \($0.taken.age(at: setup.now()))."
    }
    return [
      finding, index(check, after: result),
      Finding(name: "snapshots", status: .ok, text: newest ?? "None yet. One is taken with your next change."),
    ] + lists(in: check)
  }

  /// One finding for each smart list that can't be worked out. Other checks report bad settings or a bad index.
  private func lists(in check: LibraryCheck) -> [Finding] {
    let settings = (try? setup.settings()) ?? Settings()
    guard let library = try? Library(path: check.path) else { return [] }
    defer { library.close() }
    let finder = Finder(library: library, settings: settings, rankByTaste: { films, _ in films })
    let faults = (try? finder.faults(among: library.lists())) ?? []
    return faults.map { Finding(name: "lists", status: .warning, text: $0.warning) }
  }

  /// None where no folder is joined.
  private func folder() async -> [Finding] {
    do {
      guard let report = try await mendFolder() else { return [] }
      let warnings = report.cautions.map { text in Finding(name: "folder", status: .warning, text: text) }
      let incoming = report.incoming > 0 ? " It has changes for `movies sync` to take in." : ""
      let mended = report.sent > 0 ? " It lacked \(report.sent.counted("file")), now written." : ""
      return warnings.nonEmpty ?? [
        Finding(name: "folder", status: .ok, text: "\(report.path) has all your changes.\(mended)\(incoming)")
      ]
    } catch {
      return [Finding(name: "folder", status: .warning, text: Problem(error).description)]
    }
  }

  private func cache() -> Finding {
    guard let folder = setup.locations.posters else {
      return Finding(name: "cache", status: .warning, text: "Posters have no folder. Set HOME or XDG_CACHE_HOME.")
    }
    do {
      try Files.makeFolder(folder)
      try Files.replace(folder + "/.probe", with: [0])
      unlink(folder + "/.probe")
    } catch {
      return Finding(
        name: "cache", status: .warning,
        text: "Posters can't be kept in \(folder): \(error.reason). Mend that, or set XDG_CACHE_HOME.")
    }
    let broken = PosterCache.removeBroken(in: folder)
    guard broken == 0 else {
      return Finding(
        name: "cache", status: .warning,
        text: "Removed \(broken.counted("broken picture")). Run `movies refresh --posters`.")
    }
    return Finding(name: "cache", status: .ok, text: "Posters are kept in \(folder)")
  }

  private func settings() -> Finding {
    do {
      let settings = try setup.settings()
      return Finding(name: "settings", status: .ok, text: "Language \(settings.language), region \(settings.region).")
    } catch {
      return Finding(name: "settings", status: .warning, text: Problem(error).description)
    }
  }

  private func token() async -> Finding {
    do {
      let credential = try setup.credential()?.value
      if let credential, setup.isOffline {
        return Finding(name: "token", status: .ok, text: "Your \(credential) was not checked, since --offline is set.")
      }
      guard let credential else {
        return Finding(
          name: "token", status: .warning,
          text: "You have none. \(About.tokenAdvice)")
      }
      try await setup.tmdb().checkCredential()
      return Finding(name: "token", status: .ok, text: "TMDB accepts your \(credential).")
    } catch {
      return Finding(name: "token", status: .warning, text: Problem(error).description)
    }
  }

  /// On a connection of its own, since bad settings must not stop it.
  private func mendFolder() async throws -> FolderReport? {
    let library = try Library(path: setup.libraryPath())
    defer { library.close() }
    let clock = WallClock(now: setup.now)
    let store = LibraryStore(library: library, clock: clock)
    return try await FolderService(
      library: library, store: store, clock: clock, timing: setup.folderTiming, settings: Settings()
    )
    .mend()
  }

  /// With no `result`, the library has just been recovered.
  private func index(_ check: LibraryCheck, after result: LibraryCheck.Result?) -> Finding {
    do {
      if try (result ?? check.verify()).isIndexInStep, try check.isFullTextSound() {
        return Finding(name: "index", status: .ok, text: "It agrees with the library.")
      }
      guard agrees(nil, "The search index is out of step. Rebuild it?") else {
        return Finding(
          name: "index", status: .failed,
          text: "It is out of step. Run `movies doctor --yes` to rebuild it, which loses nothing.")
      }
      try check.rebuildIndex()
      return Finding(name: "index", status: .ok, text: "It was out of step, and has been rebuilt.")
    } catch {
      return Finding(
        name: "index", status: Problem(error).detail == .unwritable ? .warning : .failed,
        text: "It was not checked. \(Problem(error).cause)")
    }
  }

  /// A library that was deleted by mistake is made anew, and would pass for sound.
  private func sound(_ check: LibraryCheck, films: Int) -> Finding {
    guard films == 0, let (snapshot, held) = check.newestGoodSnapshot(), held > 0 else {
      return Finding(name: "library", status: .ok, text: "\(films.counted("film")), sound, in \(check.path)")
    }
    return Finding(
      name: "library", status: .warning,
      text:
        "It is empty, but a snapshot has \(held.counted("film")). To bring them back: movies restore \(snapshot.path)")
  }

  private func recover(_ check: LibraryCheck, from problem: Problem) throws -> Finding {
    let salvage = try? Salvage(ofLibrary: check.path)
    defer { withExtendedLifetime(salvage) {} }
    let remedy: (copy: String, deed: String, outcome: String)
    if let salvage {
      remedy = (
        salvage.path, "rebuild it, with all of its \(salvage.films.counted("film"))",
        salvage.hasHistory ? "Nothing of yours is lost." : "Only the steps for undo are lost."
      )
    } else if let (snapshot, films) = check.newestGoodSnapshot() {
      let age = snapshot.taken.age(at: setup.now())
      remedy = (
        snapshot.path, "go back to the snapshot from \(age), with \(films.counted("film"))", "Later changes are lost."
      )
    } else {
      return Finding(
        name: "library", status: .failed,
        text: "\(problem.cause) There is no good snapshot. `movies restore` takes a backup, and keeps the damaged file."
      )
    }
    let terms = "\(remedy.deed). \(remedy.outcome) The damaged file is kept."
    guard agrees("\(problem.cause) The remedy is to \(terms)", "Go on?") else {
      return Finding(name: "library", status: .failed, text: "\(problem.cause) Run `movies doctor --yes` to \(terms)")
    }
    let kept = try check.replaceLibrary(with: remedy.copy)
    return Finding(
      name: "library", status: .warning,
      text: "It was damaged, and the remedy was to \(remedy.deed). \(remedy.outcome) The damaged file is \(kept)")
  }
}
