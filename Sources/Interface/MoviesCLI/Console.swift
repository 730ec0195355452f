import MovieSwiftCore
import MoviesCatalog
import MoviesViews
import Platform
import Synchronization
import TerminalKit

/// Decides how results look, and keeps them on stdout and everything else on stderr.
final class Console: Sendable {
  enum Format {
    case json
    /// Tab-separated records.
    case records
    /// Laid out for a person.
    case page
  }

  private static let noToken: String = "no token"

  let streams: Streams
  let format: Format
  let isStyled: Bool
  private let stylesErrors: Bool
  private let environment: [String: String]
  private let said: Mutex<Set<String>> = Mutex([])
  let progressBar: Mutex<ProgressBar> = Mutex(ProgressBar())

  /// `--color always` asks for the page too, as for `less -R`.
  init(streams: Streams, environment: [String: String], json: Bool, color: String?) {
    self.streams = streams
    self.environment = environment
    format = json ? .json : streams.outputIsTerminal || color == "always" ? .page : .records
    let mayStyle = color != "never" && environment["NO_COLOR"]?.nonEmpty == nil && environment["TERM"] != "dumb"
    isStyled = color == "always" || mayStyle && streams.outputIsTerminal
    stylesErrors = color == "always" || mayStyle && streams.errorIsTerminal
  }

  var width: Int { streams.size.columns }

  /// Nil where no picture is wanted, as in a pipe.
  var painter: Painter? {
    guard format == .page, streams.outputIsTerminal else { return nil }
    return Painter(environment: environment, colored: isStyled, cellPixels: Window.current?.cellPixels)
  }

  /// Whether there is someone to ask.
  var isInteractive: Bool { streams.inputIsTerminal && streams.outputIsTerminal && format != .json }

  /// Only the form that is wanted gets made.
  func show(json: () throws -> any JSONConvertible, records: () throws -> [[String]], page: () throws -> [Line]) throws
  {
    switch format {
    case .json: try write(json().json.text + "\n")
    case .records: try write(TabSeparated.text(records()))
    case .page: try show(page())
    }
  }

  /// Through a pager, where it is taller than the terminal.
  func show(_ lines: [Line]) throws {
    let text = lines.rendered(styled: isStyled)
    clearProgress()
    let isLong = isInteractive && lines.count >= streams.size.rows && lines.allSatisfy(\.graphics.isEmpty)
    guard isLong, page(text) else { return try write(text) }
  }

  func write(_ text: String) throws {
    clearProgress()
    try streams.write(text)
  }

  /// On stderr: wrapped for a terminal, and one line for a log.
  func remark(_ text: String, label: Line = Line(), _ style: TextStyle = .dim) {
    remark(streams.errorIsTerminal ? Layout.hanging(label, text, to: width, style) : [label + Line(text, style)])
  }

  func remark(_ lines: [Line]) {
    clearProgress()
    streams.writeError(lines.rendered(styled: stylesErrors))
  }

  /// Each kind of notice is given once, however many requests met it.
  func notify(_ notice: Notice, offlineByChoice: Bool, hasToken: Bool) {
    let (kind, text, style): (String, String, TextStyle) =
      switch notice {
      case .fellBack(_, let instead) where offlineByChoice: ("cache", "Offline: \(instead).", .dim)
      case .fellBack(_, let instead) where !hasToken:
        (
          Self.noToken,
          "No TMDB token: \(instead). For all of TMDB, get a free token at \(About.tokenPage) and run `movies auth login`.",
          .dim
        )
      case .fellBack(let problem, let instead): ("cache", "\(problem.cause.dropLast()); offline, \(instead).", .warning)
      case .cached(let age): ("fresh", "From the cache, fetched \(age).", .dim)
      case .warning(let text): (text, text, .warning)
      case .remark(let text): (text, text, .dim)
      }
    if said.withLock({ $0.insert(kind).inserted }) { remark(text, style) }
  }

  /// A notice may have told the way to a token already.
  func advise(_ nextStep: String) {
    let hasTold = said.withLock { $0.contains(Self.noToken) }
    guard let text = (hasTold ? nextStep.replacing(About.tokenAdvice, with: "") : nextStep).trimmed.nonEmpty else {
      return
    }
    remark(text, label: .spaces(streams.errorIsTerminal ? 7 : 0), .plain)
  }

  func showProgress(_ task: String, done: Int, of total: Int) {
    guard streams.errorIsTerminal else { return }
    progressBar.withLock { bar in
      guard let line = bar.advance(task, done: done, of: total, width: width - 1, at: .now) else { return }
      streams.writeError("\r" + line.rendered(styled: stylesErrors) + "\u{1b}[K")
    }
  }

  private func clearProgress() {
    progressBar.withLock { if $0.hide() { streams.writeError("\r\u{1b}[K") } }
  }

  /// Returns false where there is no pager to run.
  private func page(_ text: String) -> Bool {
    guard let pager = (environment["PAGER"] ?? "less").nonBlank, environment["TERM"] != "dumb" else { return false }
    // Ctrl-C is the pager's; dying under it would leave the terminal in its hands.
    let interrupt = signal(SIGINT, SIG_IGN)
    defer { signal(SIGINT, interrupt) }
    let status = Subprocess.run(
      ["sh", "-c", "command -v \(pager.prefix { $0 != " " }) >/dev/null || exit 127; \(pager)"],
      environment: ["LESS": "FRX", "LESSCHARSET": "utf-8"].merging(environment) { $1 }, input: Array(text.utf8))
    return status != 127
  }
}
