import MovieSwiftCore
import MoviesExport
import MoviesViews
import Platform

/// Writing the files that commands make.
extension Session {
  /// To a file, or for "-" to standard output.
  func write(to path: String, mode: mode_t = 0o644, _ body: (ByteSink) throws -> Void) throws {
    guard !Self.isOutput(path) else { return try body { try console.write(String(decoding: $0, as: UTF8.self)) } }
    try Files.replace(path, mode: mode, writing: body)
  }

  /// Call it before `write`.
  func confirmReplacing(_ path: String, with kind: OutputFile) throws {
    if !Self.isOutput(path) { try services.confirmReplacing(path, with: kind) }
  }

  private static func isOutput(_ path: String) -> Bool { path == "-" || Files.namesStandardOutput(path) }

  /// Nothing is added to what went to standard output.
  func reportWriting(_ what: String, _ path: String) throws {
    guard !Self.isOutput(path) else { return }
    try console.show(
      json: { JSON.object(["changed": false, "files": [path]]) }, records: { [[path]] },
      page: { outcomeLines("Wrote \(what) \(path)", width: console.width) })
  }
}
