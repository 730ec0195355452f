import MovieSwiftCore
import Platform

/// One folder of a scanned tree, with what a scan can use of it.
struct DiskFolder: Sendable {
  let path: String
  /// The names of the folders from the scanned one down to this one.
  let names: [String]
  var videos: [CopyFiles.Part] = []
  /// The names of the folder's .nfo files, keyed by their stems in lower case.
  var nfoFiles: [String: String] = [:]
  /// The disc's kind and files, if the folder holds a DVD or a Blu-ray.
  var disc: (kind: CopyFiles.Kind, part: CopyFiles.Part)?
}

/// Reads a tree of folders, and opens no file in it.
struct DiskWalk {
  private struct Identity: Hashable {
    let device: Int
    let inode: Int
  }

  private static let maximumDepth: Int = 64
  private static let videoEndings: Set<String> = [
    "mkv", "mp4", "m4v", "avi", "mov", "wmv", "mpg", "mpeg", "ts", "m2ts", "mts", "webm", "ogm", "ogv", "flv", "divx",
    "vob",
    "rmvb", "3gp", "mk3d", "iso",
  ]
  private static let neverEntered: Set<String> = [
    "@eadir", "node_modules", "#recycle", "#snapshot", "$recycle.bin", "lost+found", "system volume information",
  ]

  private(set) var folders: [DiskFolder] = []
  /// The paths that were skipped, each with the reason.
  private(set) var faults: [(path: String, reason: String)] = []
  private var visited: Set<Identity> = []
  /// The linked folders still to enter. They come last, so that a folder reachable both ways goes by its real path.
  private var links: [(path: String, names: [String])] = []

  init(of root: String, onFolder: (_ count: Int) -> Void) throws {
    links = [(root, [Files.name(of: root)])]
    while !links.isEmpty {
      let (path, names) = links.removeFirst()
      try enter(path, names: names, onFolder: onFolder)
    }
  }

  private mutating func enter(_ path: String, names: [String], onFolder: (Int) -> Void) throws {
    try Task.checkCancellation()
    guard names.count <= Self.maximumDepth else {
      return faults.append((path, "it is over \(Self.maximumDepth) folders deep"))
    }
    let listing: FolderListing
    do { listing = try FolderListing(of: path) } catch {
      return faults.append((path, "it can't be read: \(error.reason)"))
    }
    guard visited.insert(Identity(device: listing.device, inode: listing.inode)).inserted else {
      return faults.append((path, "it is a link to a folder that was scanned already"))
    }
    faults += listing.misnamed.map { name in (path + "/" + name, "its name is not UTF-8") }
    guard !listing.entries.contains(where: { $0.name == ".ignore" || $0.name == ".nomedia" }) else { return }

    var folder = DiskFolder(path: path, names: names)
    var inner: [FolderListing.Entry] = []
    for entry in listing.entries where entry.name.utf8.first != UInt8(ascii: ".") {
      if entry.isFolder { inner.append(entry) } else { take(entry.name, into: &folder) }
    }
    folder.disc = Self.disc(in: path, among: listing.entries)
    if folder.disc != nil { folder.videos.removeAll { $0.path.lowercased().hasSuffix(".vob") } }
    folders.append(folder)
    onFolder(folders.count)

    for entry in inner {
      let name = entry.name.lowercased()
      guard !Self.neverEntered.contains(name), !["video_ts", "audio_ts", "bdmv", "certificate"].contains(name) else {
        continue
      }
      if entry.isLink {
        links.append((path + "/" + entry.name, names + [entry.name]))
      } else {
        try enter(path + "/" + entry.name, names: names + [entry.name], onFolder: onFolder)
      }
    }
  }

  private mutating func take(_ name: String, into folder: inout DiskFolder) {
    let (stem, ending) = name.stemAndEnding
    if ending == "nfo" { folder.nfoFiles[stem.lowercased()] = name }
    guard Self.videoEndings.contains(ending) else { return }
    let path = folder.path + "/" + name
    guard let status = Files.status(of: path) else {
      return faults.append((path, "it can't be read, or is a broken link"))
    }
    // TypeScript files end in .ts too. A transport stream is large, or is made of whole 188-byte packets.
    let isTypeScript = ending == "ts" && status.size < 1 << 20 && status.size % 188 != 0
    if status.isRegular, !isTypeScript {
      folder.videos.append(CopyFiles.Part(path: path, size: status.size, modified: status.nanoseconds))
    }
  }

  /// Returns the disc that the folder holds, if any. Its size is the total size of its video files.
  private static func disc(in path: String, among entries: [FolderListing.Entry]) -> (CopyFiles.Kind, CopyFiles.Part)? {
    let name = { (wanted: String) in
      entries.first { $0.name.utf8.count == wanted.utf8.count && $0.name.lowercased() == wanted }?.name
    }
    let kind: CopyFiles.Kind
    let inner: String
    if let folder = name("bdmv") {
      (kind, inner) = (.bluRay, "\(path)/\(folder)/STREAM")
    } else if name("video_ts") != nil || name("video_ts.ifo") != nil {
      (kind, inner) = (.dvd, name("video_ts").map { "\(path)/\($0)" } ?? path)
    } else {
      return nil
    }
    let files = Files.names(in: inner).compactMap { Files.status(of: inner + "/" + $0) }
    return (
      kind,
      CopyFiles.Part(path: path, size: files.map(\.size).reduce(0, +), modified: files.map(\.nanoseconds).max() ?? 0)
    )
  }
}

extension String {
  /// Splits the last component of a path into its stem and its extension. The extension is in lower case.
  var stemAndEnding: (stem: String, ending: String) {
    let name = utf8.lastIndex(of: UInt8(ascii: "/")).map { utf8[$0...].dropFirst() } ?? utf8[...]
    guard let dot = name.lastIndex(of: UInt8(ascii: ".")) else { return (String(decoding: name, as: UTF8.self), "") }
    return (
      String(decoding: name[..<dot], as: UTF8.self),
      String(decoding: name[dot...].dropFirst(), as: UTF8.self).lowercased()
    )
  }
}
