import MovieSwiftCore
import Platform

/// Reads any table, from a service or made by hand.
struct TableReader: Reader {
  private var sheet: Sheet
  private let file: InputFile
  private let isSet: Bool
  private let options: ImportOptions
  private let signature: String
  private var answers: TableAnswers = TableAnswers()
  private var usedColumnFlags: Set<Int> = []
  private var doubts: [Doubt] = []
  private var cautions: [String] = []

  /// Fails if no column names films, and none looks as if it did.
  init?(_ input: Input) throws {
    // In a set, a table with no known header may be any table at all.
    guard let sheet = try input.sheet() ?? (input.isInSet ? nil : input.guessedSheet()) else { return nil }
    // A table whose only known column is Name could be a list of anything.
    let mayBeAnyTable =
      sheet.header.key(of: .title) == "name" && sheet.header.keys.count > 2 && sheet.header.columns.count == 1
    guard !mayBeAnyTable || !input.options.columns.isEmpty else { return nil }
    self.sheet = sheet
    file = input.file
    isSet = input.isInSet
    options = input.options
    // With no header of its own, a table has only its file's name to be known by.
    let titles = sheet.titles.map(Folding.caseless).joined(separator: "\t")
    let key = sheet.hasHeader && !sheet.isMadeOfLines ? titles : file.name + "\n" + titles
    signature = String(key.utf8.stableHash, radix: 16)
    gatherAnswers()
    (doubts, cautions) = self.sheet.settleColumns(by: answers.columns, areCopies: areCopies, file: file.name)
    guard header.namesFilms else { return nil }
  }

  /// Combines the answers about this table. A new correction beats a flag, and a flag beats a remembered answer.
  private mutating func gatherAnswers() {
    if dialect == .plain, let remembered = options.remembered[signature] {
      answers = remembered
      if remembered.fileName != file.name { (answers.scale, answers.dateOrder) = (nil, nil) }
    }
    for (number, flag) in options.columns.enumerated() {
      guard let index = flag.index(among: sheet.titles) else { continue }
      answers.set(flag.meaning, forColumn: index)
      usedColumnFlags.insert(number)
    }
    answers.scale = options.ratingScale ?? answers.scale
    answers.dateOrder = options.dateOrder ?? answers.dateOrder
    answers.overlay(with: options.corrections[signature] ?? TableAnswers())
    answers.fileName = file.name
  }

  /// Whether each row is a copy. It never is in our own table, which has a column for copies.
  private var areCopies: Bool {
    dialect != .own
      && (options.areOwned || answers.columns.values.contains { $0.column.map(Column.ofCopies.contains) == true })
  }

  private var header: Header { sheet.header }
  private var dialect: Header.Dialect { header.dialect }
  private var service: String { dialect == .plain || dialect == .own ? RowSource.fileService : dialect.rawValue }
  private var isLetterboxdList: Bool { dialect == .letterboxd && header.has(.position) }

  /// Whether the table is Letterboxd's diary or reviews, whose rows and addresses are those of entries, not of films.
  private var holdsEntries: Bool {
    dialect == .letterboxd && !isLetterboxdList
      && ([.watched, .rewatch, .tags, .review].contains(where: header.has) || file.stem.contains("diary"))
  }

