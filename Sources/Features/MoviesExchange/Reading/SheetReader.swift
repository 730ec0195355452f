import MovieSwiftCore
import Platform

/// Turns a table's records into rows of facts.
struct SheetReader {
  private let sheet: Sheet
  private let file: SourceFile
  private let isSet: Bool
  private let options: ImportOptions

  init(_ sheet: Sheet, of file: SourceFile, isSet: Bool, options: ImportOptions) {
    self.sheet = sheet
    self.file = file
    self.isSet = isSet
    self.options = options
  }

  private var header: Header { sheet.header }
  private var dialect: Header.Dialect { header.dialect }
  private var service: String { dialect == .plain || dialect == .own ? ImportFile.plainService : dialect.rawValue }
  private var isLetterboxdList: Bool { dialect == .letterboxd && header.has(.position) }

  /// Letterboxd's diary and reviews, whose rows are entries and whose addresses are the entries' own.
  private var holdsEntries: Bool {
    dialect == .letterboxd && !isLetterboxdList
      && ([.watched, .rewatch, .tags, .review].contains(where: header.has) || file.stem.contains("diary"))
  }

  func read(into export: inout ImportFile) throws {
    if isSet, file.parts.dropLast().contains("deleted") {
      export.skipped += sheet.records.map {
        SkippedRow(file: file.name, line: $0.line, reason: "deleted at Letterboxd")
      }
      return
    }
    let list = try target(in: &export)
    let findFault = sheet.faultFinder()
    // A plain table's Date is the day seen, unless its films are only being listed.
    let dateIsViewing = dialect == .plain && !header.has(.watched) && (list == nil || list == .builtIn(.seen))
    var cells = try CellReader(
      sheet.records.filter { findFault($0) == nil }, header: header, file: file.name, options: options,
      watched: dateIsViewing ? .date : .watched)
    export.warnings += cells.warnings + warnings
    if dialect == .plain, !dateIsViewing, header.has(.date), !header.has(.watched) {
      export.warnings.append(
        "The dates in \(file.name) were read as days of listing. For viewings, call the column WatchedDate.")
    }
    if holdsEntries, ![.watched, .rating, .rewatch, .tags].allSatisfy(header.has) {
      export.lacksColumns.insert(service)
    }
    let channels = channels(list: list)
    export.channels[service, default: []].formUnion(channels)
    export.usedFlags.formUnion(cells.usedFlags)

    var rows: [(position: Double, row: SourceRow)] = []
    let context = RowContext(
      dialect: dialect, service: service, list: list, holdsEntries: holdsEntries, isOrphaned: file.folder == "orphaned")
    for record in sheet.records {
      cells.record = record
      do throws(RowFault) {
        if let fault = findFault(record) { throw RowFault(fault) }
        var row = try cells.row(in: context, export: &export)
        if service != ImportFile.plainService {
          for index in row.facts.indices { row.facts[index].markIfIncidental(to: channels) }
        }
        rows.append((Double(decimal: cells[.position]) ?? .infinity, row))
      } catch {
        export.skipped.append(SkippedRow(file: file.name, line: record.line, reason: error.reason))
        // A row that could not be read must not look like one removed at the source.
        if error != .television { export.damaged.insert(service) }
      }
    }
    export.rows += rows.sorted(on: \.position).map(\.row)
  }

  /// The list that every row goes on, if there is one.
  private func target(in export: inout ImportFile) throws(Problem) -> ListID? {
    if !isSet, let list = export.listFromFlag(service: service) { return list }
    if isLetterboxdList { return letterboxdList(in: &export) }
    let isIMDbList = dialect == .imdb && header.has(.position)
    let saysEnough = holdsEntries || [.watched, .status, .isSeen, .isLiked, .isWished].contains(where: header.has)
    if saysEnough {
      if file.namedList == .wishlist, !header.has(.isWished) { return .builtIn(.wishlist) }
      return dialect == .plain && ![.isSeen, .isWished, .status].contains(where: header.has) ? .builtIn(.seen) : nil
    }
    // As `movies export --format letterboxd` names them.
    if dialect == .plain, let slug = file.stem.removingPrefix("list-")?.prefix(while: { $0 != "." }),
      slug.contains(where: \.isLetter)
    {
      return export.chosenList(String(slug.map { $0 == "-" ? " " : $0 }), service: service)
    }
    if let list = file.namedList { return .builtIn(list) }
    if header.has(.rating), !header.hasNoRatings || file.stem.contains("rating"),
      !isIMDbList || file.stem.contains("rating")
    {
      return dialect == .plain ? .builtIn(.seen) : nil
    }
    guard let list = export.listFromFlag(service: service) else { throw .needsList(file.name) }
    return list
  }

  /// The list's own name and description are a small table above its films.
  private func letterboxdList(in export: inout ImportFile) -> ListID {
    let top = sheet.above.firstIndex { Header($0.fields).has(.description) }
    let about = top.flatMap { index in
      sheet.above[safe: index + 1].map { (Header(sheet.above[index].fields), $0.fields) }
    }
    let cell = { (column: Column) in
      about.flatMap { header, fields in header.cell(column, in: fields)?.trimmed.nonEmpty }
    }
    let id = export.list(key: cell(.address) ?? file.stem, name: cell(.title) ?? file.stem, service: service)
    let description = [cell(.description).map(PlainText.fromHTML), cell(.tags).map { "Tags: " + $0 }].compactMap {
      $0?.nonBlank
    }
    if let index = export.lists.firstIndex(where: { .custom($0.id) == id }) {
      export.lists[index].description = description.joined(separator: "\n\n").nonEmpty
    }
    return id
  }

  private func channels(list: ListID?) -> [Channel] {
    guard file.folder != "orphaned" else { return [] }
    if holdsEntries { return !header.has(.watched) ? [] : header.has(.review) ? [.reviews] : [.viewings] }
    return list.map { [.list($0)] }
      ?? [header.has(.rating) ? .rating : nil, header.has(.watched) ? .viewings : nil].compactMap { $0 }
  }

  private var warnings: [String] {
    var warnings: [String] = []
    guard !sheet.records.isEmpty else { return [] }
    if file.folder == "orphaned", !header.has(.review) {
      warnings.append(
        "\(file.name) has \(sheet.records.count.counted("viewing")) of films that Letterboxd has dropped. They are in your diary, as local films."
      )
    }
    if holdsEntries, !header.has(.watched) {
      warnings.append("\(file.name) has no Watched Date column, so its rows get no date.")
    } else if dialect == .letterboxd, !holdsEntries, !isLetterboxdList, !header.has(.date) {
      warnings.append("\(file.name) has no Date column, so its films get no date of adding.")
    } else if dialect == .plain {
      let unread = sheet.titles.indices.filter {
        !header.columns.values.contains($0) && header.keys[$0] != "letterboxduri"
      }.compactMap { sheet.titles[$0].trimmed.nonEmpty }
      let hasDates = header.has(.watched) || header.has(.date)
      if !unread.isEmpty {
        warnings.append(
          "Columns of \(file.name) that were not read: \(unread.joined(separator: ", ")).\(hasDates ? "" : " None gives a viewing's date; that one is called WatchedDate.")"
        )
      }
    }
    return warnings
  }
}
