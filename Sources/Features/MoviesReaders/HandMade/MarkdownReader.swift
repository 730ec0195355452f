import MovieSwiftCore

/// Reads a Markdown file, whose tables and lines each become a table.
struct MarkdownReader: Reader {
  private let file: String
  private var tables: [any Reader] = []
  /// The rows of the tables that name no films.
  private var skipped: [SkippedLine] = []

  init?(_ input: Input) throws {
    guard input.form == .markdown, !input.isInSet, !input.file.bytes.isEmpty else { return nil }
    try self.init(markdown: input.file, for: input)
  }

  /// Reads Markdown that stands for the input, line for line. Throws if it has no films.
  init(markdown: InputFile, for input: Input) throws {
    file = input.file.name
    let log = try MarkdownLog(markdown)
    for table in log.tableFiles {
      let isWanted = !input.options.columns.isEmpty || log.mayListFilms(table)
      if isWanted, let reader = try input.reader(forTable: table) {
        tables.append(reader)
      } else {
        skipped += (table.records ?? []).map { .noFilm($0.line) }
      }
    }
    let lines = log.lines(besideTable: !tables.isEmpty)
    if let reader = try TitleLinesReader(lines, in: input) { tables.append(reader) } else { skipped += lines.skipped }
    guard !tables.isEmpty else {
      throw log.tableFiles.contains(where: log.mayListFilms)
        ? Problem.namesNoFilms(file) : .notAnExport(file, "it is a document with no list or table of films")
    }
  }

  func read(into reading: inout Reading) throws {
    reading.skip(skipped, of: file)
    for table in tables { try table.read(into: &reading) }
  }
}
