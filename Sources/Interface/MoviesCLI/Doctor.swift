import FolderSync
import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

struct Finding {
  enum Status: String {
    case ok, warning, failed

    var sign: Line { self == .ok ? Line("✓ ", .seen) : self == .warning ? Line("! ", .warning) : Line("✗ ", .failure) }
  }

  let name: String
  let status: Status
  let text: String
}

struct Doctor {
  let session: Session

  func library() throws -> [Finding] {
    let check = LibraryCheck(ofLibrary: try session.libraryPath)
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
      "\(snapshots.count) kept, the newest from \($0.taken.age(at: session.world.now()))."
    }
    return [
      finding, index(check, after: result),
      Finding(name: "snapshots", status: .ok, text: newest ?? "None yet. One is taken with your next change."),
    ] + lists(in: check)
  }

  /// One finding for each smart list that can't be worked out. Other checks report bad settings or a bad index.
  private func lists(in check: LibraryCheck) -> [Finding] {
    let settings = (try? Settings(file: session.locations.settings)) ?? Settings()
    guard let library = try? Library(path: check.path) else { return [] }
    defer { library.close() }
    let finder = Finder(library: library, settings: settings, rankByTaste: { films, _ in films })
    let faults = (try? finder.faults(among: library.lists())) ?? []
    return faults.map { Finding(name: "lists", status: .warning, text: $0.warning) }
  }

  /// None where no folder is joined.
  func folder() async -> [Finding] {
    do {
      guard let report = try await mendFolder() else { return [] }
      let warnings = report.cautions.map { text in Finding(name: "folder", status: .warning, text: text) }
      let news = report.incoming > 0 ? " It has news for `movies sync`." : ""
      let mended = report.sent > 0 ? " It lacked \(report.sent.counted("file")), now written." : ""
      return warnings.nonEmpty ?? [
        Finding(name: "folder", status: .ok, text: "\(report.path) has all your changes.\(mended)\(news)")
      ]
    } catch {
      return [Finding(name: "folder", status: .warning, text: Problem(error).description)]
    }
  }

  func cache() -> Finding {
    guard let folder = session.locations.posters else {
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

  func settings() -> Finding {
    do {
      let settings = try Settings(file: session.locations.settings)
      return Finding(name: "settings", status: .ok, text: "Language \(settings.language), region \(settings.region).")
    } catch {
      return Finding(name: "settings", status: .warning, text: Problem(error).description)
    }
  }

  func token() async -> Finding {
    do {
      let credential = try session.credential()?.value
      if let credential, session.flags.has(.offline) {
        return Finding(name: "token", status: .ok, text: "Your \(credential) was not checked, since --offline is set.")
      }
      guard let credential else {
        return Finding(
          name: "token", status: .warning,
          text: "You have none. \(About.tokenAdvice)")
      }
      try await session.tmdb(credential: credential).checkCredential()
      return Finding(name: "token", status: .ok, text: "TMDB accepts your \(credential).")
    } catch {
      return Finding(name: "token", status: .warning, text: Problem(error).description)
    }
  }

  func graphics() -> Finding {
    let method = (session.console.painter ?? Painter(environment: session.world.environment, colored: true)).method
    let advice =
      method == .symbols
      ? " If your terminal has graphics, set MOVIES_GRAPHICS to kitty, iterm2 or sixel; tmux passes none on." : ""
    return Finding(
      name: "graphics", status: .ok,
      text: method == .none ? "Posters are not drawn." : "Posters are drawn with \(method.rawValue).\(advice)")
  }

  /// On a connection of its own, since bad settings must not stop it.
  private func mendFolder() async throws -> FolderReport? {
    let library = try Library(path: session.libraryPath)
    defer { library.close() }
    let clock = WallClock(now: session.world.now)
    let store = LibraryStore(library: library, clock: clock)
    return try await FolderService(
      library: library, store: store, clock: clock, timing: session.world.folderTiming, settings: Settings()
    )
    .mend()
  }

  /// With no `result`, the library has just been recovered.
  private func index(_ check: LibraryCheck, after result: LibraryCheck.Result?) -> Finding {
    do {
      if try (result ?? check.verify()).isIndexInStep, try check.isFullTextSound() {
        return Finding(name: "index", status: .ok, text: "It agrees with the library.")
      }
      guard agrees("The search index is out of step. Rebuild it?") else {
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
      let age = snapshot.taken.age(at: session.world.now())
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
    if session.console.isInteractive { session.console.remark("\(problem.cause) The remedy is to \(terms)", .warning) }
    guard agrees("Go on?") else {
      return Finding(name: "library", status: .failed, text: "\(problem.cause) Run `movies doctor --yes` to \(terms)")
    }
    let kept = try check.replaceLibrary(with: remedy.copy)
    return Finding(
      name: "library", status: .warning,
      text: "It was damaged, and the remedy was to \(remedy.deed). \(remedy.outcome) The damaged file is \(kept)")
  }

  private func agrees(_ question: String) -> Bool {
    session.flags.has(.yes) || session.console.isInteractive && session.console.confirm(question)
  }
}
