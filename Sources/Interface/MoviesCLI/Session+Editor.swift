import MovieSwiftCore
import Platform
import TerminalKit

extension Session {
  /// What was written in the editor exists nowhere else, so it is shown if it can't be saved.
  func keeping<Value>(_ note: String?, _ save: () async throws -> Value) async throws -> Value {
    do {
      return try await save()
    } catch {
      if flags.has(.edit), let note { console.remark(Layout.wrap("Your note was:\n" + note, to: .max)) }
      throw error
    }
  }

  /// Lets the user write `text` over in their own editor.
  func edited(_ text: String?) throws -> String {
    let environment = world.environment
    let fallback = console.isInteractive ? (Files.exists("/usr/bin/editor") ? "editor" : "vi") : nil
    guard let editor = environment["VISUAL"]?.nonBlank ?? environment["EDITOR"]?.nonBlank ?? fallback else {
      throw Problem(.badInput, "There is no editor to write in.", "Set EDITOR, or give the text on the command line.")
    }
    let path = "\(environment["TMPDIR"]?.nonEmpty ?? "/tmp")/movies-note-\(UUID().uuidString).txt"
    try Files.replace(path, with: Array((text.map { $0 + "\n" } ?? "").utf8), mode: 0o600)
    defer { unlink(path) }
    // The editor's own words are for the shell, as in "code --wait". The path is only ever an argument.
    guard Subprocess.run(["sh", "-c", editor + " \"$1\"", "sh", path], environment: environment) == 0 else {
      throw Problem(.failed, "The editor “\(editor)” failed, so nothing was changed.", "Check EDITOR and try again.")
    }
    return PlainText.withUnixLines(String(decoding: try Files.read(path, limit: 1 << 20), as: UTF8.self))
  }
}
