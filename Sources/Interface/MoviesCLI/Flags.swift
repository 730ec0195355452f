import CommandKit
import MovieSwiftCore

/// The flags and arguments that several commands share.
extension Option {
  static let json: Option = Option("json", "Print JSON, errors too.")
  static let offline: Option = Option("offline", "Never use the network.")
  static let online: Option = Option("online", "Ask TMDB, and fail rather than use the cache.")
  static let yes: Option = Option("yes", short: "y", "Agree to what would be asked.")
  static let library: Option = Option("library", value: "PATH", "Use this library file.", .files)
  static let color: Option = Option(
    "color", value: "WHEN", "auto, always or never.", .oneOf(["auto", "always", "never"]))
  static let verbose: Option = Option("verbose", "Log actions and requests on stderr.")

  static let limit: Option = Option("limit", short: "n", value: "N", "Show at most this many.")
  static let year: Option = Option("year", value: "Y", "Only this year.")
  static let local: Option = Option(
    "local", "Keep it by its title: as your own film or, with no token or --offline, as not matched yet.")
  static let posters: Option = Option("posters", "Draw a wall of posters.")
  static let dryRun: Option = Option("dry-run", "Say what would be done, and change nothing.")
  static let reverse: Option = Option("reverse", "Turn the order round.")
  static let sort: Option = Option(
    "sort", value: "KEY", "Order by \(SortKey.allCases.map(\.rawValue).joined(separator: ", ")).",
    .oneOf(SortKey.allCases.map(\.rawValue)))
}

extension Argument {
  static let film: Argument = Argument("FILM", joinsWords: true, .lookUp("films"))
  /// Before free text, where nothing would tell the title's end.
  static let quotedFilm: Argument = Argument("FILM", .lookUp("films"))
  static let films: Argument = Argument("FILM", repeats: true, .lookUp("films"))
  static let list: Argument = Argument("LIST", .lookUp("lists"))
}

extension Invocation {
  /// All the arguments, as one text.
  var text: String { arguments.joined(separator: " ") }

  func limit() throws -> Int? { try number(.limit, in: 1...1_000_000_000) }

  func year() throws -> Int? { try number(.year, in: Film.years) }

  func ordering() throws -> Ordering {
    Ordering(self[.sort].flatMap(SortKey.init), reversed: has(.reverse), limit: try limit())
  }
}
