import MovieSwiftCore
import Platform

extension Reading {
  package init(_ input: ImportInput, options: ImportOptions) throws {
    try self.init(files: input.files, isSet: input.isSet, named: input.name, options: options)
  }

  /// Offers each file to the readers. A file that none of them knows is passed over in a set, and refused if alone.
  init(files: [InputFile], isSet: Bool, named name: String, options: ImportOptions) throws {
    self.init(name: name, options: options)
    let texts = try files.map { file in try inUTF8(file, isAlone: !isSet) }
    let set = isSet ? InputSet(texts, named: name) : nil
    var passedOver: [String] = []
    var fileCount = 0
    var readWithOthers: Set<String> = []
    for file in texts.sorted(on: \.rankInReading) where !readWithOthers.contains(file.name) {
      let reader = try Readers.reader(for: Input(file, in: set, options: options))
      try reader?.read(into: &self)
      readWithOthers.formUnion(reader?.otherFiles ?? [])
      if reader?.holdsFilms == true { fileCount += 1 } else { passedOver.append(file.name) }
      guard rows.count + skipped.count <= ImportLimits.rows else { throw Problem.tooManyRows(name) }
    }
    try ImportLimits.check(claimsOf: rows, in: name)
    guard fileCount > 0 else {
      guard !isSet else {
        let fault = skipped.first(where: \.isUnreadable).map { " (in \($0.file), line \($0.line), \($0.reason))" }
        throw Problem.notAnExport(name, "no file in it holds films" + (fault ?? ""))
      }
      let isEmpty = files[0].bytes.isEmpty && files[0].records == nil
      throw isEmpty ? .notAnExport(name, "it is empty") : Problem.namesNoFilms(name)
    }
    try accountForFlags(fileCount: fileCount)
    if options.isFollowed { holdBackRowsWithBadCells() } else { try requireReadableRow() }
    completeSources()
    warnings += tables.flatMap(\.cautions) + badCellWarnings
    if !passedOver.isEmpty {
      warnings.append("Passed over, as holding no films: \(passedOver.joined(separator: ", ")).")
    }
  }

  /// Gives each source the time in the export's name, and the last day that it can know of.
  private mutating func completeSources() {
    var lastDays: [String: CalendarDate] = [:]
    for row in rows {
      if sources[row.service] == nil { sources[row.service] = RowSource(service: row.service) }
      guard let day = row.claims.compactMap(\.date).max() else { continue }
      lastDays[row.service] = max(day, lastDays[row.service] ?? day)
    }
    let stampDay = stampInName?.prefix(8).digits.map(CalendarDate.init(packed:))
    for service in Set(sources.keys).union(lists.map(\.service)) {
      self[source: service].stamp = self[source: service].stamp ?? stampInName
      self[source: service].coverage.lastDay = stampDay ?? lastDays[service]
    }
  }

  /// Returns the problem to report for a web page or unknown XML, which people mistake for an export.
  private static func refusal(of file: InputFile) -> Problem? {
    let start = String(decoding: file.bytes.prefix(2_000), as: UTF8.self).trimmed.lowercased()
    let isKnownXML = LetterboxdFeed.isFeed(file.bytes) || CatalogueReader.isCatalogue(file.bytes)
    guard start.hasPrefix("<"), !isKnownXML, !file.name.lowercased().hasSuffix(".md") else {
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

  /// Reports the flags that had no effect. An unused --column or --list is refused, since the films would be read or
  /// placed in a way that the user did not mean. Any other flag only gets a warning.
  private mutating func accountForFlags(fileCount: Int) throws(Problem) {
    if let unused = options.columns.indices.first(where: { !usedColumnFlags.contains($0) }) {
      let headers = tables.flatMap(\.columns).compactMap(\.header.nonEmpty).uniqued().prefix(30).nonEmpty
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

  /// Converts a file to UTF-8. A workbook's sheets are UTF-8 already.
  private mutating func inUTF8(_ file: InputFile, isAlone: Bool) throws(Problem) -> InputFile {
    guard file.records == nil else { return file }
    if isAlone, file.bytes.starts(with: "%PDF".utf8) {
      throw Problem(
        .failed, "\(file.name) is a PDF.", "Save the table that it was made from as .xlsx or CSV, and import that.")
    }
    let encoding = TextEncoding.name(for: file.bytes, given: options.encoding)
    if encoding == options.encoding { usedFlags.insert(.encoding) }
    guard let bytes = TextEncoding.text(of: file.bytes, in: encoding) else {
      throw .unknownEncoding(of: file, tried: encoding)
    }
    var text = file
    text.bytes = bytes
    if isAlone, let refusal = Self.refusal(of: text) { throw refusal }
    return text
  }
}

extension Problem {
  fileprivate static func unknownEncoding(of file: InputFile, tried encoding: String) -> Problem {
    let choices = TextEncoding.usual.map(\.name).filter { TextEncoding.text(of: file.bytes, in: $0) != nil }
    guard !choices.isEmpty else { return .notAnExport(file.name, "it is not text") }
    return Problem(
      .badInput, "\(file.name) is not text in \(encoding), and its encoding is not known. Nothing was imported.",
      "Save it as UTF-8, or name its encoding. For Excel and IMDb's older exports that is usually: --encoding windows-1252",
      detail: .needsFlag(ImportOptions.Flag.encoding.rawValue, choices: choices))
  }
}

extension InputFile {
  /// Tables are read first, then JSON that has "lists" in its name, then other JSON. An export's fingerprint depends
  /// on the order of its rows, so this can't change.
  fileprivate var rankInReading: Int {
    guard records == nil, JSONRows.isJSON(bytes) else { return 0 }
    return stem.split(separator: "-").contains("lists") && traktListID == nil ? 1 : 2
  }

  /// The built-in list that the file's name refers to, as "watchlist.csv" does to the wishlist.
  var namedList: BuiltInList? {
    guard !isNameApplied else { return nil }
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