  func read(into reading: inout Reading) throws {
    reading.usedColumnFlags.formUnion(usedColumnFlags)
    if isSet, file.parts.dropLast().contains("deleted") {
      for record in sheet.records {
        reading.skip(line: record.line, of: file.name, from: service, RowFault(leftOutAs: "deleted at Letterboxd"))
      }
      return
    }
    let findFault = sheet.faultFinder(isHandMade: dialect == .plain)
    let validRecords = sheet.records.filter { findFault($0) == nil }
    let scale = RatingScale(
      of: validRecords, header: header, chosen: answers.scale, usual: options.remembered[signature]?.scale,
      file: file.name)
    let doubts = doubts + [scale.doubt].compactMap { $0 }
    let target = Result { () throws(Problem) in try self.target(in: &reading) }
    if !doubts.isEmpty, !options.isAttended {
      let needsList = if case .failure = target { true } else { false }
      throw Problem.doubting(doubts, needsList: needsList)
    }
    let list = try target.get()

    // A plain table's Date is the day seen, unless its films are only being listed.
    let dateIsViewing =
      dialect == .plain && !header.has(.watched) && !areCopies && (list == nil || list == .builtIn(.seen))
    var cells = try CellReader(
      validRecords, header: header, file: file.name, scale: scale.top, order: answers.dateOrder, options: options,
      watched: dateIsViewing ? .date : .watched)
    if areCopies { reading.usedFlags.insert(.owned) }
    if scale.isNeeded { reading.usedFlags.insert(.ratingScale) }
    reading.warnings += scale.warnings + cells.warnings + warnings
    if dialect == .plain, !dateIsViewing, !areCopies, header.has(.date), !header.has(.watched) {
      reading.warnings.append(
        "The dates in \(file.name) were read as days of listing. For viewings, add "
          + sheet.titles.flag(forColumn: header.columns[.date] ?? 0, .date) + ".")
    }
    if holdsEntries, ![.watched, .rating, .rewatch, .tags].allSatisfy(header.has) {
      reading[source: service].coverage.lacksColumns = true
    }
    noteShortRows(among: validRecords, in: &reading)
    let wholeKinds = wholeKinds(list: list)
    reading[source: service].coverage.wholeKinds.formUnion(wholeKinds)
    reading.usedFlags.formUnion(cells.usedFlags)

    var rows: [(position: Double, row: SourceRow)] = []
    let context = RowContext(
      dialect: dialect, service: service, list: list, holdsEntries: holdsEntries, isOrphaned: file.folder == "orphaned",
      isOfLines: sheet.isMadeOfLines, areCopies: areCopies, isOwnExport: dialect == .own || header.isForLetterboxd)
    for record in sheet.records {
      cells.record = record
      do throws(RowFault) {
        if let fault = findFault(record) { throw fault }
        var row = try cells.row(in: context, reading: &reading)
        if service != RowSource.fileService {
          for index in row.claims.indices { row.claims[index].weaken(unlessAmong: wholeKinds) }
        }
        rows.append((Double(decimal: cells[.position]) ?? .infinity, row))
      } catch {
        reading.skip(line: record.line, of: file.name, from: service, error)
      }
    }
    let read = rows.sorted(on: \.position).map(\.row)
    reading.rows += read

    var accepted = answers
    for doubt in doubts { accepted.overlay(with: doubt.proposal) }
    reading.tables.append(
      TableReading(
        file: file.name, signature: signature, isHandMade: dialect == .plain,
        isFamiliar: options.remembered[signature] != nil, columns: columns(dateIsViewing: dateIsViewing),
        scale: scale.isNeeded ? scale.top : nil, samples: read.prefix(3).map { TableReading.Sample($0, in: reading) },
        doubts: doubts.map(\.cause), cautions: cautions + cautions(about: read, on: list), answers: accepted))
  }

  /// A service writes every cell, so a row that lacks some was damaged, and its gaps must not remove anything.
  private func noteShortRows(among records: [CSVReader.Record], in reading: inout Reading) {
    guard dialect != .plain, !sheet.dropsEmptyEnds else { return }
    let width = sheet.width
    for record in records where record.fields.count < width {
      let fault = "it has \(record.fields.count.counted("field")) where the header has \(width), so the rest are empty"
      reading.warn(of: fault, line: record.line, of: file.name)
      reading[source: service].coverage.hasUnreadableRows = true
      reading[source: service].coverage.lacksColumns = true
    }
  }

  private func columns(dateIsViewing: Bool) -> [TableReading.Column] {
    sheet.titles.enumerated().map { index, title in
      let column = Column.allCases.first { header.columns[$0] == index }
      let isUnused =
        column == .date && (header.has(.added) || dialect == .plain && header.has(.watched)) && !dateIsViewing
      let example = sheet.records.prefix(100).lazy.compactMap { $0.fields[safe: index]?.nonBlank }.first ?? ""
      let meaning = column == .date && dateIsViewing ? Column.watched : isUnused && header.has(.added) ? nil : column
      return TableReading.Column(
        header: title.trimmed, meaning: meaning?.meaningName, example: String(example.prefix(100)))
    }
  }

  /// Returns warnings about rows that may have been misread as television or as seen.
  private func cautions(about rows: [SourceRow], on list: ListID?) -> [String] {
    guard dialect == .plain else { return [] }
    var cautions: [String] = []
    if let season = header.columns[.season] {
      cautions.append(
        "Rows with a season were taken for television. \(sheet.titles.flag(forColumn: season, .ignore)) changes that.")
    }
    let bare = rows.filter { row in row.claims.allSatisfy { $0.slot == .seen || $0.copy != nil } }
    if list == .builtIn(.seen), options.list == nil, !header.has(.isSeen), !header.has(.status), !bare.isEmpty,
      bare.count < rows.count, let index = header.columns[.watched] ?? header.columns[.date] ?? header.columns[.rating]
    {
      let remedy =
        header.columns[.rating] == index
        ? "Move them to another file" : "Add \(sheet.titles.flag(forColumn: index, .seen))"
      cautions.append(
        "\(bare.count.counted("row counts", plural: "rows count")) as seen with no date and no rating, as \(bare[0].clue.title) on line "
          + "\(bare[0].places[0].line). \(remedy) if those are unseen.")
    }
    return cautions
  }

