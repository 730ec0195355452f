import MovieSwiftCore
import Platform

/// What looks like one copy of a film on a disk.
struct ScannedVideo: Sendable {
  var files: CopyFiles
  /// The file's name, without its extension and its part number. It is nil for a disc's folder.
  let name: String?
  /// The folders above the video that may be named after its film, the nearest first.
  var folders: [String] = []
  /// Whether no other copy is in the video's folder.
  let isAlone: Bool
  /// The places where an .nfo file about the video may be, the likeliest first.
  let nfoFiles: [NFOPlace]
  /// Whether the file has a name such as "movie" or "title00", which says nothing of its film.
  var hasStockName: Bool = false

  var path: String { files.parts[0].path }
}

/// The path of an .nfo file, which need not exist, and what its name says about the film that it describes.
struct NFOPlace: Sendable {
  enum Subject {
    /// The file is named after the video.
    case video
    /// The file describes the folder's film, which the video seems to be.
    case folder
    /// The file describes the folder's film, but the video seems to be another.
    case neighbour
  }

  let path: String
  let subject: Subject
}

extension ScannedVideo {
  /// Returns a digest that changes when an .nfo file comes, goes or is edited, and not when it is renamed.
  func currentNFODigest() -> String? {
    let files = nfoFiles.compactMap { Files.status(of: $0.path) }.filter(\.isRegular)
    return files.nonEmpty.map { String(hiddenIDFrom: $0.map { "\($0.size)@\($0.nanoseconds)" }.joined(separator: "|")) }
  }
}
