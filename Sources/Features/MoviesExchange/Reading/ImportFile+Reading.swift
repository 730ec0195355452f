import MovieSwiftCore
import Platform

extension ImportFile {
  package init(_ input: ImportInput, options: ImportOptions) throws {
    try self.init(files: input.files, isSet: input.isSet, named: input.name, options: options)
  }

  /// Tells each file's format from its content and its name. In a set, files that hold no films are passed over.
  init(files: [SourceFile], isSet: Bool, named name: String, options: ImportOptions) throws {
    self.init(name: name, options: options)
    var passedOver: [String] = []
    var jsonFiles: [SourceFile] = []
    for var file in files {
      // XML says its own encoding.
      if Self.isCatalogue(file.bytes) {
        try read(catalogue: file)
        continue
      }
      guard let text = try text(of: file) else {
        if !isSet { throw Self.refusal(of: file) ?? .notAnExport(name, "it is not text") }
        passedOver.append(file.name)
        continue
      }
      file.bytes = text
      if !isSet, let refusal = Self.refusal(of: file) { throw refusal }
      if file.records == nil, JSONRows.isJSON(text) {
        jsonFiles.append(file)
      } else if try !read(file, isSet: isSet) {
        passedOver.append(file.name)
      }
      guard rows.count + skipped.count <= ImportLimits.rows else { throw Problem.tooManyRows(name) }
    }
    passedOver += try readJSON(jsonFiles, isSet: isSet)
    guard rows.count + skipped.count <= ImportLimits.rows else { throw Problem.tooManyRows(name) }
    try ImportLimits.check(factsOf: rows, in: name)
    guard passedOver.count < files.count else {
      guard !isSet else { throw Problem.notAnExport(name, "no file in it holds films") }
      let isEmpty = files[0].bytes.isEmpty && files[0].records == nil
      throw isEmpty ? .notAnExport(name, "it is empty") : Problem.namesNoFilms(name)
    }
    try accountForFlags(fileCount: files.count - passedOver.count)
    try requireReadableRow()
    warnings += readings.flatMap(\.cautions) + badCellWarnings
    if !passedOver.isEmpty {
      warnings.append("Passed over, as holding no films: \(passedOver.joined(separator: ", ")).")
    }
  }

  /// For a kind of file that people take for an export.
  private static func refusal(of file: SourceFile) -> Problem? {
    if file.bytes.starts(with: "%PDF".utf8) {
      return Problem(
        .failed, "\(file.name) is a PDF.", "Save the table that it was made from as .xlsx or CSV, and import that.")
    }
    let start = String(decoding: file.bytes.prefix(2_000), as: UTF8.self).trimmed.lowercased()
    guard start.hasPrefix("<"), !LetterboxdFeed.isFeed(file.bytes), !file.name.lowercased().hasSuffix(".md") else {
      return nil
    }
    if ["<html", "<!doctype html", "<table", "<meta", "<body"].contains(where: start.contains) {
      return Problem(
        .failed, "\(file.name) is a web page, and no table or feed.",
        "If it shows a table, open it in a spreadsheet and save it as .xlsx or CSV. If it came in the place of a feed, "
          + "try again later.")
    }
    guard start.hasPrefix("<?xml") else { return nil }
    return Problem(
      .failed, "\(file.name) is XML of an unknown kind.", "Export it as .xlsx or CSV instead, and import that.")
  }

  private func requireReadableRow() throws(Problem) {
    guard rows.isEmpty, let first = skipped.first, skipped.allSatisfy(\.isUnreadable) else { return }
    throw Problem(
      .failed,
      "No row of \(name) could be read, of \(skipped.count.grouped). In \(first.file), line \(first.line), \(first.reason).",
      "Mend the file, or say what its columns are with --column.")
  }

  private var badCellWarnings: [String] {
    let shown = badCells.prefix(20).map { "\($0.file), line \($0.line): \($0.reason)." }
    guard badCells.count > shown.count else { return shown }
    let more = (badCells.count - shown.count).counted("more cell")
    return shown + ["\(more) likewise. If a whole column was misread, give --column, --rating-scale or --date-order."]
  }

  /// Without its --list the films would go somewhere that the user did not mean, so that is refused. Any other flag
  /// that changed nothing is only pointed out.
  private mutating func accountForFlags(fileCount: Int) throws(Problem) {
    if let unused = options.columns.indices.first(where: { !usedColumnFlags.contains($0) }) {
      let headers = readings.flatMap(\.columns).compactMap(\.header.nonEmpty).uniqued().prefix(30).nonEmpty
      throw Problem(
        .badInput, "\(name) has no column “\(options.columns[unused].name)”. Nothing was imported.",
        headers.map { "Its columns are \(Array($0).listed()); a number from 1 will do too." }
          ?? "Give a column's number, from 1.")
    }
    for flag in options.givenFlags where !usedFlags.contains(flag) {
      guard flag != .list else {
        throw Problem(
          .badInput, "--list can't apply to \(name), which says for itself what its films are. Nothing was imported.",
          "Leave the flag out to import it as your own, or give one file of films, such as its watched.csv.")
      }
      warnings.append("--\(flag.rawValue) was not used, since nothing in \(name) needs it.")
    }
    if options.list != nil, fileCount > 1 {
      warnings.append("--list was used only for the files that do not say what their films are.")
    }
  }

