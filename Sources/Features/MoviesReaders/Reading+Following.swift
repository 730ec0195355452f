import MovieSwiftCore
import Platform

/// The readings of the sources that every sync reads.
extension Reading {
  /// Makes the reading of rows that a server's reader has made.
  package init(rows: [SourceRow], of source: RowSource) {
    self.init()
    self.rows = rows
    sources[source.service] = source
  }

  /// Reads a Letterboxd feed. Returns nil if the bytes are anything else.
  package init?(feed bytes: [UInt8], named name: String) throws {
    guard let text = TextEncoding.text(of: bytes, in: TextEncoding.name(for: bytes)), LetterboxdFeed.isFeed(text) else {
      return nil
    }
    try self.init(files: [InputFile(name: name, bytes: bytes)], isSet: false, named: name, options: ImportOptions())
  }

  /// Reads a file that the user keeps adding to. `account` tells it from other followed files of the same name.
  package init(following input: ImportInput, account: String, options: ImportOptions) throws {
    self.init()
    let texts = input.files.map { file in
      TextEncoding.text(of: file.bytes, in: TextEncoding.name(for: file.bytes, given: options.encoding)) ?? file.bytes
    }
    let isBlank = texts.allSatisfy { text in text.allSatisfy { $0 <= UInt8(ascii: " ") } }
    guard !isBlank || input.files.contains(where: { $0.records != nil }) else { return }
    var options = options
    options.isFollowed = true
    try self.init(input, options: options)
    if !input.isSet, input.files[0].records == nil { holdBackCutLine(of: texts[0]) }
    for (service, source) in sources where source.kind == .file {
      sources[service]?.name = input.name
      sources[service]?.account = account
    }
  }

  /// Joins the readings of followed sources into one, so that they are one step for undo. None of them can remove
  /// anything by lacking it.
  package init(joining readings: [Reading], named name: String, on today: CalendarDate) {
    self.init()
    self.name = name
    for (number, reading) in readings.enumerated() {
      // Two of the sources may have one service, so each gets a key of its own.
      let key = { (service: String) in number.padded(to: 4) + service }
      for (service, var source) in reading.sources {
        source.followedOn = today
        source.coverage.wholeKinds = []
        sources[key(service)] = source
      }
      for var row in reading.rows {
        row.service = key(row.service)
        rows.append(row)
      }
      for var list in reading.lists {
        list.service = key(list.service)
        lists.append(list)
      }
    }
  }

  /// A row that was read without one of its cells would stay wrong once the cell is mended, so all of it waits.
  mutating func holdBackRowsWithBadCells() {
    for cell in badCells {
      // The rest of the reason says how the row was read without the cell.
      let reason = cell.reason.firstRange(of: ", so ").map { String(cell.reason[..<$0.lowerBound]) } ?? cell.reason
      skipped.append(SkippedRow(file: cell.file, line: cell.line, reason: reason))
    }
    let linesByFile = Dictionary(grouping: badCells, by: \.file).mapValues { cells in Set(cells.map(\.line)) }
    rows.removeAll { row in row.places.contains { linesByFile[$0.file]?.contains($0.line) == true } }
    badCells = []
  }

  /// A file that is half written ends within a line. So a last line with no line break waits if it lacks the year or
  /// the whole date that the lines just before it have.
  private mutating func holdBackCutLine(of text: [UInt8]) {
    guard let end = text.last, end != UInt8(ascii: "\n"), end != UInt8(ascii: "\r") else { return }
    let lines = String(decoding: text, as: UTF8.self).split(
      omittingEmptySubsequences: false, whereSeparator: \.isNewline)
    let lastLine = lines.count
    guard let index = rows.firstIndex(where: { $0.places[0].line == lastLine }) else { return }
    let row = rows[index]
    let before = rows.filter { $0.places[0].line < lastLine }.sorted(on: { $0.places[0].line }).suffix(3)
    let hasYear = { (row: SourceRow) in row.clue.year != nil || row.clue.identity != nil }
    let hasDay = { (row: SourceRow) in row.claims.contains { $0.viewing?.date?.day != nil } }
    let endsWithTitle = lines[lastLine - 1].trimmed.hasSuffix(row.clue.title)
    let lacksYear = endsWithTitle && !hasYear(row) && before.allSatisfy(hasYear)
    guard !before.isEmpty, lacksYear || !hasDay(row) && before.allSatisfy(hasDay) else { return }
    rows.remove(at: index)
    skipped.append(
      SkippedRow(file: row.places[0].file, line: lastLine, reason: "it may be cut short, as no line break ends it"))
  }
}
