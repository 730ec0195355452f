import MovieSwiftCore
import Platform

/// Tells a file that was deleted from one whose drive is away. An unmounted drive leaves nothing, an empty folder, a
/// broken link or another drive in its place, so a file counts as gone only on good evidence.
struct MissingFiles {
  /// For each folder, how many known copies are under it, and how many of those were found again.
  private var counts: [String: (known: Int, found: Int)] = [:]

  init(stored: [Copy.ID: CopyFiles], isFound: (Copy.ID, CopyFiles) -> Bool) {
    for (id, files) in stored {
      let found = isFound(id, files) ? 1 : 0
      for folder in Self.pathsDown(to: files).dropLast() {
        let count = counts[folder] ?? (0, 0)
        counts[folder] = (count.known + 1, count.found + found)
      }
    }
  }

  /// Whether the copy was deleted: it is missing, alone or with its own folder, from beside one that is still there.
  func isGone(_ files: CopyFiles) -> Bool {
    let paths = Self.pathsDown(to: files)
    guard let deepestPresent = paths.dropLast().lastIndex(where: { counts[$0]?.found ?? 0 > 0 }) else { return false }
    let branch = paths[deepestPresent + 1]
    let isEmptyFolder = (try? FolderListing(of: branch))?.entries.allSatisfy { $0.name.hasPrefix(".") } == true
    let heldOnlyThisCopy = counts[branch]?.known ?? 1 == 1
    return heldOnlyThisCopy && !isEmptyFolder && !paths[(deepestPresent + 1)...].contains(where: Files.isLink)
  }

  /// Returns each path on the way from the scanned folder down to the copy itself.
  static func pathsDown(to files: CopyFiles) -> [String] {
    let names = files.parts[0].path.utf8.dropFirst(files.root.utf8.count).split(separator: UInt8(ascii: "/"))
    return names.reduce(into: [files.root]) { paths, name in
      paths.append(paths[paths.count - 1] + "/" + String(decoding: name, as: UTF8.self))
    }
  }
}
