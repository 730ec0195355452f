import MovieSwiftCore
import Platform

/// Tells a file that was deleted from one whose drive is away. A drive that is not mounted leaves nothing, an empty folder, a
/// link to nowhere or another drive, so a file is gone only on good evidence.
struct MissingFiles {
  /// For each folder, how many known copies are under it, and how many of those were found again.
  private var counts: [String: (known: Int, found: Int)] = [:]

  init(stored: [Copy.ID: CopyFiles], isFound: (Copy.ID, CopyFiles) -> Bool) {
    for (id, files) in stored {
      let found = isFound(id, files) ? 1 : 0
      for folder in Self.steps(to: files).dropLast() {
        let count = counts[folder] ?? (0, 0)
        counts[folder] = (count.known + 1, count.found + found)
      }
    }
  }

  /// Only where it is missing from beside a copy that is still there, alone or with a folder of its own.
  func isGone(_ files: CopyFiles) -> Bool {
    let steps = Self.steps(to: files)
    guard let witnessed = steps.dropLast().lastIndex(where: { counts[$0]?.found ?? 0 > 0 }) else { return false }
    let branch = steps[witnessed + 1]
    let isEmptyFolder = (try? FolderListing(of: branch))?.entries.allSatisfy { $0.name.hasPrefix(".") } == true
    return counts[branch]?.known ?? 1 == 1 && !isEmptyFolder && !steps[(witnessed + 1)...].contains(where: Files.isLink)
  }

  /// From the scanned folder down to the copy itself.
  private static func steps(to files: CopyFiles) -> [String] {
    let names = files.parts[0].path.utf8.dropFirst(files.root.utf8.count).split(separator: UInt8(ascii: "/"))
    return names.reduce(into: [files.root]) { steps, name in
      steps.append(steps[steps.count - 1] + "/" + String(decoding: name, as: UTF8.self))
    }
  }
}
