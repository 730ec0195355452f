import MovieSwiftCore

/// The size limits of an import. Each is far above any real export, and an import just under all of them fits in 2 GB.
package enum ImportLimits {
  /// The most bytes in all the files together, once they are unpacked.
  package static let bytes: Int = 60 << 20
  /// Markdown has a lower limit, since its syntax tree takes up to a few hundred times as much memory.
  package static let markdownBytes: Int = 4 << 20
  package static let files: Int = 10_000
  /// How deep folders may be nested inside the folder or zip that was given.
  package static let folderDepth: Int = 8
  package static let rows: Int = 120_000
  /// The most list entries. They and tags are limited apart from rows, since one row may give any number of them.
  package static let places: Int = 300_000
  package static let tags: Int = 1_000_000
  package static let columns: Int = 1_000
  /// The most cells in a table, or values in JSON. Even an empty one takes memory, which its bytes do not show.
  package static let cells: Int = 10_000_000
  package static let fieldBytes: Int = 1 << 20
  /// The most elements in a catalogue's XML.
  package static let elements: Int = 3_000_000
  package static let sheets: Int = 200
  /// How deep JSON and XML may be nested.
  package static let nesting: Int = 32

  static func check(claimsOf rows: [SourceRow], in name: String) throws(Problem) {
    var placeCount = 0
    var tagCount = 0
    for claim in rows.lazy.flatMap(\.claims) {
      if claim.entry != nil { placeCount += 1 }
      tagCount += claim.viewing?.tags.count ?? 0
    }
    guard placeCount <= places else { throw .tooManyPlaces(name) }
    guard tagCount <= tags else { throw .pastLimit(name, tags.counted("tag")) }
  }
}

/// What is left of the limits that the files of one import share.
struct ImportRoom {
  var bytes: Int = ImportLimits.bytes
  /// A workbook's text counts apart from its bytes, and each time that it is repeated.
  var text: Int = ImportLimits.bytes
  var cells: Int = ImportLimits.cells
  var rows: Int = ImportLimits.rows
  private var files: Int = ImportLimits.files
  private var folders: Int = ImportLimits.files

  mutating func count(isFolder: Bool, in name: String) throws(Problem) {
    if isFolder { folders -= 1 } else { files -= 1 }
    guard files >= 0, folders >= 0 else {
      throw .pastLimit(name, ImportLimits.files.counted(isFolder ? "folder" : "file"))
    }
  }
}

extension Problem {
  static func pastLimit(_ name: String, _ limit: String) -> Problem {
    Problem(
      .failed, "\(name) is past the limit of \(limit), so nothing was imported.",
      "Check that it is the right file, or split it.")
  }

  static func tooBig(_ name: String) -> Problem { .pastLimit(name, "\(ImportLimits.bytes >> 20) MB") }

  static func tooManyRows(_ name: String) -> Problem { .pastLimit(name, ImportLimits.rows.counted("row")) }

  static func tooManyCells(_ name: String) -> Problem { .pastLimit(name, ImportLimits.cells.counted("cell")) }

  static func tooManyPlaces(_ name: String) -> Problem {
    .pastLimit(name, "\(ImportLimits.places.grouped) places on lists")
  }

  static func tooManyFolders(_ name: String) -> Problem {
    .pastLimit(name, "\(ImportLimits.folderDepth) nested folders")
  }

  static func nestedTooDeep(_ name: String) -> Problem { .pastLimit(name, "\(ImportLimits.nesting) levels of nesting") }

  static func namesNoFilms(_ name: String) -> Problem {
    Problem(
      .failed, "\(name) is no export that can be read: no column or line in it names films.",
      "If it is a table of films, say which column has their titles, as in --column 1=title.")
  }

  static func notAnExport(_ name: String, _ reason: String) -> Problem {
    Problem(
      .failed, "\(name) is no export that can be read: \(reason).",
      "Give an export's zip, folder or file, a table with a Title column, or a text file with one “Title (Year)” a line."
    )
  }
}
