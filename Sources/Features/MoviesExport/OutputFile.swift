import MovieSwiftCore
import Platform

/// The kinds of file that this program writes. A file replaces an earlier one of its own kind, but no other unasked.
package enum OutputFile: CaseIterable, Sendable {
  case backup, json, csv, letterboxd, yearInReview

  /// Why a file should not be replaced unless the user confirms it.
  package struct Objection {
    package let cause: String
    /// Whether that file is a backup.
    package var isBackup: Bool = false
  }

  /// A backup is replaced unasked if it is at most twice as large as the new one, or larger by at most this many films
  /// and viewings.
  private static let toleratedShrinking: Int = 10

  /// Returns nil if replacing the file would lose nothing.
  package func objection(toReplacing path: String, from library: Library) throws -> Objection? {
    guard let status = Files.status(of: path), status.isRegular, status.size > 0, !Files.namesDescriptor(path) else {
      return nil
    }
    let start = String(decoding: (try? Files.read(path, limit: .max) { _ in false }) ?? [], as: UTF8.self)
    guard let kind = Self.allCases.first(where: { $0.isStarted(by: start.removingByteOrderMark) }) else {
      return Objection(cause: "\(path) is there already, and is not \(name) that movies wrote.")
    }
    guard kind == self else { return Objection(cause: "\(path) is \(kind.name), and not \(name).") }
    guard self == .backup, let cause = try Self.objection(toReplacingBackup: path, startingWith: start, from: library)
    else { return nil }
    return Objection(cause: cause, isBackup: true)
  }

  private var name: String {
    switch self {
    case .backup: "a backup"
    case .json: "a JSON export"
    case .csv: "a CSV export"
    case .letterboxd: "an export for Letterboxd"
    case .yearInReview: "a year in review"
    }
  }

  private func isStarted(by text: String) -> Bool {
    let compact = text.prefix(1_000).filter { !$0.isWhitespace }
    let header = text.prefix { !$0.isNewline }
    switch self {
    case .backup: return compact.contains("\"format\":\"\(OwnFormat.backup)\"")
    case .json: return compact.contains("\"format\":\"\(OwnFormat.export)\"")
    case .csv: return header.hasPrefix(CSVExport.header.prefix(12).joined(separator: ","))
    case .letterboxd: return header.hasPrefix(OwnFormat.filmColumns.joined(separator: ","))
    case .yearInReview:
      return compact.hasPrefix("<!doctypehtml>") && compact.contains("img-srcdata:;style-src'unsafe-inline'")
    }
  }

  private static func objection(toReplacingBackup path: String, startingWith start: String, from library: Library)
    throws -> String?
  {
    let new = try BackupHeader(of: library)
    let old: BackupHeader
    let isOfAnotherLibrary: Bool
    if let header = header(in: start), let id = header.library {
      old = header
      isOfAnotherLibrary = try !library.libraryIDs.ids().contains(id)
    } else {
      guard let state = try? Backup(file: path, named: "").state else {
        return "\(path) is a backup that this release can't read."
      }
      old = BackupHeader(films: state.collectionSize, viewings: state.viewingCount)
      // A backup with no id is this library's if the library has, or once had, most of its films.
      isOfAnotherLibrary = try state.films.count { try !library.hasOrHad($0) } * 2 > state.films.count
    }
    let (oldSize, newSize) = (old.films + old.viewings, new.films + new.viewings)
    let isMuchLarger = oldSize > 2 * newSize && (newSize == 0 || oldSize > newSize + toleratedShrinking)
    guard isOfAnotherLibrary && oldSize > 0 || isMuchLarger else { return nil }
    let contents = { (header: BackupHeader) in
      "\(header.films.counted("film")) and \(header.viewings.counted("viewing"))"
    }
    let owner = isOfAnotherLibrary ? "another library, with " : ""
    return "\(path) is a backup of \(owner)\(contents(old)). This library has \(contents(new))."
  }

  private static func header(in start: String) -> BackupHeader? {
    guard let name = start.prefix(200).firstRange(of: "\"about\":"),
      let end = start[name.upperBound...].firstIndex(of: "}")
    else {
      return nil
    }
    return try? String(start[name.upperBound...end]).decodedJSON()
  }
}

extension Library {
  /// A local film's number means another film in another library, so its title must agree too.
  fileprivate func hasOrHad(_ film: Film) throws -> Bool {
    if let record = try record(film.id), film.id.tmdbID != nil || record.film.title == film.title { return true }
    guard let key = try identities.key(of: film.id) else { return false }
    return try pastValues.digests(of: .film(key)).contains(Field.title.digest(of: film.title))
  }
}
