import MovieSwiftCore

/// Reads a Markdown file, whose tables and lines each become a table.
struct MarkdownReader: Reader {
  private let tables: [any Reader]

  init?(_ input: Input) throws {
    guard input.form == .markdown else { return nil }
    tables = try MarkdownLog(input.file).parts.compactMap(input.reader(forTable:))
    guard !tables.isEmpty else { return nil }
  }

  func read(into reading: inout Reading) throws {
    for table in tables { try table.read(into: &reading) }
  }
}
