import MovieSwiftCore
import Platform

/// The folder on the disk. Any call here may hang, and nothing in it is trusted.
struct SharedFolder: Sendable {
  /// What a look through it found.
  struct Survey: Sendable {
    /// The files that may be new batches.
    var files: [(name: String, bytes: [UInt8])] = []
    var faults: [Batch.Fault: [String]] = [:]
    /// The library's batches that it lacks, or has only in part.
    var lacking: [String] = []
  }

  private static let markerStem: String = "movies-folder"
  private static let marker: String = markerStem + ".json"
  private static let changes: String = "changes"

  let path: String

  private var changesPath: String { path + "/" + Self.changes }

  /// Makes it a shared folder, unless it is one.
  func prepare() throws {
    let above = Files.folder(of: path)
    guard !Files.exists(above + "/" + Self.marker) else {
      throw Problem(.badInput, "\(path) is inside the shared folder \(above).", "Join that one instead.")
    }
    try Files.makeFolder(path, mode: 0o755)
    if !Files.exists(path + "/" + Self.marker) {
      let stamp = JSON.object(["format": Self.markerStem, "version": Batch.version])
      try write(Array((stamp.text + "\n").utf8), named: Self.marker, in: path)
    }
    try requirePresence()
  }

  /// The marker tells the folder from a mount point with nothing mounted.
  func requirePresence() throws(Problem) {
    guard let marker = Files.status(of: path + "/" + Self.marker), marker.isRegular else {
      throw Problem(
        .unavailable, "The shared folder \(path) is away: it has no \(Self.marker).",
        "Plug it in or mount it. If it was emptied, `movies sync folder \(path)` fills it again.")
    }
    let bytes = (try? Files.read(path + "/" + Self.marker, limit: 1_000)) ?? []
    let stamp = try? String(decoding: bytes, as: UTF8.self).decodedJSON(as: FormatStamp.self)
    guard stamp?.version ?? 0 <= Batch.version else {
      throw Problem(.unavailable, "A newer release of movies has set up \(path).", "Upgrade movies to use it.")
    }
  }

  /// `sizes` has those of the `known` batches that are to be checked. With `isThorough` their content is checked too.
  func survey(known: Set<String>, sizes: [String: Int], isThorough: Bool, step: () -> Void) throws -> Survey {
    try requirePresence()
    var survey = Survey()
    survey.faults[.foreign] = try names(in: path).filter { $0 != Self.changes && !$0.hasPrefix(Self.markerStem) }
    var lacking = known
    for file in try Files.exists(changesPath) ? names(in: changesPath) : [] {
      step()
      guard let name = Batch.name(claimedBy: file), known.contains(name) else {
        do { survey.files.append((file, try read(file))) } catch { survey.note(error, in: file) }
        continue
      }
      // Any other is a conflict copy.
      guard file.utf8.count == Self.file(of: name).utf8.count else { continue }
      let fault = sizes[name].flatMap { size in self.fault(in: file, ofSize: size, isThorough: isThorough) }
      if fault != .unfinished { lacking.remove(name) }
      if let fault, fault != .unfinished { survey.note(fault, in: file) }
    }
    survey.lacking = lacking.sorted()
    return survey
  }

  func write(_ bytes: [UInt8], asBatch name: String) throws {
    try requirePresence()
    // Not with the folders above it, which may have gone in this moment.
    guard mkdir(changesPath, 0o777) == 0 || errno == EEXIST else { throw FileError(path: changesPath) }
    try write(bytes, named: Self.file(of: name), in: changesPath)
  }

  static func file(of batch: String) -> String { batch + ".json" }

  /// Of a file that should hold one of the library's batches.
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

  /// A file that has another name is read only if it starts as a batch does.
  private func read(_ file: String) throws(Batch.Fault) -> [UInt8] {
    let path = changesPath + "/" + file
    guard let status = Files.status(of: path), status.isRegular else { throw .foreign }
    guard status.size <= Batch.largestSize else { throw .tooLarge }
    guard Batch.name(claimedBy: file) != nil || Files.file(path, startsWith: "{") else { throw .foreign }
    do { return try Files.read(path, limit: Batch.largestSize) } catch { throw .unfinished }
  }

  /// Without the files that a carrier, or this program, keeps for itself or is still writing.
  private func names(in folder: String) throws(FileError) -> [String] {
    try Files.unsortedNames(in: folder).filter { name in
      name.utf8.first != UInt8(ascii: ".") && name.utf8.first != UInt8(ascii: "~")
    }
  }

  /// Unlike `Files.replace` it follows no link, and does not wait for the disk, since the library can write it again.
  /// The draft's name is fixed, so that a killed process leaves nothing for long.
  private func write(_ bytes: [UInt8], named name: String, in folder: String) throws(FileError) {
    let target = folder + "/" + name
    let draft = "\(folder)/.\(name).part"
    unlink(draft)
    let descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666)
    guard descriptor >= 0 else { throw FileError(path: folder) }
    defer { unlink(draft) }
    let written = Result { () throws(FileError) in try Files.write(bytes, to: descriptor, named: folder) }
    // A network file system may tell of a full disk only here.
    guard close(descriptor) == 0 else { throw FileError(path: folder) }
    try written.get()
    // Another process may have been writing the same file.
    guard rename(draft, target) == 0 || errno == ENOENT && Files.exists(target) else { throw FileError(path: folder) }
  }
}

extension SharedFolder.Survey {
  mutating func note(_ fault: Batch.Fault, in file: String) { faults[fault, default: []].append("changes/" + file) }

  /// The files that are whole batches. The faults of the others are noted.
  mutating func takeBatches() -> [Batch] {
    let results = files.parallelMap { name, bytes in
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
