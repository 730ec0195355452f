/// A system call's failure on a file.
package struct FileError: Error, Equatable {
  package let path: String
  package let code: Int32
  package var reason: String { String(cString: strerror(code)) }

  package init(path: String, code: Int32 = errno) {
    self.path = path
    self.code = code
  }
}

/// File calls that keep the system's own reason for a failure.
package enum Files {
  package struct Status {
    package let size: Int
    /// To the second.
    package let modified: Date
    /// The same in nanoseconds since 1970.
    package let nanoseconds: Int
    package let isFolder: Bool
    package let isRegular: Bool
  }

  /// Follows links, which `FileManager.attributesOfItem` does not.
  package static func status(of path: String) -> Status? {
    var info = stat()
    guard stat(path, &info) == 0 else { return nil }
    let time = System.modificationTime(of: info)
    return Status(
      size: Int(info.st_size), modified: Date(timeIntervalSince1970: Double(time.tv_sec)),
      nanoseconds: Int(time.tv_sec) &* 1_000_000_000 &+ Int(time.tv_nsec),
      isFolder: info.st_mode & S_IFMT == S_IFDIR, isRegular: info.st_mode & S_IFMT == S_IFREG)
  }

  /// Whether or not it leads anywhere.
  package static func isLink(_ path: String) -> Bool {
    var info = stat()
    return lstat(path, &info) == 0 && info.st_mode & S_IFMT == S_IFLNK
  }

  package static func exists(_ path: String) -> Bool { FileManager.default.fileExists(atPath: path) }

  /// Relative where `path` is.
  package static func folder(of path: String) -> String {
    // `URL` would take a folder named "~" for the home folder.
    let literal = path.hasPrefix("~") ? "./" + path : path
    return URL(filePath: literal).deletingLastPathComponent().relativePath
  }

  /// With "~" for `home`, and with no slash at its end. Links are not followed.
  package static func absolute(_ path: String, home: String?) -> String {
    var path = path
    if let home, path == "~" || path.hasPrefix("~/") { path = home + path.dropFirst() }
    if !path.hasPrefix("/") { path = FileManager.default.currentDirectoryPath + "/" + path }
    return "/" + path.split(separator: "/").filter { $0 != "." }.joined(separator: "/")
  }

  package static func name(of path: String) -> String {
    // Without the slash, `URL` would name the folders that "." and "~" stand for.
    URL(filePath: "/" + path).lastPathComponent
  }

  /// The names in a folder, sorted; none if it cannot be read.
  package static func names(in folder: String) -> [String] { ((try? unsortedNames(in: folder)) ?? []).sorted() }

  package static func unsortedNames(in folder: String) throws(FileError) -> [String] {
    do {
      return try FileManager.default.contentsOfDirectory(atPath: folder)
    } catch {
      throw FileError(path: folder, code: code(of: error))
    }
  }

  private static func code(of error: any Error) -> Int32 {
    ((error as? CocoaError)?.underlying as? POSIXError)?.code.rawValue ?? EIO
  }

  /// Makes the folders above it too. A `mode` that lets others in is left to the user's umask.
  package static func makeFolder(_ path: String, mode: mode_t = 0o700) throws(FileError) {
    // `FileManager` sets the permissions that it is given whatever the umask says.
    let isPrivate = mode & 0o077 == 0
    let attributes: [FileAttributeKey: Any]? = isPrivate ? [.posixPermissions: Int(mode)] : nil
    do {
      try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true, attributes: attributes)
    } catch {
      let code = code(of: error)
      // "File exists" would not tell the user what is wrong with it.
      throw FileError(path: path, code: code == EEXIST ? ENOTDIR : code)
    }
  }

  /// Fails with `EFBIG` past `limit` bytes, so that an endless file cannot fill the memory. `Data` has no such limit.
  /// It stops after the first piece if `readsOn` does not like that, and returns that piece alone.
  package static func read(_ path: String, limit: Int, readsOn: (([UInt8]) -> Bool)? = nil) throws(FileError) -> [UInt8]
  {
    let descriptor = open(path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { throw FileError(path: path) }
    defer { close(descriptor) }
    if let size = status(of: path)?.size, size > limit { throw FileError(path: path, code: EFBIG) }
    return try read(descriptor, named: path, limit: limit, readsOn: readsOn)
  }

  /// False for a pipe or a device, which looking would use up.
  package static func file(_ path: String, startsWith text: String) -> Bool {
    firstBytes(text.utf8.count, of: path).elementsEqual(text.utf8)
  }

  /// Returns fewer for a shorter file, and none for a pipe, a device or a file that can't be read.
  package static func firstBytes(_ count: Int, of path: String) -> [UInt8] {
    guard status(of: path)?.isRegular == true else { return [] }
    let descriptor = open(path, O_RDONLY | O_CLOEXEC)
    defer { close(descriptor) }
    var start = [UInt8](repeating: 0, count: count)
    let found = System.read(descriptor, into: &start)
    return Array(start.prefix(max(0, found)))
  }

  package static func read(_ descriptor: Int32, named name: String, limit: Int, readsOn: (([UInt8]) -> Bool)? = nil)
    throws(FileError) -> [UInt8]
  {
    var bytes: [UInt8] = []
    var info = stat()
    var chunk = [UInt8](repeating: 0, count: 1 << 16)
    while true {
      let count = System.read(descriptor, into: &chunk)
      if count == 0 { return bytes }
      if count < 0, errno == EINTR { continue }
      if count < 0 { throw FileError(path: name) }
      if bytes.count + count > limit { throw FileError(path: name, code: EFBIG) }
      let isFirst = bytes.isEmpty
      bytes += chunk[..<count]
      guard isFirst else { continue }
      guard readsOn?(bytes) ?? true else { return bytes }
      if fstat(descriptor, &info) == 0 { bytes.reserveCapacity(min(Int(info.st_size), limit)) }
    }
  }

  package static func write(_ bytes: [UInt8], to descriptor: Int32, named name: String) throws(FileError) {
    var written = 0
    while written < bytes.count {
      let count = bytes[written...].withUnsafeBytes { rest in System.write(rest, to: descriptor) }
      if count < 0, errno == EINTR { continue }
      if count < 0 { throw FileError(path: name) }
      written += count
    }
  }

  /// Fails where anything has that name already, even a link. It is not synced.
  package static func create(_ path: String, with bytes: [UInt8]) throws(FileError) {
    let descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o644)
    guard descriptor >= 0 else { throw FileError(path: path) }
    defer { close(descriptor) }
    try write(bytes, to: descriptor, named: path)
  }

  /// Leaves the old file or the whole new one, whenever the process or the power stops.
  package static func replace(_ path: String, with bytes: [UInt8], mode: mode_t = 0o644) throws(FileError) {
    do {
      try replace(path, mode: mode) { write in try write(bytes) }
    } catch {
      throw error as? FileError ?? FileError(path: path, code: EIO)
    }
  }

  /// The same for a file that is made piece by piece. If `body` throws, the old file stays and no draft is left.
  /// Each `write` is a system call, so small pieces are best gathered first.
  ///
  /// `Data`'s atomic write can't take pieces or a mode, and would rename over a link or a device.
  package static func replace(
    _ path: String, mode: mode_t = 0o644, writing body: (_ write: ([UInt8]) throws -> Void) throws -> Void
  ) throws {
    if status(of: path)?.isRegular == false || namesDescriptor(path) { return try writeInPlace(path, writing: body) }
    let target = resolvingLinks(path)
    let draft = "\(folder(of: target))/.\(UInt64.random(in: 0 ... .max)).part"
    let descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)
    guard descriptor >= 0 else { throw FileError(path: path) }
    defer {
      close(descriptor)
      unlink(draft)
    }
    // A file that is there keeps its mode, unless it is now to hold something private.
    var old = stat()
    if mode & 0o077 != 0, stat(target, &old) == 0 { fchmod(descriptor, old.st_mode & 0o777) }
    try body { bytes in try write(bytes, to: descriptor, named: path) }
    guard System.fullSync(descriptor) == 0, rename(draft, target) == 0 else { throw FileError(path: path) }
  }

  /// `path` itself where there is no such file.
  package static func resolvingLinks(_ path: String) -> String {
    // `URL` drops "link/.." before it follows the link, and so can name another file.
    guard let resolved = realpath(path, nil) else { return path }
    defer { free(resolved) }
    return String(cString: resolved)
  }

  package static func namesStandardOutput(_ path: String) -> Bool {
    ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].contains(path)
  }

  /// Such a path stands for a file that the shell has opened, perhaps in order to add to it.
  package static func namesDescriptor(_ path: String) -> Bool {
    ["/dev/stdout", "/dev/stderr"].contains(path) || path.hasPrefix("/dev/fd/") || path.hasPrefix("/proc/self/fd/")
  }

  /// A pipe, a device or an open file must be written to, not renamed over.
  private static func writeInPlace(
    _ path: String, writing body: (_ write: ([UInt8]) throws -> Void) throws -> Void
  ) throws {
    let descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC)
    guard descriptor >= 0 else { throw FileError(path: path) }
    defer { close(descriptor) }
    try body { bytes in try write(bytes, to: descriptor, named: path) }
  }
}