  /// The list that every row goes on, if there is one.
  private func target(in reading: inout Reading) throws(Problem) -> ListID? {
    if !isSet, let list = reading.listFromFlag(service: service) { return list }
    // Owning a film does not say that it was seen.
    if areCopies { return nil }
    if sheet.isMadeOfLines { return try targetOfLines(in: &reading) }
    if isLetterboxdList { return letterboxdList(in: &reading) }
    let isIMDbList = dialect == .imdb && header.has(.position)
    let saysEnough = holdsEntries || [.watched, .status, .isSeen, .isLiked, .isWished].contains(where: header.has)
    if saysEnough {
      if file.namedList == .wishlist, !header.has(.isWished) { return .builtIn(.wishlist) }
      return dialect == .plain && ![.isSeen, .isWished, .status].contains(where: header.has) ? .builtIn(.seen) : nil
    }
    // The file may be a list, named as `movies export --format letterboxd` names them.
    if dialect == .plain, let slug = file.stem.removingPrefix(OwnFormat.listFilePrefix)?.prefix(while: { $0 != "." }),
      slug.contains(where: \.isLetter) || header.isForLetterboxd && !slug.isEmpty
    {
      let name = String(slug.map { $0 == "-" ? " " : $0 })
      return reading.usersList(named: name, service: service, naming: .slug(String(slug)))
    }
    if let list = file.namedList { return .builtIn(list) }
    if header.titlesHoldRatings { return .builtIn(.seen) }
    if header.has(.rating), !header.hasNoRatings || file.stem.contains("rating"),
      !isIMDbList || file.stem.contains("rating")
    {
      return dialect == .plain ? .builtIn(.seen) : nil
    }
    guard let list = reading.listFromFlag(service: service) else { throw .needsList(file.name) }
    return list
  }

  /// Returns the list for lines of text, which say only what a tick, a rating or a heading says of them.
  private func targetOfLines(in reading: inout Reading) throws(Problem) -> ListID? {
    if let list = reading.listFromFlag(service: service) ?? file.namedList.map(ListID.builtIn) { return list }
    let isSaid = { (record: CSVReader.Record) in
      [Column.status, .rating].contains { header.cell($0, in: record.fields)?.isEmpty == false }
    }
    guard sheet.records.allSatisfy(isSaid) else { throw .needsList(file.name) }
    return header.has(.status) ? nil : .builtIn(.seen)
  }

  /// Makes the list of a Letterboxd file, whose name and description are in a small table above its films.
  private func letterboxdList(in reading: inout Reading) -> ListID {
    let top = sheet.above.firstIndex { Header($0.fields).has(.description) }
    let about = top.flatMap { index in
      sheet.above[safe: index + 1].map { (Header(sheet.above[index].fields), $0.fields) }
    }
    let cell = { (column: Column) in
      about.flatMap { header, fields in header.cell(column, in: fields)?.trimmed.nonEmpty }
    }
    func description(_ convert: (String) -> String) -> String? {
      let parts = [cell(.description).map(convert), cell(.tags).map { "Tags: " + $0 }]
      return parts.compactMap { $0?.nonBlank }.joined(separator: "\n\n").nonEmpty
    }
    return reading.list(key: cell(.address) ?? file.stem, name: cell(.title) ?? file.stem, service: service) { list in
      list.description = description(MarkdownFromHTML.convert)
      let stripped = description(PlainText.fromHTML)
      if stripped != list.description { list.strippedDescription = stripped }
    }
  }

  /// Returns the kinds of claim that the table covers completely.
  private func wholeKinds(list: ListID?) -> [Claim.Kind] {
    guard file.folder != "orphaned", !areCopies else { return [] }
    if holdsEntries { return !header.has(.watched) ? [] : header.has(.review) ? [.reviews] : [.viewings] }
    return list.map { [.list($0)] }
      ?? [header.has(.rating) ? .ratings : nil, header.has(.watched) ? .viewings : nil].compactMap { $0 }
  }

  private var warnings: [String] {
    var warnings: [String] = []
    guard !sheet.records.isEmpty else { return [] }
    if file.folder == "orphaned", !header.has(.review) {
      warnings.append(
        "\(file.name) has \(sheet.records.count.counted("viewing")) of films that Letterboxd has dropped. They are in your diary, with no match at TMDB."
      )
    }
    if holdsEntries, !header.has(.watched) {
      warnings.append("\(file.name) has no Watched Date column, so its rows get no date.")
    } else if dialect == .letterboxd, !holdsEntries, !isLetterboxdList, !header.has(.date) {
      warnings.append("\(file.name) has no Date column, so its films get no date of adding.")
    } else if dialect == .plain {
      let unread = sheet.titles.indices.filter {
        !header.columns.values.contains($0) && header.keys[$0] != "letterboxduri" && answers.columns[$0] == nil
      }.compactMap { sheet.titles[$0].trimmed.nonEmpty }
      if !unread.isEmpty {
        warnings.append(
          "Columns of \(file.name) that were not read: \(unread.joined(separator: ", ")). --column reads one.")
      }
    }
    return warnings
  }
}

extension TableReading.Sample {
  fileprivate init(_ row: SourceRow, in reading: Reading) {
    let lists = row.claims.compactMap(\.entry?.list).map { list in
      reading.lists.last { .custom($0.id) == list }?.name ?? list.description
    }
    self.init(
      film: FilmName.title(row.clue.title, year: row.clue.year).description,
      date: row.claims.last(where: \.isViewing)?.date, rating: row.claims.compactMap(\.rating).first,
      lists: lists.uniqued(), note: row.claims.compactMap(\.text).first)
  }
}
