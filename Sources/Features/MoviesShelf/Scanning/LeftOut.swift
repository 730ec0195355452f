/// A file or a folder that a scan saw and made no copy of.
package struct LeftOut: Equatable, Sendable {
  /// Scripts see the raw values.
  package enum Reason: String, Sendable {
    case extra, episode
    /// A pattern in `.ignore` or `.plexignore` names it.
    case ignored
    /// It is a folder with `.nomedia` or an empty `.ignore`, or its name starts with a dot.
    case hidden
    /// It is a folder that a NAS or a program keeps for itself, such as a recycle bin.
    case system
    /// It may stand for a film, but it is a link, an archive or an image that can't be played as it is.
    case unplayable
  }

  package let path: String
  package let reason: Reason
  package var isFolder: Bool = false
}
