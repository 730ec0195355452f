import Platform

/// Where a copy is on this machine's disks. It outlasts a copy that the user removed, so that no scan adds that again.
package struct CopyFiles: Codable, Equatable, Sendable {
  package enum Kind: String, Codable, Sendable {
    case video, image
    /// A folder that holds a disc's own folders.
    case dvd, bluRay
  }

  package struct Part: Codable, Hashable, Sendable {
    /// Absolute.
    package let path: String
    package let size: Int
    /// In nanoseconds since 1970. With the size, it knows a file again under another name.
    package let modified: Int

    package init(path: String, size: Int, modified: Int) {
      self.path = path
      self.size = size
      self.modified = modified
    }
  }

  /// What is in the files. All is empty for one that has no video.
  package struct Streams: Codable, Equatable, Sendable {
    /// Of each part, in seconds.
    package var lengths: [Double] = []
    /// As in 1080 for 1080p, also where a wide picture has fewer lines.
    package var resolution: Int?
    package var isHDR: Bool = false
    /// Codes of languages.
    package var audio: [String] = []
    package var subtitles: [String] = []

    package init() {}
  }

  /// The scanned folder that it was found in.
  package var root: String
  package var kind: Kind
  /// In order, and never empty.
  package var parts: [Part]
  /// Nil until they have been read.
  package var streams: Streams?

  package init(root: String, kind: Kind, parts: [Part]) {
    self.root = root
    self.kind = kind
    self.parts = parts
  }

  /// It asks the disk.
  package var isAvailable: Bool { !parts.isEmpty && parts.allSatisfy { Files.status(of: $0.path) != nil } }
}
