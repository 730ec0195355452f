import CommandKit
import MovieSwiftCore
import MoviesTUI
import Platform
import TerminalKit

typealias MoviesCommand = Command<Session>

/// A failure that the command has put into its own output.
struct AlreadyReported: Error {
  let kind: Problem.Kind
}

/// The whole command line.
package enum MoviesProgram {
  static let program: Program<Session> = Program(
    name: "movies", summary: "a film lover's collection, on your own disk.",
    groups: [
      (
        "Finding films",
        [
          .search, .show, .poster, .charts, .similar, .series, .discover, .discoverFilters, .discoverFiltersRemove,
          .person, .follow, .unfollow,
        ]
      ),
      (
        "Lists",
        [
          .lists, .listAdd, .listRemove, .listShow, .listCreate, .listEdit, .listRename, .listDelete, .listMove,
          .listArrange, .blurb, .listCover, .listFetch,
        ]
      ),
      (
        "Your films",
        [
          .watch, .rate, .diary, .diaryShow, .diaryEdit, .diaryRemove, .tags, .tagRename, .tagRemove, .note, .edit,
          .forget, .undo,
          .redo, .history,
        ]
      ),
      ("What is new", [.news, .calendar]),
      ("Your shelf", [.own, .copies, .copiesEdit, .copiesRemove, .lend, .giveBack, .scan, .play]),
      ("Asking your collection", [.find, .pick, .recommend, .stats]),
      ("Goals", [.goals, .goalAdd, .goalShow, .goalRemove]),
      ("In and out", [.importing, .match, .export, .backup, .restore]),
      ("On a phone", [.serve, .servePair, .serveDevices, .serveToken, .serveRevoke]),
      ("Sharing", [.site, .compare, .friends, .friendAdd, .friendRemove]),
      ("Sync", [.sync, .syncFolder, .syncLink, .syncUnlink, .syncLists, .syncListsAdd, .syncListsRemove]),
      ("Sources", [.source, .sourceAdd, .sourceRemove]),
      (
        "Setting up",
        [
          .authLogin, .authStatus, .authLogout, .config, .refresh, .cache, .cachePrune, .cacheClear, .doctor,
          .completions,
        ]
      ),
    ],
    highlights: [
      ("Start here", [.watch, .importing, .search, .listAdd]),
      ("Then", [.diary, .rate, .show, .find, .pick, .news, .stats, .undo, .serve, .authLogin]),
    ],
    synonyms: synonyms, root: root, options: [.json, .offline, .online, .yes, .library, .color, .verbose],
    notice: About.tmdbNotice)

  /// No bad setting or token may keep the user from their own data.
  private static let sturdyCommands: Set<String> = [
    "list", "list show", "diary", "tag", "history", "undo", "redo", "export", "backup", "restore", "sync folder",
  ]

  /// After these, a person who has a token is told of any films that are not matched yet.
  private static let remindingCommands: Set<String> = [
    "watch", "rate", "own", "list add", "list show", "diary", "find", "show", "stats",
  ]

  private static let root: MoviesCommand = Command(
    "", "With no command, it opens the terminal app.",
    details:
      "With no command, on a terminal, it opens the terminal app. A FILM is Alien, \"Alien (1979)\", tmdb:348, local:7, tt0078748, a TMDB or IMDb address, a Letterboxd address that you imported, or - for the lines of standard input. Where a command takes one film and no text, its title needs no quotes.",
    examples: [
      "watch Aftersun --rating 4.5 --review \"That last dance.\"", "import letterboxd.zip", "search alien",
      "list add wishlist \"Alien (1979)\"",
    ]
  ) { call, session in
    let (console, environment) = (session.console, session.world.environment)
    if console.isInteractive, environment["TERM"] != "dumb", let painter = console.painter {
      guard !call.has(.verbose) || !session.world.streams.errorIsTerminal else {
        throw UsageError(
          "The log would write over the terminal app.", "Send it to a file, as in `movies --verbose 2> log`.")
      }
      let browser = try Browser(
        services: session.services, painter: painter, size: session.world.streams.size, environment: environment)
      return try await browser.run(
        colored: console.isStyled,
        editor: { note in
          try await session.editing(note.isEmpty ? "" : note + "\n", as: .note, save: PlainText.withUnixLines)
        },
        player: { film in try await session.play(film).change })
    }
    try session.console.show(helpPage(program.shortHelp + [.paragraph(About.tmdbNotice)], width: session.console.width))
  }

  /// Returns the exit code. A command blocks on SQLite, files and the keyboard, so it gets a thread of its own.
  package static func run(_ arguments: [String], in world: ProgramEnvironment) async -> Int32 {
    await withTaskExecutorPreference(QueueExecutor(label: "command")) { await execute(arguments, in: world) }
  }

  private static func execute(_ arguments: [String], in world: ProgramEnvironment) async -> Int32 {
    if let code = runHidden(arguments, in: world) { return code }
    let parsed = Result { () throws(UsageError) in try program.parse(arguments) }
    let flags = (try? parsed.get().invocation) ?? Invocation()
    // A script that asked for JSON gets it even where its other words could not be read.
    let json = parsed.problem == nil ? flags.has(.json) : arguments.prefix { $0 != "--" }.contains("--json")
    let name = (try? parsed.get().words.joined(separator: " ")) ?? ""
    let session = Session(world: world, flags: flags, json: json, needsSettings: !sturdyCommands.contains(name))
    defer { session.close() }
    do {
      try await run(parsed.get(), in: session)
      return 0
    } catch let error as AlreadyReported {
      return error.kind.rawValue
    } catch let error as FileError where error.code == EPIPE {
      await session.tidyUp()
      return 0  // Whoever was reading has all that they wanted.
    } catch {
      var problem = (error as? UsageError).map { Problem(.badInput, $0.cause, $0.nextStep) } ?? Problem(error)
      if let error = error as? FileError, await session.hasChangedAnything() {
        problem = Problem(
          .failed, "The change was made, but \(error.path) failed afterwards: \(error.reason).",
          "There is no need to run it again.")
        await session.tidyUp()
      } else {
        await session.shareChanges()
      }
      session.report(problem)
      return problem.kind.rawValue
    }
  }

  private static func run(_ parsed: Program<Session>.Parsed, in session: Session) async throws {
    let console = session.console
    if parsed.invocation.has(.version) {
      return try console.write(
        console.format == .json ? JSON.object(["version": About.version]).text + "\n" : "movies \(About.version)\n")
    }
    guard let command = parsed.command, !parsed.invocation.has(.help) else {
      // Outside a terminal nothing is wrapped, so that a sentence can be searched for.
      let blocks = parsed.asksForEveryCommand ? program.everyCommand : program.help(for: parsed.words)
      return try console.show(helpPage(blocks, width: console.format == .page ? console.width : .max))
    }
    _ = try parsed.invocation.choice(of: .offline, .online)
    try await command.run(parsed.invocation, session)
    if remindingCommands.contains(command.name) { session.remindToMatch() }
    await session.tidyUp()
  }
}
