import MovieSwiftCore
import Platform

extension ImportFile {
  package init(path: String, options: ImportOptions) throws {
    let (files, isSet) = try SourceFile.load(path)
    try self.init(files: files, isSet: isSet, named: Files.name(of: path), options: options)
  }

  /// Tells each file's format from its content and its name. In a set, files that hold no films are passed over.
  init(files: [SourceFile], isSet: Bool, named name: String, options: ImportOptions) throws {
    self.init(name: name, options: options)
    var passedOver: [String] = []
    var jsonFiles: [SourceFile] = []
    for var file in files {
      guard let text = try text(of: file) else {
        if !isSet { throw Problem.notAnExport(name, "it is not text") }
        passedOver.append(file.name)
        continue
      }
      file.bytes = text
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
      throw Problem.notAnExport(name, isEmpty ? "it is empty" : "no column or line in it names films")
    }
    try accountForFlags(fileCount: files.count - passedOver.count)
    warnings += unratedRows.prefix(20).map { "\($0.file), line \($0.line): \($0.reason), so the row has no rating." }
    if unratedRows.count > 20 {
      warnings.append(
        "\((unratedRows.count - 20).counted("more row")) likewise. If the scale is another, give --rating-scale.")
    }
    if !passedOver.isEmpty {
      warnings.append("Passed over, as holding no films: \(passedOver.joined(separator: ", ")).")
    }
  }

  /// Without its --list the films would go somewhere that the user did not mean, so that is refused. Any other flag
  /// that changed nothing is only pointed out.
  private mutating func accountForFlags(fileCount: Int) throws(Problem) {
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
    let lines = TitleLines(file)
    if let sheet = try Sheet(file),
      sheet.header.keys.count > 1 || sheet.above.isEmpty || !lines.hasYears
    {
      // A Name column alone could be anyone's.
      guard sheet.header.key(of: .title) != "name" || sheet.header.keys.count <= 2 || sheet.header.columns.count > 1
      else { return false }
      try SheetReader(sheet, of: file, isSet: isSet, options: options).read(into: &self)
      return true
    }
    guard lines.hasYears || !isSet && lines.looksLikeTitles else { return false }
    guard let name = options.list ?? file.namedList?.rawValue else { throw Problem.needsList(file.name) }
    usedFlags.insert(.list)
    try lines.read(into: &self, list: chosenList(name, service: Self.plainService))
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
