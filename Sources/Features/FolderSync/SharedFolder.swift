import MovieSwiftCore
import Platform

/// The folder on the disk. Any call here may hang, and nothing in it is trusted.
struct SharedFolder: Sendable {
  /// What a look through the folder found.
  struct Survey: Sendable {
    /// The files that may be new batches.
    var files: [(name: String, bytes: [UInt8])] = []
    var faults: [Batch.Fault: [String]] = [:]
    /// The library's batches that the folder lacks, or has only in part.
    var lacking: [String] = []
    /// The folder's files that a checkpoint covers.
    var covered: [String] = []
    var settings: SharedSettings?
  }

  private static let markerStem: String = "movies-folder"
  private static let marker: String = markerStem + ".json"
  private static let settings: String = markerStem + ".settings.json"
  private static let changes: String = "changes"
  /// The names that a NAS, Windows or a Mac puts into any folder, in lower case.
  private static let systemNames: Set<String> = [
    "@eadir", "@recycle", "@recently-snapshot", "#recycle", "#snapshot", "$recycle.bin", "system volume information",
    "thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "icon\u{f00d}", "lost+found", "__macosx",
  ]

  let path: String

  private var changesPath: String { path + "/" + Self.changes }

  /// Creates the folder and its marker, unless they exist.
  func prepare() throws {
    let parent = Files.folder(of: path)
    guard !Files.exists(parent + "/" + Self.marker) else {
      throw Problem(.badInput, "\(path) is inside the shared folder \(parent).", "Join that one instead.")
    }
    try Files.makeFolder(path, mode: 0o755)
    if !Files.exists(path + "/" + Self.marker) { try markAsOurs() }
    try requirePresence()
  }

  /// Whether it has any of these batches.
  func hasAny(of batches: Set<String>) -> Bool {
    ((try? names(in: changesPath)) ?? []).contains { file in Batch.name(claimedBy: file).map(batches.contains) == true }
  }

  /// The marker tells the folder from a mount point with nothing mounted. Returns the version that the marker has.
  @discardableResult
  private func requirePresence() throws(Problem) -> Int? {
    guard let marker = Files.status(of: path + "/" + Self.marker), marker.isRegular else {
      throw Problem(
        .unavailable, "The shared folder \(path) is away: it has no \(Self.marker).",
        "Plug it in or mount it. If it was emptied, `movies sync folder \(path)` fills it again.")
    }
    let bytes = (try? Files.read(path + "/" + Self.marker, limit: 1_000)) ?? []
    let stamp = try? String(decoding: bytes, as: UTF8.self).decodedJSON(as: FormatStamp.self)
    guard stamp?.version ?? 0 <= Formats.sharedFolder else {
      throw Problem(.unavailable, "A newer release of movies has set up \(path).", "Upgrade movies to use it.")
    }
    return stamp?.version
  }

  /// Lists and reads the folder. Batches in `sizes` are checked by size, or by content if `isThorough` is true.
  func survey(standings: [String: FolderTables.Standing], sizes: [String: Int], isThorough: Bool, step: () -> Void)
    throws -> Survey
  {
    try requirePresence()
    var survey = Survey()
    survey.faults[.foreign] = try names(in: path).filter { $0 != Self.changes && !$0.hasPrefix(Self.markerStem) }
    var lacking = Set(standings.filter { $0.value == .current || $0.value == .checkpoint }.keys)
    for file in try Files.exists(changesPath) ? names(in: changesPath) : [] {
      step()
      guard let name = Batch.name(claimedBy: file), let standing = standings[name], standing != .lost else {
        do { survey.files.append((file, try read(file))) } catch { survey.note(error, in: file) }
        continue
      }
      if standing == .covered { survey.covered.append(file) }
      // A name of any other length is a sync tool's conflict copy.
      guard file.utf8.count == Self.file(of: name).utf8.count else { continue }
      let fault = sizes[name].flatMap { size in self.fault(in: file, ofSize: size, isThorough: isThorough) }
      if fault != .unfinished { lacking.remove(name) }
      if let fault, fault != .unfinished { survey.note(fault, in: file) }
    }
    survey.lacking = lacking.sorted()
    if Files.status(of: path + "/" + Self.settings)?.isRegular == true {
      survey.settings = try? String(decoding: Files.read(path + "/" + Self.settings, limit: 10_000), as: UTF8.self)
        .decodedJSON()
    }
    return survey
  }

  /// A `durable` file is on the disk when this returns.
  func write(_ bytes: [UInt8], asBatch name: String, durable: Bool = false) throws {
    if try requirePresence() ?? Formats.sharedFolder < Formats.sharedFolder { try markAsOurs() }
    // The folders above are not created, since their drive may just have been unmounted.
    guard mkdir(changesPath, 0o777) == 0 || errno == EEXIST else { throw FileError(path: changesPath) }
    try write(bytes, named: Self.file(of: name), in: changesPath, durable: durable)
  }

