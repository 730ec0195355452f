import Platform

extension Export {
  package init(path: String, options: ImportOptions) throws {
    let (files, isSet) = try ExportFile.load(path)
    try self.init(files: files, isSet: isSet, named: Files.name(of: path), options: options)
  }

  /// Tells each file's format from its content and its name. In a set, files that hold no films are passed over.
  init(files: [ExportFile], isSet: Bool, named name: String, options: ImportOptions) throws {
    self.init()
    var (passedOver, jsonFiles) = ([String](), [ExportFile]())
    for file in files {
      guard let text = TextEncoding.utf8(from: file.bytes) else {
        if !isSet { throw Problem.notAnExport(name, "it is not text") }
        passedOver.append(file.name)
        continue
      }
      let file = ExportFile(name: file.name, bytes: text, folder: isSet ? nil : file.folder)
      if JSONRows.isJSON(text) {
        jsonFiles.append(file)
      } else if try !read(file, isSet: isSet, options: options) {
        passedOver.append(file.name)
      }
      guard rows.count + skipped.count <= ImportLimits.rows else { throw Problem.tooManyRows(name) }
    }
    passedOver += try readJSON(jsonFiles, isSet: isSet, options: options)
    guard rows.count + skipped.count <= ImportLimits.rows else { throw Problem.tooManyRows(name) }
    guard passedOver.count < files.count else {
      throw Problem.notAnExport(
        name,
        isSet
          ? "no file in it holds films" : files[0].bytes.isEmpty ? "it is empty" : "no column or line in it names films"
      )
    }
    if !passedOver.isEmpty {
      warnings.append("Passed over, as holding no films: \(passedOver.joined(separator: ", ")).")
    }
  }

  private mutating func read(_ file: ExportFile, isSet: Bool, options: ImportOptions) throws -> Bool {
    if isSet, ["profile", "comments"].contains(file.stem) { return false }
    let lines = TitleLines(file)
    if let sheet = try Sheet(file.bytes, name: file.name),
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
    try lines.read(into: &self, list: chosenList(name, service: Self.plainService))
    return true
  }
}

extension ExportFile {
  /// The built-in list that its name speaks of.
  var namedList: BuiltInList? {
    let words = Set(Folding.words(stem).map { String($0.prefix { !$0.isNumber }) })
    if folder == "likes", words.contains("films") { return .liked }
    let meanings: [(BuiltInList, Set<String>)] = [
      (.wishlist, ["watchlist", "wishlist"]), (.seen, ["watched", "seen", "checkins"]),
      (.liked, ["likes", "liked", "favorites", "favourites"]),
    ]
    let found = meanings.filter { !$0.1.isDisjoint(with: words) }
    return found.count == 1 && words.isDisjoint(with: ["not", "never"]) ? found[0].0 : nil
  }
}

/// A text file with one `Title (Year)` a line.
private struct TitleLines {
  private let file: ExportFile
  private let sample: [String]

  init(_ file: ExportFile) {
    self.file = file
    sample = Self.lines(of: file.bytes.prefix(16 << 10)).map(\.text)
  }

  var hasYears: Bool {
    let named = sample.count {
      (try? FilmName($0)).map { if case .title(_, nil) = $0 { false } else { true } } ?? false
    }
    return named > 0 && named * 3 >= sample.count
  }

  /// Without years, titles are told from prose, code and tables by being short and plain.
  var looksLikeTitles: Bool {
    let plain = sample.count {
      $0.count < 80 && $0.count(where: \.isWhitespace) < 9 && !$0.contains(where: "\t;={}<>|_".contains)
        && !$0.hasSuffix(".")
    }
    let isTable = sample.count > 1 && sample.allSatisfy { $0.contains(",") }
    return plain > 0 && plain * 10 >= sample.count * 8 && !isTable
  }

  func read(into export: inout Export, list: ListID) throws(Problem) {
    guard file.bytes.lazy.filter({ $0 == 0x0a }).count <= ImportLimits.rows * 2 else { throw .tooManyRows(file.name) }
    let lines = Self.lines(of: file.bytes[...])
    let isNumbered = lines.count > 1 && lines.count(where: { Self.unnumbered($0.text) != nil }) * 10 >= lines.count * 8
    for (number, line) in lines {
      guard let name = try? FilmName(isNumbered ? Self.unnumbered(line) ?? line : line), let clue = FilmClue(name)
      else {
        export.skipped.append(SkippedRow(file: file.name, line: number, reason: "it names no film"))
        continue
      }
      export.rows.append(
        SourceRow(file: file.name, line: number, service: Export.plainService, clue: clue, facts: [Fact(.list(list))]))
    }
  }

  private static func lines(of bytes: ArraySlice<UInt8>) -> [(number: Int, text: String)] {
    String(decoding: bytes, as: UTF8.self).split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
      .enumerated().compactMap { index, line in
        let text = ["- ", "* ", "• "].lazy.compactMap(line.trimmed.removingPrefix).first ?? line.trimmed
        return text.isEmpty || text.hasPrefix("# ") ? nil : (index + 1, text)
      }
  }

  private static func unnumbered(_ line: String) -> String? {
    let rest = line.drop(while: \.isNumber)
    return rest.count < line.count ? rest.removingPrefix(". ") ?? rest.removingPrefix(") ") : nil
  }
}

extension FilmClue {
  /// A film named only by an id has that id for a title, until TMDB gives a better one.
  fileprivate init?(_ name: FilmName) {
    self.init(title: name.description)
    switch name {
    case .title(let title, let year): (self.title, self.year) = (title, year)
    case .imdb(let id): imdbID = id
    case .id(.tmdb(let number)): tmdbID = number
    case .id(.local): return nil
    }
  }
}
