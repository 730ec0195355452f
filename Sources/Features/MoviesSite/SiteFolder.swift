import MovieSwiftCore
import Platform

/// One file of a site.
struct SiteFile: Sendable {
  enum Source: Sendable {
    case bytes([UInt8], fingerprint: String)
    /// A file whose name always stands for the same bytes, as a poster's does.
    case copy(of: String)
  }

  /// The path within the site's folder.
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

/// Brings a site's folder up to date. A manifest fingerprints each file that was written, and no other is touched.
struct SiteFolder: Sendable {
  struct Outcome: Equatable, Sendable {
    var written: Int = 0
    var unchanged: Int = 0
    var removed: Int = 0
    /// Files that no longer belong to the site, but were kept because someone has changed them.
    var spared: [String] = []
  }

  /// What must be done about one file.
  private enum Need: Equatable {
    case nothing(fingerprint: String)
    case writing, refusal
  }

  static let manifestName: String = ".movies-site"
  /// A phone's gallery leaves out the pictures of a folder that has a file of this name.
  static let noMediaName: String = ".nomedia"
  private static let scopePrefix: String = "shows as "
  private static let identityPrefix: String = "is called "
  private static let firstLine: Substring = "movies-site 1"
  /// The manifest holds this in place of a fingerprint while a file is written, so a stopped run can be finished.
  private static let unfinished: String = "unfinished"
  private static let largestFile: Int = 256 << 20

  private let root: String
  private let manifest: [String: String]
  private let savedScope: SiteScope?
  /// The title and address of the site that is in the folder.
  let identity: SiteIdentity

  init(at root: String) throws {
    self.root = root
    let path = "\(root)/\(Self.manifestName)"
    let text = Files.exists(path) ? String(decoding: try Files.read(path, limit: Self.largestFile), as: UTF8.self) : nil
    let lines = text?.utf8.split { $0 == UInt8(ascii: "\n") || $0 == UInt8(ascii: "\r") } ?? []
    guard text == nil || lines.first.map(Substring.init) == Self.firstLine else {
      throw Problem(
        .badInput, "\(path) is damaged, or from a newer release, so nothing was written.", "Name an empty folder.")
    }
    manifest = lines.dropFirst().reduce(into: [:]) { manifest, line in
      let fields = line.split(separator: UInt8(ascii: " ")).map { String(decoding: $0, as: UTF8.self) }
      if fields.count == 2, Self.isPlain(fields[1]) { manifest[fields[1]] = fields[0] }
    }
    func value(after prefix: String) -> String? {
      lines.first { $0.starts(with: prefix.utf8) }.map { String(decoding: $0.dropFirst(prefix.count), as: UTF8.self) }
    }
    savedScope = try? value(after: Self.scopePrefix)?.decodedJSON()
    identity = (try? value(after: Self.identityPrefix)?.decodedJSON()) ?? SiteIdentity()
  }

  /// What the site that is in the folder may show. It is nil if there is no site.
  var scope: SiteScope? {
    guard savedScope == nil, !manifest.isEmpty else { return savedScope }
    return SiteScope(ofPages: Array(manifest.keys)) { try? Files.read("\(root)/\($0)", limit: Self.largestFile) }
  }

  /// Whether the path is simple enough to stay inside the folder on any system.
  static func isPlain(_ path: String) -> Bool {
    let names = path.utf8.split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false)
    func isPlainName(_ name: Substring.UTF8View) -> Bool {
      if name.elementsEqual(noMediaName.utf8) { return true }
      guard let first = name.first, first != UInt8(ascii: ".") else { return false }
      return name.allSatisfy { byte in isalnum(Int32(byte)) != 0 || "-_.".utf8.contains(byte) }
    }
    return names.count <= 2 && names.allSatisfy(isPlainName)
  }

  /// Makes the folder hold `files`. If someone else's file is in the way, it throws before changing anything.
  func write(_ files: [SiteFile], showing scope: SiteScope, as newIdentity: SiteIdentity) throws -> Outcome {
    let needs = files.parallelMap(need)
    if let paths = zip(files, needs).filter({ $1 == .refusal }).map(\.0.path).nonEmpty { throw refusal(of: paths) }
    var next: [String: String] = [:]
    for (file, need) in zip(files, needs) {
      next[file.path] = if case .nothing(let fingerprint) = need { fingerprint } else { Self.unfinished }
    }
    let toWrite = zip(files, needs).filter { $1 == .writing }.map(\.0)
    var outcome = Outcome(written: toWrite.count, unchanged: files.count - toWrite.count)
    guard next != manifest || !toWrite.isEmpty || scope != savedScope || newIdentity != identity else { return outcome }

    // Files that are no longer shared are removed first, in case the writing fails.
    try remove(manifest.keys.filter { next[$0] == nil }, keepingIn: &next, outcome: &outcome)
    for folder in Set(toWrite.map(\.folder)).union([""]) { try Files.makeFolder("\(root)/\(folder)", mode: 0o755) }
    try save(next, scope, newIdentity)
    for (file, fingerprint) in zip(toWrite, try toWrite.parallelMap(write)) { next[file.path] = fingerprint }
    try save(next, scope, newIdentity)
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

  /// Whether the file is as an earlier run left it. An empty file counts, since a power cut can leave one.
  private func isOurs(_ path: String) -> Bool {
    guard let known = manifest[path], Files.status(of: "\(root)/\(path)")?.isRegular == true,
      let bytes = try? Files.read("\(root)/\(path)", limit: Self.largestFile)
    else { return false }
    return known == Self.unfinished || bytes.isEmpty || bytes.fingerprint == known
  }

  /// Removes the files that nobody has changed. A spared file stays in the manifest, so that every run reports it.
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
    // `rmdir` removes a folder only if it is now empty.
    for folder in Set(paths.map(\.folderInSite)) where !folder.isEmpty { rmdir("\(root)/\(folder)") }
  }

  /// Writes a file and returns its fingerprint. The file is not synced to disk, since it can be written again.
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

  private func save(_ manifest: [String: String], _ scope: SiteScope, _ identity: SiteIdentity) throws {
    let lines =
      [Self.scopePrefix + (try String(json: scope)) + "\n", Self.identityPrefix + (try String(json: identity)) + "\n"]
      + manifest.sorted(on: \.key).map { path, fingerprint in "\(fingerprint) \(path)\n" }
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
  /// The folder part of this path, which is empty for a file at the top of the site.
  fileprivate var folderInSite: String { utf8.firstIndex(of: UInt8(ascii: "/")).map { String(self[..<$0]) } ?? "" }
}

extension [UInt8] {
  fileprivate var fingerprint: String { String(stableHash, radix: 16) }
}
