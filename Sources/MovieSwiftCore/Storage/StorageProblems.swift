import CSQLite

extension Problem {
  init(sqliteCode code: Int32, message: String, path: String) {
    switch code {
    case SQLITE_CORRUPT, SQLITE_NOTADB: self = .damaged(path, message)
    case SQLITE_ERROR where message.hasPrefix("no such ") || message.hasPrefix("vtable constructor"):
      self = .damaged(path, message)
    case SQLITE_ERROR where message == "malformed JSON": self = .damaged(path, "a stored row can't be read")
    case SQLITE_FULL, SQLITE_IOERR:
      self.init(
        .failed, "The disk failed or is full, so \(path) was not changed (\(message)).",
        "Free some disk space and try again.", detail: .unwritable)
    case SQLITE_READONLY, SQLITE_PERM:
      self.init(
        .failed, "The library \(path) is read-only, or its disk is full, so nothing was changed.",
        "Make it and its folder writable, or free some disk space.", detail: .unwritable)
    case SQLITE_CANTOPEN:
      self.init(
        .failed, "The library \(path) can't be opened.",
        "Check that it is a file and that you may write to its folder, or name another with --library.",
        detail: .unwritable)
    case SQLITE_BUSY, SQLITE_LOCKED, SQLITE_PROTOCOL:
      self.init(
        .failed, "Another program is holding the library \(path).", "Let it finish or close it, then try again.",
        detail: .busy)
    default: self.init(.failed, "The library \(path) failed: \(message).", "Run `movies doctor`.")
    }
  }

  static func damaged(_ path: String, _ sign: String) -> Problem {
    Problem(
      .failed, "The library \(path) is damaged (\(sign)). It was left as it is.",
      "Run `movies doctor` to recover it.", detail: .damaged)
  }

  static func replacedLibrary(_ path: String) -> Problem {
    Problem(
      .failed, "The library \(path) was moved or replaced while it was open, so nothing was changed.",
      "Start movies again.")
  }

  static func newerLibrary(_ path: String) -> Problem {
    Problem(.failed, "A newer release of movies wrote \(path). It was left as it is.", "Upgrade movies to open it.")
  }

  static func notALibrary(_ path: String) -> Problem {
    Problem(
      .failed, "\(path) is another program's database, not a movies library. It was left as it is.",
      "Name your library, or a new file, with --library.")
  }
}
