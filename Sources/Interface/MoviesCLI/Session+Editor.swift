import MovieSwiftCore
import Platform
import TerminalKit

extension Session {
  private static let longestNote: Int = 1 << 20

  /// With --edit, lets the user write `text` over in their own editor. Either way, it hands the note to `save`.
  ///
  /// What was written there exists nowhere else, so its file is removed only once it has been saved.
  func withNote<Value>(_ text: String?, save: (String?) async throws -> Value) async throws -> Value {
    guard flags.has(.edit) else { return try await save(text) }
    let editor = try editor()
    let path = "\(world.environment["TMPDIR"]?.nonEmpty ?? "/tmp")/movies-note-\(UUID().uuidString).txt"
    let original = Array((text.map { $0 + "\n" } ?? "").utf8)
    try Files.replace(path, with: original, mode: 0o600)
    do {
      try run(editor, on: path)
      let value = try await save(try note(in: path))
      unlink(path)
      return value
    } catch {
      guard Files.exists(path), (try? Files.read(path, limit: original.count)) != original else {
        unlink(path)
        throw error
      }
      let problem = Problem(error)
      throw Problem(
        problem.kind, problem.cause, "\(problem.nextStep) What you wrote is kept in \(path)", detail: problem.detail)
    }
  }

  private func editor() throws(Problem) -> String {
    let environment = world.environment
    let fallback = console.isInteractive ? (Files.exists("/usr/bin/editor") ? "editor" : "vi") : nil
    guard let editor = environment["VISUAL"]?.nonBlank ?? environment["EDITOR"]?.nonBlank ?? fallback else {
      throw Problem(.badInput, "There is no editor to write in.", "Set EDITOR, or give the text on the command line.")
    }
    return editor
  }

  /// Ctrl-C and Ctrl-\ reach every process on the terminal, but are meant for the editor alone.
  private func run(_ editor: String, on path: String) throws(Problem) {
    let handlers = [SIGINT, SIGQUIT].map { (number: $0, handler: signal($0, SIG_IGN)) }
    defer { for (number, handler) in handlers { signal(number, handler) } }
    // The editor's own words are for the shell, as in "code --wait". The path is only ever an argument.
    let script = "trap : INT QUIT; \(editor) \"$1\""
    guard Subprocess.run(["sh", "-c", script, "sh", path], environment: world.environment) == 0 else {
      throw Problem(.failed, "The editor “\(editor)” failed, so nothing was changed.", "Check EDITOR and try again.")
    }
  }

  private func note(in path: String) throws -> String {
    guard Files.status(of: path)?.size ?? 0 <= Self.longestNote else {
      throw Problem(
        .failed, "The note is past the limit of \(Self.longestNote >> 20) MB, so nothing was changed.", "Shorten it.")
    }
    guard let text = String(validating: try Files.read(path, limit: Self.longestNote), as: UTF8.self) else {
      throw Problem(.failed, "The note is not UTF-8, so nothing was changed.", "Have your editor save it as UTF-8.")
    }
    return PlainText.withUnixLines(text)
  }

  /// For a note that was being edited: where another process changed it meanwhile, both texts are kept.
  func merged(_ edited: String?, startedFrom old: String?, now current: String?) -> String? {
    guard flags.has(.edit), let current, current != old, current != edited else { return edited }
    console.remark("The note changed while you were writing, so it now has both texts.", .warning)
    return Optional(current).removing(paragraph: old).adding(paragraph: edited?.nonBlank) ?? ""
  }
}
