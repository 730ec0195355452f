import MovieSwiftCore
import Platform

/// How what a scan found stands to what the scans before it did. Pure.
struct DiskChanges: Sendable {
  /// Those that were known, and are at the same path or were renamed. Their files are as they are now.
  private(set) var known: [Copy.ID: ScannedVideo] = [:]
  private(set) var moved: Set<Copy.ID> = []
  private(set) var new: [ScannedVideo] = []
  /// Those that were in the scanned folders, and were not found.
  private(set) var missing: Set<Copy.ID> = []

  /// `isGone` says whether a copy from outside the scanned folders has left its place, and so may have moved here.
  init(_ finds: [ScannedVideo], with stored: [Copy.ID: CopyFiles], under roots: [String], isGone: (CopyFiles) -> Bool) {
    var byPath: [String: Copy.ID] = [:]
    for (id, files) in stored {
      for part in files.parts { byPath[part.path] = max(id, byPath[part.path] ?? 0) }
    }
    var unknown: [ScannedVideo] = []
    for find in finds {
      if let id = find.files.parts.lazy.compactMap({ byPath[$0.path] }).first, known[id] == nil {
        take(find, as: id, was: stored[id])
      } else {
        unknown.append(find)
      }
    }
    let absent = stored.filter { known[$0.key] == nil }
    missing = Set(absent.filter { _, files in roots.contains(where: files.isUnder) }.keys)

    // Only a size and a time that one copy alone has, on either side, show a renaming.
    let arrivals = Dictionary(grouping: unknown, by: \.files.signature)
    let candidates = absent.filter { id, files in
      arrivals[files.signature]?.count == 1 && (missing.contains(id) || isGone(files))
    }
    let departures = Dictionary(grouping: candidates, by: \.value.signature)
    for find in unknown {
      guard let rivals = departures[find.files.signature], rivals.count == 1 else {
        new.append(find)
        continue
      }
      take(find, as: rivals[0].key, was: rivals[0].value)
      moved.insert(rivals[0].key)
      missing.remove(rivals[0].key)
    }
  }

  private mutating func take(_ find: ScannedVideo, as id: Copy.ID, was old: CopyFiles?) {
    var find = find
    if let old, old.signature == find.files.signature { find.files.streams = old.streams }
    known[id] = find
  }
}

extension CopyFiles {
  /// Equal for the same files under other names.
  var signature: [Int] { parts.flatMap { [$0.size, $0.modified] } }

  func isUnder(_ folder: String) -> Bool {
    parts.first.map { $0.path == folder || $0.path.utf8.starts(with: (folder == "/" ? folder : folder + "/").utf8) }
      ?? false
  }
}
