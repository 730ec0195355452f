import MovieSwiftCore

/// Each is far above any real export, and low enough to refuse a wrong file quickly and in little memory.
package enum ImportLimits {
  /// Of all the files together, once unpacked.
  package static let bytes: Int = 200 << 20
  package static let files: Int = 10_000
  package static let folderDepth: Int = 8
  package static let rows: Int = 500_000
  package static let columns: Int = 1_000
  package static let fieldBytes: Int = 1 << 20
  package static let sheets: Int = 200
  /// Of JSON and of XML.
  package static let nesting: Int = 32
}

extension Problem {
  static func pastLimit(_ name: String, _ limit: String) -> Problem {
    Problem(
      .failed, "\(name) is past the limit of \(limit), so nothing was imported.",
      "Check that it is the right file, or split it.")
  }

  static func tooBig(_ name: String) -> Problem { .pastLimit(name, "\(ImportLimits.bytes >> 20) MB") }

  static func tooManyRows(_ name: String) -> Problem { .pastLimit(name, ImportLimits.rows.counted("row")) }

  static func notAnExport(_ name: String, _ reason: String) -> Problem {
    Problem(
      .failed, "\(name) is no export that can be read: \(reason).",
      "Give an export's zip, folder or file, a table with a Title column, or a text file with one “Title (Year)” a line."
    )
  }
}