  /// As UTF-8, or nil where it is not text. A workbook's sheets are UTF-8 already.
  private mutating func text(of file: SourceFile) throws(Problem) -> [UInt8]? {
    if let encoding = options.encoding, file.records == nil {
      guard let text = TextEncoding.text(of: file.bytes, in: encoding) else {
        throw Problem(
          .badInput, "\(file.name) is not text in \(encoding), so nothing was imported.",
          "Give --encoding the one that it was saved in.")
      }
      usedFlags.insert(.encoding)
      return text.bytes
    }
    let text = TextEncoding.guessedText(of: file.bytes)
    if text?.isTakenForWindows1252 == true {
      warnings.append("\(file.name) is not UTF-8, so it was read as Windows-1252; --encoding changes that.")
    }
    return text?.bytes
  }

  private mutating func read(_ file: SourceFile, isSet: Bool) throws -> Bool {
    if isSet, file.stem == "profile" { accounts[Header.Dialect.letterboxd.rawValue] = file.dayJoined }
    if isSet, ["profile", "comments"].contains(file.stem) { return false }
    if LetterboxdFeed.isFeed(file.bytes) {
      try LetterboxdFeed(file).read(into: &self)
      return true
    }
    if !isSet, file.records == nil, MarkdownLog.isMarkdown(file) {
      return try MarkdownLog(file).parts.map { part in try read(table: part, isSet: false) }.contains(true)
    }
    let lines = TitleLines(file)
    if let sheet = try Sheet(file), sheet.header.keys.count > 1 || sheet.above.isEmpty || !lines.hasYears {
      return try read(sheet, of: file, isSet: isSet)
    }
    if let sheet = try Sheet(guessing: file, flags: options.columns) {
      // In a set it may be any table at all.
      if try !isSet && read(sheet, of: file, isSet: false) { return true }
      if isSet { return false }
    }
    guard lines.hasYears || !isSet && lines.looksLikeTitles else { return false }
    return try read(table: lines.table(notingIn: &self), isSet: isSet)
  }

  /// For one that is in records already.
  mutating func read(table file: SourceFile, isSet: Bool) throws -> Bool {
    guard let sheet = try Sheet(file) ?? (isSet ? nil : Sheet(guessing: file, flags: options.columns)) else {
      return false
    }
    return try read(sheet, of: file, isSet: isSet)
  }

  private mutating func read(_ sheet: Sheet, of file: SourceFile, isSet: Bool) throws -> Bool {
    if options.columns.isEmpty, let netflix = NetflixReader(sheet, of: file) {
      try netflix.read(into: &self)
      return true
    }
    // A Name column alone could be anyone's.
    let isAnyones =
      sheet.header.key(of: .title) == "name" && sheet.header.keys.count > 2 && sheet.header.columns.count == 1
    guard !isAnyones || !options.columns.isEmpty,
      let reader = SheetReader(sheet, of: file, isSet: isSet, options: options)
    else { return false }
    try reader.read(into: &self)
    return true
  }
}

extension SourceFile {
  /// Of a Letterboxd profile. Unlike the user's name, it never changes.
  fileprivate var dayJoined: String? {
    var reader = CSVReader(bytes, separator: 0x2c)
    guard let rows = try? reader.records(upTo: 2), rows.count == 2, rows[0].fields.first == "Date Joined" else {
      return nil
    }
    return rows[1].fields.first.flatMap { CalendarDate($0) }?.description
  }

  /// The built-in list that its name speaks of.
  var namedList: BuiltInList? {
    let words = Set(Folding.words(stem).map { String($0.prefix { !$0.isNumber }) })
    if folder == "likes", words.contains("films") { return .liked }
    let meanings: [(BuiltInList, Set<String>)] = [
      (.wishlist, ["watchlist", "wishlist", "unwatched", "unseen"]), (.seen, ["watched", "seen", "checkins"]),
      (.liked, ["likes", "liked", "favorites", "favourites"]),
    ]
    let found = meanings.filter { !$0.1.isDisjoint(with: words) }
    return found.count == 1 && words.isDisjoint(with: ["not", "never"]) ? found[0].0 : nil
  }
}
