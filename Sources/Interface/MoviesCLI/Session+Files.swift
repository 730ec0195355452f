import MovieSwiftCore
import MoviesExport
import MoviesViews
import Platform

/// Writing the files that commands make.
extension Session {
  /// To a file, or for "-" to standard output.
  func write(to path: String, mode: mode_t = 0o644, _ body: (ByteSink) throws -> Void) throws {
    guard !Self.isOutput(path) else { return try body { try console.write(String(decoding: $0, as: UTF8.self)) } }
    try requireNoDatabase(at: path)
    try Files.replace(path, mode: mode, writing: body)
  }

  /// Asks before a file replaces one that is not an earlier file of its own kind.
  func confirmReplacing(_ path: String, with kind: OutputFile) throws {
    guard !Self.isOutput(path) else { return }
    try requireNoDatabase(at: path)
    guard !flags.has(.yes), let objection = try kind.objection(toReplacing: path, from: library) else { return }
    let slip = kind == .backup && objection.isBackup ? "To bring it back here, run `movies restore` with it. " : ""
    guard console.isInteractive else {
      throw Problem(
        .badInput, "\(objection.cause) Nothing was written.", slip + "To replace it, add --yes; or name another file.")
    }
    console.remark((objection.cause + " " + slip).trimmed, .warning)
    guard console.confirm("Replace it?") else { throw Problem.stopped }
  }

  /// A slip of the shell's completion must not write over a library, a snapshot or the log beside one.
  private func requireNoDatabase(at path: String) throws {
    let own = try Files.resolvingLinks(libraryPath)
    let target = Files.resolvingLinks(path)
    guard ![own, own + "-wal", own + "-shm"].contains(target), !Library.isDatabase(target) else {
      throw Problem(
        .badInput, "\(path) is \(target.hasPrefix(own) ? "your library" : "a database").", "Name another file.")
    }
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
