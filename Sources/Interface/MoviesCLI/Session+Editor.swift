import MovieSwiftCore
import Platform
import TerminalKit

/// What the user writes in their own editor.
struct EditedText {
  static let note: EditedText = prose("note")
  static let review: EditedText = prose("review")
  static let blurb: EditedText = prose("blurb")
  static let list: EditedText = EditedText(
    noun: "list", megabytes: 32, alternative: "use `movies list move`",
    resumption: "To go on from your file, add --from and its path.")

  let noun: String
  let megabytes: Int
  /// What to do without an editor.
  let alternative: String
  /// How to make use of a file that was kept.
  var resumption: String?

  private static func prose(_ noun: String) -> EditedText {
    EditedText(noun: noun, megabytes: 1, alternative: "give the text on the command line")
  }
}

extension Session {
  /// With --edit, lets the user write `text` over in their own editor. Either way, it hands the text to `save`.
  func withText<Value>(_ text: String?, as kind: EditedText, save: (String?) async throws -> Value) async throws
    -> Value
  {
    guard flags.has(.edit) else { return try await save(text) }
    return try await editing(text.map { $0 + "\n" } ?? "", as: kind) { try await save(PlainText.withUnixLines($0)) }
  }

  /// What was written in the editor exists nowhere else, so its file is removed only once it has been saved.
  func editing<Value>(_ text: String, as kind: EditedText, save: (String) async throws -> Value) async throws -> Value {
    let editor = try editor(for: kind)
    let path = "\(world.environment["TMPDIR"]?.nonEmpty ?? "/tmp")/movies-\(kind.noun)-\(UUID().uuidString).txt"
    let original = Array(text.utf8)
    try Files.replace(path, with: original, mode: 0o600)
    do {
      try run(editor, on: path)
      let value = try await save(try self.text(in: path, of: kind))
      unlink(path)
      return value
    } catch {
      guard Files.exists(path), (try? Files.read(path, limit: original.count)) != original else {
        unlink(path)
        throw error
      }
      let problem = Problem(error)
      let advice = [problem.nextStep, kind.resumption, "What you wrote is kept in \(path)"].compactMap { $0 }
      throw Problem(problem.kind, problem.cause, advice.joined(separator: " "), detail: problem.detail)
    }
  }

  func text(in path: String, of kind: EditedText) throws -> String {
    let limit = kind.megabytes << 20
    guard Files.status(of: path)?.size ?? 0 <= limit else {
      throw Problem(
        .failed, "The \(kind.noun) is past the limit of \(kind.megabytes) MB, so nothing was changed.", "Shorten it.")
    }
    guard let text = String(validating: try Files.read(path, limit: limit), as: UTF8.self) else {
      throw Problem(
        .failed, "The \(kind.noun) is not UTF-8, so nothing was changed.", "Have your editor save it as UTF-8.")
    }
    return text
  }

  private func editor(for kind: EditedText) throws(Problem) -> String {
    let environment = world.environment
    let fallback = console.isInteractive ? (Files.exists("/usr/bin/editor") ? "editor" : "vi") : nil
    guard let editor = environment["VISUAL"]?.nonBlank ?? environment["EDITOR"]?.nonBlank ?? fallback else {
      throw Problem(.badInput, "There is no editor to write in.", "Set EDITOR, or \(kind.alternative).")
    }
    return editor
  }

  private func run(_ editor: String, on path: String) throws(Problem) {
    // The editor's own words are for the shell, as in "code --wait". The path is only ever an argument.
    let script = "trap : INT QUIT; \(editor) \"$1\""
    let code = Subprocess.leavingInterrupts {
      Subprocess.run(["sh", "-c", script, "sh", path], environment: world.environment)
    }
    guard code == 0 else {
      throw Problem(.failed, "The editor “\(editor)” failed, so nothing was changed.", "Check EDITOR and try again.")
    }
  }

  /// For a text that was being edited: where another process changed it meanwhile, both texts are kept.
  func merged(_ edited: String?, startedFrom old: String?, now current: String?) -> String? {
    guard flags.has(.edit), let current, current != old, current != edited else { return edited }
    console.remark("The text changed while you were writing, so both versions are kept.", .warning)
    return Optional(current).removing(paragraph: old).adding(paragraph: edited?.nonBlank) ?? ""
  }
}
