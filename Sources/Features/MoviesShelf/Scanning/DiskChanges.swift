import MovieSwiftCore
import Platform

/// Compares the videos that a scan found with the files that earlier scans stored.
struct DiskChanges: Sendable {
  /// The known copies that were found again, at the same path or renamed, with their files as they are now.
  private(set) var known: [Copy.ID: ScannedVideo] = [:]
  private(set) var moved: Set<Copy.ID> = []
  private(set) var new: [ScannedVideo] = []
  /// The copies that used to be in the scanned folders, and were not found.
  private(set) var missing: Set<Copy.ID> = []
  /// The copies whose files have turned out to be further parts of a known copy, each with that copy's id.
  private(set) var joined: [Copy.ID: Copy.ID] = [:]

  /// `removed` has the copies that the user took off the shelf.
  /// `isGone` says whether a copy from outside the scanned folders has left its place, and so may have moved here.
  init(
    _ videos: [ScannedVideo], with stored: [Copy.ID: CopyFiles], under roots: [String], removed: Set<Copy.ID> = [],
    isGone: (CopyFiles) -> Bool
  ) {
    var byPath: [String: Copy.ID] = [:]
    for (id, files) in stored {
      for part in files.parts { byPath[part.path] = max(id, byPath[part.path] ?? 0) }
    }
    var unknown: [ScannedVideo] = []
    for video in videos {
      let ids = video.files.parts.compactMap { byPath[$0.path] }.uniqued().filter {
        known[$0] == nil && joined[$0] == nil
      }
      if let id = ids.first(where: { !removed.contains($0) }) ?? ids.first {
        take(video, as: id, was: stored[id])
        for other in ids where other != id { joined[other] = id }
      } else {
        unknown.append(video)
      }
    }
    let absent = stored.filter { known[$0.key] == nil && joined[$0.key] == nil }
    missing = Set(absent.filter { _, files in roots.contains(where: files.isUnder) }.keys)

    // A file counts as renamed only if exactly one new and one missing copy have its size and modification time.
    let newBySignature = Dictionary(grouping: unknown, by: \.files.signature)
    let candidates = absent.filter { id, files in
      newBySignature[files.signature]?.count == 1 && (missing.contains(id) || isGone(files))
    }
    let missingBySignature = Dictionary(grouping: candidates, by: \.value.signature)
    for video in unknown {
      guard let matches = missingBySignature[video.files.signature], matches.count == 1 else {
        new.append(video)
        continue
      }
      take(video, as: matches[0].key, was: matches[0].value)
      moved.insert(matches[0].key)
      missing.remove(matches[0].key)
    }
  }

  private mutating func take(_ video: ScannedVideo, as id: Copy.ID, was old: CopyFiles?) {
    var video = video
    if let old, old.signature == video.files.signature { video.files.streams = old.streams }
    known[id] = video
  }
}

extension CopyFiles {
  /// The sizes and modification times of the parts, which stay the same when the files are renamed.
  var signature: [Int] { parts.flatMap { [$0.size, $0.modified] } }

  func isUnder(_ folder: String) -> Bool {
    guard let path = parts.first?.path else { return false }
    return path == folder || path.utf8.starts(with: (folder == "/" ? folder : folder + "/").utf8)
  }
}