  func write(_ settings: SharedSettings) throws {
    try write(Array((String(json: settings) + "\n").utf8), named: Self.settings, in: path)
  }

  /// A file that can't be removed does no harm, and the next sync tries again.
  func remove(_ files: [String], step: () -> Void) {
    for file in files {
      step()
      unlink(changesPath + "/" + file)
    }
  }

  /// Writes the marker with this release's version. An older release then asks for an upgrade, rather than writing
  /// again the files that a checkpoint has replaced.
  private func markAsOurs() throws(FileError) {
    let stamp = JSON.object(["format": Self.markerStem, "version": Formats.sharedFolder])
    try write(Array((stamp.text + "\n").utf8), named: Self.marker, in: path)
    // Git must not change the files' line endings, since each is named by its content.
    if !Files.exists(path + "/.gitattributes") { try write(Array("* -text\n".utf8), named: ".gitattributes", in: path) }
  }

  static func file(of batch: String) -> String { batch + ".json" }

  /// Returns what is wrong, if anything, with a file that should hold one of the library's batches.
  private func fault(in file: String, ofSize size: Int, isThorough: Bool) -> Batch.Fault? {
    if !isThorough, Files.status(of: changesPath + "/" + file)?.size == size { return nil }
    do {
      let bytes = try read(file)
      if file != Self.file(of: Batch.name(of: bytes)) { _ = try Batch(bytes, inFileNamed: file) }
      return nil
    } catch {
      return error
    }
  }

  /// A file that is not named like a batch is read only if it starts as a batch does.
  private func read(_ file: String) throws(Batch.Fault) -> [UInt8] {
    let path = changesPath + "/" + file
    guard let status = Files.status(of: path), status.isRegular else { throw .foreign }
    guard status.size <= Batch.largestSize else { throw .tooLarge }
    guard Batch.name(claimedBy: file) != nil || Files.file(path, startsWith: "{") else { throw .foreign }
    guard var bytes = try? Files.read(path, limit: Batch.largestSize) else { throw .unfinished }
    // A sync tool may have given the file Windows line endings. No batch has a carriage return of its own.
    if bytes.suffix(2).first == UInt8(ascii: "\r") { bytes.removeAll { $0 == UInt8(ascii: "\r") } }
    return bytes
  }

  /// Lists a folder, without the hidden and temporary files of a sync tool, the system or this program.
  private func names(in folder: String) throws(FileError) -> [String] {
    try Files.unsortedNames(in: folder).filter { name in
      name.utf8.first != UInt8(ascii: ".") && name.utf8.first != UInt8(ascii: "~")
        && (name.utf8.count > 30 || !Self.systemNames.contains(name.lowercased()))
    }
  }

  /// Unlike `Files.replace`, this follows no link and need not wait for the disk, since a batch can be written again.
  /// The temporary file's name is fixed, so the next write removes one that a killed process left.
  private func write(_ bytes: [UInt8], named name: String, in folder: String, durable: Bool = false) throws(FileError) {
    let target = folder + "/" + name
    let temporary = "\(folder)/.\(name).part"
    unlink(temporary)
    let descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666)
    guard descriptor >= 0 else { throw FileError(path: folder) }
    defer { unlink(temporary) }
    let written = Result { () throws(FileError) in
      try Files.write(bytes, to: descriptor, named: folder)
      if durable, System.fullSync(descriptor) != 0 { throw FileError(path: folder) }
    }
    // A network file system may tell of a full disk only here.
    guard close(descriptor) == 0 else { throw FileError(path: folder) }
    try written.get()
    // Another process may have been writing the same file.
    guard rename(temporary, target) == 0 || errno == ENOENT && Files.exists(target) else {
      throw FileError(path: folder)
    }
  }
}

extension SharedFolder.Survey {
  mutating func note(_ fault: Batch.Fault, in file: String) { faults[fault, default: []].append("changes/" + file) }

  /// Decodes and returns the files that are whole batches, and notes the faults of the others.
  mutating func takeBatches() -> [Batch] {
    let results = files.parallelMap(inRunsOf: 1) { name, bytes in
      Result { () throws(Batch.Fault) in try Batch(bytes, inFileNamed: name) }
    }
    let batches = results.compactMap { result in try? result.get() }
    let whole = Set(batches.map(\.name))
    for case (let file, .failure(let fault)) in zip(files.map(\.name), results) {
      // A conflict copy may be whole where the file itself is not.
      if Batch.name(claimedBy: file).map(whole.contains) != true { note(fault, in: file) }
    }
    files = []
    return batches
  }
}
