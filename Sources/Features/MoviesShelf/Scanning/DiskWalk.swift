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

  var name: String { names[names.count - 1] }
}

/// Reads a tree of folders, and opens only the ignore files in it.
struct DiskWalk {
  private struct Identity: Hashable {
    let device: Int
    let inode: Int
  }

  /// A folder that is to be entered.
  private struct Place {
    let path: String
    let names: [String]
    var rules: IgnoreRules
  }

  private static let maximumDepth: Int = 64
  /// A container, such as an archive, that is smaller than this is not worth a mention.
  private static let smallestContainer: Int = 14_000_000
  private static let systemFolders: Set<String> = [
    "@eadir", "eadir", "#recycle", "#snapshot", "@recycle", "@recently-snapshot", "@transcode", "$recycle.bin",
    "recycler", "network trash folder", "lost+found", "system volume information", "__macosx", "node_modules",
    "metadata",
    "ps3_update", "ps3_vprm", "temprec", "tempsbe",
  ]
  /// Jellyfin's thumbnails and iTunes' extras are in folders with these extensions.
  private static let systemEndings: Set<String> = ["trickplay", "ite"]
  private static let discFolders: Set<String> = ["video_ts", "audio_ts", "bdmv", "certificate"]

  private(set) var folders: [DiskFolder] = []
  /// The paths that were skipped, each with the reason.
  private(set) var faults: [(path: String, reason: String)] = []
  private(set) var leftOut: [LeftOut] = []
  private var visited: Set<Identity> = []
  /// The linked folders still to enter. They come last, so that a folder reachable both ways goes by its real path.
  private var links: [Place] = []
  /// The names from the known folder down to the one that holds the scanned one. Ignore patterns start from there.
  private let namesAbove: [String]

  /// Reads `folder`, which is `root` or lies in it. The ignore files between the two count as well.
  init(of folder: String, in root: String, onFolder: (_ count: Int) -> Void) throws {
    let between = folder.utf8.dropFirst(root.utf8.count).split(separator: UInt8(ascii: "/"))
      .map { String(decoding: $0, as: UTF8.self) }
    namesAbove = Array(([Files.name(of: root)] + between).dropLast())
    var rules = IgnoreRules()
    for depth in namesAbove.indices {
      let path = ([root] + between.prefix(depth)).joined(separator: "/")
      _ = readIgnoreFiles(in: path, among: Files.names(in: path), depth: depth + 1, into: &rules)
    }
    links = [Place(path: folder, names: [Files.name(of: folder)], rules: rules)]
    while !links.isEmpty { try enter(links.removeFirst(), onFolder: onFolder) }
  }

  private mutating func enter(_ place: Place, onFolder: (Int) -> Void) throws {
    let (path, names) = (place.path, place.names)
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
    var rules = place.rules
    let depth = namesAbove.count + names.count
    guard readIgnoreFiles(in: path, among: listing.entries.map(\.name), depth: depth, into: &rules) else {
      return leftOut.append(LeftOut(path: path, reason: .hidden, isFolder: true))
    }

    var folder = DiskFolder(path: path, names: names)
    var entries: [FolderListing.Entry] = []
    for entry in listing.entries {
      if let reason = reasonToPass(entry, in: names, by: rules) {
        let isVideo = Self.isVideo(entry.name.stemAndEnding.ending) && !entry.name.hasPrefix("._")
        guard entry.isFolder || isVideo else { continue }
        leftOut.append(LeftOut(path: path + "/" + entry.name, reason: reason, isFolder: entry.isFolder))
      } else {
        entries.append(entry)
        if !entry.isFolder { take(entry.name, into: &folder) }
      }
    }
    folder.disc = Self.disc(in: path, among: entries)
    if folder.disc != nil { folder.videos.removeAll { $0.path.lowercased().hasSuffix(".vob") } }
    folders.append(folder)
    onFolder(folders.count)

    for entry in entries where entry.isFolder && !Self.discFolders.contains(entry.name.lowercased()) {
      let inner = Place(path: path + "/" + entry.name, names: names + [entry.name], rules: rules)
      if entry.isLink { links.append(inner) } else { try enter(inner, onFolder: onFolder) }
    }
  }

  /// Adds the patterns of a folder's ignore files to the rules. Returns false if a file hides the whole folder.
  private mutating func readIgnoreFiles(
    in path: String, among names: [String], depth: Int, into rules: inout IgnoreRules
  )
    -> Bool
  {
    var isVisible = !names.contains(".nomedia")
    for dialect in IgnoreRules.Dialect.allCases where names.contains(dialect.rawValue) {
      let file = path + "/" + dialect.rawValue
      guard Files.status(of: file)?.isRegular == true, let bytes = try? Files.read(file, limit: IgnoreRules.largestSize)
      else {
        faults.append((file, "it can't be read, or is over 1 MB"))
        continue
      }
      let lines = IgnoreRules.lines(of: bytes)
      if lines.isEmpty, dialect == .jellyfin { isVisible = false }
      rules.add(lines, in: dialect, depth: depth)
    }
    return isVisible
  }

  private func reasonToPass(_ entry: FolderListing.Entry, in names: [String], by rules: IgnoreRules) -> LeftOut.Reason?
  {
    // A title may start with an ellipsis, as "...And Justice for All" does.
    if entry.name.utf8.first == UInt8(ascii: "."), !entry.name.hasPrefix("...") { return .hidden }
    if entry.isFolder {
      let name = entry.name.lowercased()
      if Self.systemFolders.contains(name) || Self.systemEndings.contains(name.stemAndEnding.ending) { return .system }
    }
    guard !rules.isEmpty else { return nil }
    return rules.ignores(namesAbove + names + [entry.name], isFolder: entry.isFolder) ? .ignored : nil
  }

  private static func isVideo(_ ending: String) -> Bool {
    FileEndings.videos.contains(ending) || FileEndings.images.contains(ending)
  }

  private mutating func take(_ name: String, into folder: inout DiskFolder) {
    let (stem, ending) = name.stemAndEnding
    if ending == "nfo" { folder.nfoFiles[stem.lowercased()] = name }
    let path = folder.path + "/" + name
    guard Self.isVideo(ending) else {
      let isLargeContainer =
        FileEndings.containers.contains(ending) && Files.status(of: path)?.size ?? 0 >= Self.smallestContainer
      if isLargeContainer || FileEndings.pointers.contains(ending) {
        leftOut.append(LeftOut(path: path, reason: .unplayable))
      }
      return
    }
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
