import CommandKit
import MovieSwiftCore
import Platform

extension MoviesCommand {
  static let completions: Self = Command(
    "completions", "Print the script that completes commands, titles, lists, tags, people and queries in your shell.",
    details: "`make install` and the Debian package put these in place for you.",
    arguments: [Argument("SHELL", .oneOf(Shell.allCases.map(\.rawValue)))], examples: ["completions bash > movies.bash"]
  ) { call, session in
    let script = Shell(rawValue: call[0])?.script(for: MoviesProgram.program.name) ?? ""
    try session.console.write(session.console.format == .json ? JSON.object(["script": script]).text + "\n" : script)
  }
}

/// What the completion scripts and the build ask for. These are not for users, and so not in the help.
extension MoviesProgram {
  private static let reference: [(title: String, terms: [(String, String)])] = [
    (
      "Environment",
      [
        ("MOVIES_TMDB_TOKEN", "A TMDB read access token or a v3 API key. It overrides the stored one."),
        ("MOVIES_TMDB_URL", "The API's base, \(TMDB.defaultURL) by default."),
        ("MOVIES_TMDB_RATE", "The most requests a second, 40 by default; 0 is no limit."),
        ("MOVIES_LIBRARY", "The library file, $XDG_DATA_HOME/movies/library.sqlite by default."),
        ("MOVIES_GRAPHICS", "How to draw posters: kitty, iterm2, sixel, symbols or none."),
        ("NO_COLOR", "Turns colour off."), ("PAGER", "Shows long output; less by default, and none if empty."),
        ("VISUAL, EDITOR", "Writes reviews, notes and blurbs, for --edit."),
        ("BROWSER", "Opens trailers; \(System.opener) by default."),
      ]
    ),
    (
      "Exit codes",
      [
        ("0", "Done. An empty result counts too."), ("1", "A file, the disk or the library failed."),
        ("2", "Wrong usage, or a bad date, rating, query or setting."), ("3", "No such film, person or list."),
        ("4", "TMDB was needed and could not be reached, or refused."), ("5", "A name fits more than one."),
      ]
    ),
  ]

  static var markdown: String { program.markdown(sections: reference) }

  /// The exit code, or nil where the arguments are an ordinary command's.
  static func runHidden(_ arguments: [String], in world: ProgramEnvironment) -> Int32? {
    if arguments == ["__man"] {
      return (try? world.streams.write(program.manPage(version: About.version, sections: reference))) == nil ? 1 : 0
    }
    guard arguments.first == Shell.command, arguments.count >= 3, let shell = Shell(rawValue: arguments[1]) else {
      return nil
    }
    let line = ShellLine(arguments[2])
    var (candidates, values) = program.completion(for: line)
    switch values {
    case .files: return Shell.wantsFiles
    case .oneOf(let choices): candidates += choices
    case .lookUp(let kind): candidates += (try? names(of: kind, for: line, in: world)) ?? []
    case .nothing: break
    }
    try? world.streams.write(shell.reply(candidates, to: line, lastWord: arguments[safe: 3] ?? ""))
    return 0
  }

  private static func names(of kind: String, for line: ShellLine, in world: ProgramEnvironment) throws -> [String] {
    let named = line.words.firstIndex(of: "--library").flatMap { line.words[safe: $0 + 1] }
    let path = try named ?? Locations(environment: world.environment).library()
    let library = Files.exists(path) ? try Library(path: path) : nil
    defer { library?.close() }
    return try CompletedValue(rawValue: kind)?.candidates(for: line.last, in: library) ?? []
  }
}
