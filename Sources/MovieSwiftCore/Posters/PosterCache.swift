import Platform

/// Posters and portraits as files. Each is fetched once, by one process, and is only ever there whole.
public struct PosterCache: Sendable {
  package struct Stored: Sendable {
    package let path: String
    package let size: Int
    package let modified: Date
  }

  /// This size is sharp in a terminal and on a phone, at about 40 kB a picture.
  static let size: String = "w342"

  /// The folder is nil if neither HOME nor XDG_CACHE_HOME is set.
  package let folder: String?
  package let host: HTTPHost
  /// Gives the bytes of a poster that the user's library holds. The cache has only a copy of such a one.
  package var ownPoster: @Sendable (_ path: String) -> [UInt8]? = { _ in nil }

  package init(folder: String?, host: HTTPHost) {
    self.folder = folder
    self.host = host
  }

  /// Keeps its files in `folder`, which is made when the first is fetched.
  public init(folder: String) { self.init(folder: folder, host: HTTPHost(http: CurlSession.shared.send, perSecond: 0)) }

  /// The path of a film's poster, which is fetched only if it is not on the disk yet. Nil where the film has none, as
  /// one that did not come from TMDB never does.
  ///
  /// Throws a `Problem` where the poster can't be fetched or kept.
  public func poster(of movie: Movie, from tmdb: TMDB) async throws -> String? {
    guard let path = movie.posterPath else { return nil }
    if let file = file(for: path) { return file }
    do {
      return try await fetch(path, from: tmdb.pictureBase(), again: false)
    } catch let error as FileError {
      throw Problem(error)
    }
  }

  /// The file for a poster's path, if it is cached or is one of the user's own.
  package func file(for path: String) -> String? {
    guard let folder, let file = location(of: path) else { return nil }
    if !Files.exists(file), FilmFacts.Poster.isOwn(path), let bytes = ownPoster(path) {
      try? Files.makeFolder(folder)
      try? Files.replace(file, with: PictureMetadata.removed(from: bytes))
    }
    return Files.exists(file) ? file : nil
  }

  package func fetch(_ path: String, from base: String, again: Bool) async throws -> String {
    guard let folder else { throw Problem.noHome("XDG_CACHE_HOME") }
    guard let file = location(of: path) else { throw Self.failure("TMDB's name for it is not a file's name") }
    try Files.makeFolder(folder)
    let lock = open(file + ".lock", O_RDWR | O_CREAT | O_CLOEXEC, 0o600)
    guard lock >= 0 else { throw FileError(path: folder) }
    defer {
      unlink(file + ".lock")
      close(lock)
    }
    // The wait for the lock is limited, since its holder may be suspended. At worst the picture is fetched twice.
    for _ in 0..<250 where flock(lock, LOCK_EX | LOCK_NB) != 0 { try await Task.sleep(for: .milliseconds(20)) }
    if !again, Files.exists(file) { return file }
    do {
      let picture = try await host.send(HTTPRequest(url: base + Self.size + path)) { response in
        guard response.status == 200 else { throw Self.failure("status \(response.status)") }
        guard Self.isWholePicture(response.body) else { throw HTTPFailure(reason: "it came broken") }
        return response.body
      }
      try Files.replace(file, with: picture)
      return file
    } catch let failure as HTTPFailure {
      throw Self.failure(failure.reason)
    }
  }

  package func stored() -> [Stored] {
    guard let folder else { return [] }
    return Files.names(in: folder).compactMap { name in
      Files.status(of: "\(folder)/\(name)").map {
        Stored(path: "\(folder)/\(name)", size: $0.size, modified: $0.modified)
      }
    }
  }

  /// Removes what is older than `cutoff`, then the oldest until `limit` bytes are left. Returns the bytes freed.
  @discardableResult
  package func prune(to limit: Int, before cutoff: Date, sparing paths: () throws -> [String]) rethrows -> Int {
    let files = stored().sorted(on: \.modified)
    let total = files.reduce(0) { $0 + $1.size }
    guard total > limit || files.first.map({ $0.modified < cutoff }) == true else { return 0 }
    let spared = Set(try paths().compactMap(location))
    var freed = 0
    for file in files where !spared.contains(file.path) && (total - freed > limit || file.modified < cutoff) {
      if unlink(file.path) == 0 { freed += file.size }
    }
    return freed
  }

  /// Removes broken pictures and returns how many there were. Only a damaged disk or another program breaks one.
  package static func removeBroken(in folder: String) -> Int {
    Files.names(in: folder).filter { !$0.hasPrefix(".") && !$0.hasSuffix(".lock") }.map { "\(folder)/\($0)" }.count {
      path in
      (try? Files.read(path, limit: HTTPResponse.sizeLimit)).map(isWholePicture) == false && unlink(path) == 0
    }
  }

  /// TMDB's path ends up in a file's name and an address, so only a plain name is accepted.
  private func location(of path: String) -> String? {
    guard let folder, let name = path.removingPrefix("/"), (1...200).contains(name.utf8.count), !name.hasPrefix("."),
      name.percentEncoded() == name
    else { return nil }
    return "\(folder)/\(name)"
  }

  /// Whether the bytes are a JPEG or a PNG with both its first and its last marker.
  package static func isWholePicture(_ bytes: [UInt8]) -> Bool {
    bytes.starts(with: [0xff, 0xd8]) && bytes.suffix(256).firstRange(of: [0xff, 0xd9]) != nil
      || bytes.starts(with: [0x89, 0x50, 0x4e, 0x47]) && bytes.suffix(256).firstRange(of: "IEND".utf8) != nil
  }

  private static func failure(_ reason: String) -> Problem {
    Problem(.unavailable, "The picture could not be fetched (\(reason)).", "Try again later.")
  }
}
