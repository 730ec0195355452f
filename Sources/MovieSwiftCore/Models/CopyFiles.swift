import Platform

/// Where a copy is on this machine's disks. It outlasts a copy that the user removed, so that no scan adds that again.
package struct CopyFiles: Codable, Equatable, Sendable {
  package enum Kind: String, Codable, Sendable {
    case video, image
    /// A folder that holds a disc's own folders.
    case dvd, bluRay
  }

  package struct Part: Codable, Hashable, Sendable {
    /// The path is absolute.
    package let path: String
    package let size: Int
    /// The time is in nanoseconds since 1970. Together with the size, it identifies a file that was renamed.
    package let modified: Int

    package init(path: String, size: Int, modified: Int) {
      self.path = path
      self.size = size
      self.modified = modified
    }
  }

  /// What is in the files. Every field is empty for a file that has no video.
  package struct Streams: Codable, Equatable, Sendable {
    /// The length of each part, in seconds.
    package var lengths: [Double] = []
    /// The nominal height, such as 1080 for 1080p, even if a wide picture has fewer lines.
    package var resolution: Int?
    package var isHDR: Bool = false
    /// The audio and the subtitles are given as language codes.
    package var audio: [String] = []
    package var subtitles: [String] = []

    package init() {}
  }

  /// The scanned folder that it was found in.
  package var root: String
  package var kind: Kind
  /// The parts are in order, and there is always at least one.
  package var parts: [Part]
  /// The streams are nil until they have been read.
  package var streams: Streams?
  /// A digest of the sizes and times of the .nfo files, as they were when last read. It is nil if none was.
  package var nfoDigest: String?

  package init(root: String, kind: Kind, parts: [Part]) {
    self.root = root
    self.kind = kind
    self.parts = parts
  }

  /// Whether every part is on the disk now. Each use checks the disk.
  package var isAvailable: Bool { !parts.isEmpty && parts.allSatisfy { Files.status(of: $0.path) != nil } }
}
