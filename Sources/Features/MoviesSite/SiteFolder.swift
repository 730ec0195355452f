import MovieSwiftCore
import Platform

/// One file of a site.
struct SiteFile: Sendable {
  enum Source: Sendable {
    case bytes([UInt8], fingerprint: String)
    /// A file whose name always stands for the same bytes, as a poster's does.
    case copy(of: String)
  }

  /// Inside the site's folder.
  let path: String
  let source: Source

  init(_ path: String, _ bytes: [UInt8]) {
    self.path = path
    source = .bytes(bytes, fingerprint: bytes.fingerprint)
  }

  init(_ path: String, copying original: String) {
    self.path = path
    source = .copy(of: original)
  }
}

/// Brings a folder up to date. Its manifest has a fingerprint of each file that was written, and no other is touched.
struct SiteFolder: Sendable {
  struct Outcome: Equatable, Sendable {
    var written: Int = 0
    var unchanged: Int = 0
    var removed: Int = 0
    /// Files that no longer belong, and were changed by someone since they were written.
    var spared: [String] = []
  }

  private enum Need: Equatable {
    case nothing(fingerprint: String)
    case writing, refusal
  }

  static let manifestName: String = ".movies-site"
  private static let firstLine: Substring = "movies-site 1"
  /// In the place of a fingerprint while a file is being written, so that a run that was stopped can be finished.
  private static let unfinished: String = "unfinished"
  private static let largestFile: Int = 256 << 20

  private let root: String
  private let manifest: [String: String]

  init(at root: String) throws {
    self.root = root
    let path = "\(root)/\(Self.manifestName)"
    let text = Files.exists(path) ? String(decoding: try Files.read(path, limit: Self.largestFile), as: UTF8.self) : nil
    let lines = text?.utf8.split { $0 == 0x0a || $0 == 0x0d } ?? []
    guard text == nil || lines.first.map(Substring.init) == Self.firstLine else {
      throw Problem(
        .badInput, "\(path) is damaged, or from a newer release, so nothing was written.", "Name an empty folder.")
    }
    manifest = lines.dropFirst().reduce(into: [:]) { manifest, line in
      let fields = line.split(separator: 0x20).map { String(decoding: $0, as: UTF8.self) }
      if fields.count == 2, Self.isPlain(fields[1]) { manifest[fields[1]] = fields[0] }
    }
  }

  /// Whether it stays inside the folder, on any system.
  static func isPlain(_ path: String) -> Bool {
    let names = path.utf8.split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false)
    return names.count <= 2
      && names.allSatisfy { name in
        name.first.map { $0 != UInt8(ascii: ".") } == true
          && name.allSatisfy { isalnum(Int32($0)) != 0 || "-_.".utf8.contains($0) }
      }
  }

  /// Where someone else's file is in the way, it refuses before it changes anything.
  func write(_ files: [SiteFile]) throws -> Outcome {
    let needs = files.parallelMap(need)
    if let paths = zip(files, needs).filter({ $1 == .refusal }).map(\.0.path).nonEmpty { throw refusal(of: paths) }
    var next: [String: String] = [:]
    for (file, need) in zip(files, needs) {
      next[file.path] = if case .nothing(let fingerprint) = need { fingerprint } else { Self.unfinished }
    }
    let due = zip(files, needs).filter { $1 == .writing }.map(\.0)
    var outcome = Outcome(written: due.count, unchanged: files.count - due.count)
    guard next != manifest || !due.isEmpty else { return outcome }

    // What is no longer shared goes first, in case the rest fails.
    try remove(manifest.keys.filter { next[$0] == nil }, keepingIn: &next, outcome: &outcome)
    for folder in Set(due.map(\.folder)).union([""]) { try Files.makeFolder("\(root)/\(folder)", mode: 0o755) }
    try save(next)
    for (file, fingerprint) in zip(due, try due.parallelMap(write)) { next[file.path] = fingerprint }
    try save(next)
    return outcome
  }

  private func need(of file: SiteFile) -> Need {
    let path = "\(root)/\(file.path)"
    guard let status = Files.status(of: path) else { return Files.isLink(path) ? .refusal : .writing }
    let wanted: String? = if case .bytes(_, let fingerprint) = file.source { fingerprint } else { nil }
    if let known = manifest[file.path], known != Self.unfinished, status.size > 0, known == wanted ?? known {
      return .nothing(fingerprint: known)
    }
    return isOurs(file.path) ? .writing : .refusal
  }

  /// A power cut can leave a file empty.
  private func isOurs(_ path: String) -> Bool {
    guard let known = manifest[path], Files.status(of: "\(root)/\(path)")?.isRegular == true,
      let bytes = try? Files.read("\(root)/\(path)", limit: Self.largestFile)
    else { return false }
    return known == Self.unfinished || bytes.isEmpty || bytes.fingerprint == known
  }

  /// A file that is spared stays in the manifest, so that every run tells of it.
  private func remove(_ paths: [String], keepingIn next: inout [String: String], outcome: inout Outcome) throws {
    for path in paths.sorted() where Files.exists("\(root)/\(path)") {
      guard isOurs(path) else {
        outcome.spared.append(path)
        next[path] = manifest[path]
        continue
      }
      guard unlink("\(root)/\(path)") == 0 else { throw FileError(path: "\(root)/\(path)") }
      outcome.removed += 1
    }
    // This fails for a folder that still holds anything.
    for folder in Set(paths.map(\.folderInSite)) where !folder.isEmpty { rmdir("\(root)/\(folder)") }
  }

  /// Returns its fingerprint. It is not synced, since it can be written again.
  private func write(_ file: SiteFile) throws -> String {
    let path = "\(root)/\(file.path)"
    if manifest[file.path] != nil { unlink(path) }
    switch file.source {
    case .bytes(let bytes, let fingerprint):
      try Files.create(path, with: bytes)
      return fingerprint
    case .copy(let original):
      let bytes = try Files.read(original, limit: Self.largestFile)
      try Files.create(path, with: bytes)
      return bytes.fingerprint
    }
  }

  private func save(_ manifest: [String: String]) throws {
    let lines = manifest.sorted(on: \.key).map { path, fingerprint in "\(fingerprint) \(path)\n" }
    try Files.replace("\(root)/\(Self.manifestName)", with: Array((Self.firstLine + "\n" + lines.joined()).utf8))
  }

  private func refusal(of paths: [String]) -> Problem {
    let which = "\(root)/\(paths[0])" + (paths.count > 1 ? ", like \((paths.count - 1).counted("other file"))," : "")
    let why = manifest[paths[0]] == nil ? "is not from `movies site`" : "was changed since `movies site` wrote it"
    return Problem(
      .badInput, "\(which) \(why), so the folder is left with all that it held.",
      "Move it away, or name another folder.")
  }
}

extension SiteFile {
  fileprivate var folder: String { path.folderInSite }
}

extension String {
  /// Empty for a file at the top.
  fileprivate var folderInSite: String { utf8.firstIndex(of: UInt8(ascii: "/")).map { String(self[..<$0]) } ?? "" }
}

extension [UInt8] {
  fileprivate var fingerprint: String { String(stableHash, radix: 16) }
}
