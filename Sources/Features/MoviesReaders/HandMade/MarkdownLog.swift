import MovieSwiftCore
import Platform

/// The films of a Markdown file: its tables, the items of its lists, and headings that name a film with its year.
struct MarkdownLog {
  private let file: InputFile
  private var tables: [[CSVReader.Record]] = []
  /// The headings that name films.
  private var reviews: [FilmLine] = []
  private var items: [FilmLine] = []
  /// The lines of each paragraph. They count as films only if they look like a list of them.
  private var paragraphs: [[FilmLine]] = []
  private var skipped: [SkippedLine] = []
  /// Whether a heading speaks of films, or says that they were seen or are wanted.
  private var speaksOfFilms: Bool = false
  /// The year of the last heading that had one, for dates such as "23 Dec".
  private var year: Int?
  private var bareMarks: FilmLine.BareMarks = .never
  /// The headings that the present block stands under.
  private var sections: [(level: Int, status: FilmLine.Status?)] = []
  /// The level of the current heading, if that names a film. Everything under it is the film's note.
  private var reviewLevel: Int?
  private var takesBareYear: Bool = false

  static let fileEndings: [String] = [".md", ".markdown"]

  /// Whether to read the file as Markdown. Mere bullets are not enough, since a star or underscore may be in a title.
  static func isMarkdown(_ file: InputFile) -> Bool {
    guard !file.hasEnding(among: [".csv", ".tsv"]) else { return false }
    return String(decoding: file.bytes.prefix(16 << 10), as: UTF8.self).split(whereSeparator: \.isNewline).contains {
      line in
      let text = line.trimmed
      if text.contains("|"), text.contains("---"), text.allSatisfy("|-: ".contains) { return true }
      guard let item = ["- ", "* ", "+ ", "1. "].lazy.compactMap(text.removingPrefix).first else { return false }
      return item.contains("](") || ["[ ] ", "[x] ", "[X] ", "**", "~~"].contains(where: item.hasPrefix)
    }
  }

  static func checkSize(of file: InputFile) throws(Problem) {
    guard file.bytes.count <= ImportLimits.markdownBytes else {
      throw .pastLimit(file.name, "\(ImportLimits.markdownBytes >> 20) MB of Markdown")
    }
  }

  init(_ file: InputFile) throws(Problem) {
    self.file = file
    try Self.checkSize(of: file)
    let text = Self.withoutFrontMatter(file)
    if text.bytes != file.bytes { skipped = [SkippedLine(number: 1, fault: RowFault(leftOutAs: "it is front matter"))] }
    let blocks = try MarkdownNode(parsing: text).children
    let items = blocks.filter { $0.kind == .list }.flatMap(\.children).compactMap(\.children.first)
    let lines = blocks.filter { $0.kind == .paragraph }.flatMap { $0.text.split(separator: "\n").map(String.init) }
    let texts = items.nonEmpty?.map(\.text) ?? lines
    takesBareYear = FilmLine.haveBareYears(texts)
    bareMarks = FilmLine.BareMarks(among: texts)
    year = file.stem.yearOfHeading
    speaksOfFilms = Medium.isNamed(in: file.stem)
    for block in blocks { read(block) }
  }

  /// One table for each distinct header.
  var tableFiles: [InputFile] { tables.map { InputFile(records: Self.withoutUnusedAdditions($0), of: file) } }

  /// Whether a table may be one of films. Any document may have tables, so one amid prose must show that it is.
  func mayListFilms(_ table: InputFile) -> Bool {
    guard let records = table.records, let titles = records.first?.fields else { return false }
    let header = Header(titles)
    let profiles = titles.indices.map { ColumnProfile(ofColumn: $0, in: Array(records.dropFirst())) }
    return paragraphs.isEmpty || Medium.isNamed(in: file.stem)
      || header.namesFilms && (header.key(of: .title) != "name" || header.has(.rating))
      || profiles.contains { $0.isYears || $0.isDays || $0.isIMDbIDs || $0.isAddresses }
  }

  /// The films outside the tables, and the lines that are no films.
  func lines(besideTable: Bool) -> FilmLines {
    let loose = paragraphs.flatMap { $0 }
    let hasMore = besideTable || !reviews.isEmpty || !items.isEmpty
    let lists = hasMore ? paragraphs.filter { $0.count > 1 } : [loose]
    let listed = Set(lists.filter { TextKind(of: $0) == .films }.joined().map(\.number))
    // A list without years, beside a table or amid prose, is more often a remark than a list of films.
    let isRemark = !items.hasYears && (besideTable || !speaksOfFilms && loose.count - listed.count > items.count)
    let hasList = !isRemark && TextKind(of: items) == .films
    let entries =
      items.filter { hasList || Self.isEntry($0) } + loose.filter { listed.contains($0.number) || Self.isEntry($0) }
    // A sentence or two of an essay may start with a name and a year.
    let isEssay = !speaksOfFilms && !hasList && entries.count * 3 < items.count + loose.count

    let films = reviews + (isEssay ? [] : entries)
    let taken = Set(films.map(\.number))
    let others = (items + loose).map(\.number).filter { !taken.contains($0) }.map(SkippedLine.noFilm)
    // A block's last line may be the blank one after it.
    let texts = file.bytes.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    let written = skipped.filter { texts[safe: $0.number - 1]?.contains { $0 > UInt8(ascii: " ") } != false }
    return FilmLines(films.sorted(on: \.number), skipped: written + others)
  }

  /// Whether a line of a paragraph is an entry. A sentence may name a film too, but has more words before its year.
  private static func isEntry(_ line: FilmLine) -> Bool {
    line.isIdentified && LineLook(line) == .title
  }

  private mutating func read(_ block: MarkdownNode) {
    if case .heading(let level) = block.kind, level <= reviewLevel ?? .max { return read(heading: block, level: level) }
    guard reviewLevel == nil else {
      reviews[reviews.count - 1].note = reviews[reviews.count - 1].note.adding(
        paragraph: Self.prose(of: block).nonBlank)
      return
    }
    switch block.kind {
    case .list: for item in block.children { read(item: item, status: status) }
    case .table: read(table: block)
    case .paragraph where block.text.hasSuffix(":") && !block.text.contains("\n"): read(heading: block, level: .max)
    case .paragraph:
      var lines: [FilmLine] = []
      for (offset, nodes) in block.children.split(whereSeparator: { $0.kind == .lineBreak }).enumerated() {
        let line = film(in: Array(nodes), number: block.line + offset, status: status)
        if let line { lines.append(line) } else { skipped.append(.noFilm(block.line + offset)) }
      }
      paragraphs.append(lines)
    default: skipped += (block.line...max(block.line, block.lastLine)).map(SkippedLine.noFilm)
    }
  }

  private var status: FilmLine.Status? { sections.compactMap(\.status).last }

  private mutating func read(heading: MarkdownNode, level: Int) {
    reviewLevel = nil
    sections.removeAll { $0.level >= level }
    let own = FilmLine.Status(heading: heading.text)
    // "Best of the year (2012)" is told from a film only by its words, and "Films, 2012" by having no brackets.
    let isSection = own != nil || Folding.words(heading.text).contains(where: ["films", "movies"].contains)
    let line = film(in: heading.children, number: heading.line, status: status)
    if let line, line.address != nil || !isSection && line.year.map({ heading.text.contains("(\($0))") }) == true,
      level != .max
    {
      reviews.append(line)
      reviewLevel = level
    } else {
      skipped.append(.heading(heading.line))
      speaksOfFilms = speaksOfFilms || Medium.isNamed(in: heading.text)
      year = heading.text.yearOfHeading ?? year
      sections.append((level, own))
    }
  }

  private mutating func read(item: MarkdownNode, status inherited: FilmLine.Status?) {
    guard case .item(let isTicked) = item.kind else { return }
    let first = item.children.first.flatMap { $0.kind == .paragraph ? $0 : nil }
    let rest = item.children.dropFirst(first == nil ? 0 : 1)
    let lines = first?.children.split(maxSplits: 1) { $0.kind == .lineBreak } ?? []
    let status = isTicked.map { $0 ? FilmLine.Status.seen : .wanted } ?? inherited
    let line = lines.first.flatMap { nodes in film(in: Array(nodes), number: item.line, status: status) }
    let inner = rest.filter { $0.kind == .list }.flatMap(\.children)

    guard var line, !isGroup(line, text: lines.first?.text ?? "", over: inner) else {
      skipped.append(inner.isEmpty ? .noFilm(item.line) : .heading(item.line))
      year = first?.text.yearOfHeading ?? year
      for child in inner { read(item: child, status: FilmLine.Status(heading: first?.text ?? "") ?? inherited) }
      return
    }
    let prose = (lines.dropFirst().map(\.text) + rest.map(Self.prose)).compactMap(\.nonBlank).joined(separator: "\n")
    line.note = line.note.adding(paragraph: prose.nonBlank)
    items.append(line)
  }

  /// Whether an item only heads others, as "Thrillers:" or "2012" does.
  private func isGroup(_ line: FilmLine, text: String, over inner: [MarkdownNode]) -> Bool {
    guard !inner.isEmpty else { return text.trimmed.hasSuffix(":") && !line.isIdentified }
    let isPeriod = LooseDate(text.trimmed).map { $0 != .unknown } == true
    guard !line.isIdentified || isPeriod else { return false }
    let named = inner.count { item in
      item.kind != .item(isTicked: nil)
        || item.children.first.flatMap { film(in: $0.children, number: 0, status: nil) }?.isIdentified == true
    }
    let hasRemarks = inner.contains { $0.text.contains(": ") }
    return text.trimmed.hasSuffix(":") || named * 2 > inner.count || FilmLine.Status(heading: text) != nil
      || isPeriod && !hasRemarks
  }

  /// Reads one line as a film. Returns nil for a line with no words, and for an entry of a table of contents.
  private func film(in nodes: [MarkdownNode], number: Int, status: FilmLine.Status?) -> FilmLine? {
    let text = nodes.text.trimmed
    let links = nodes.flatMap(\.links)
    guard !text.isEmpty, links.first?.address.hasPrefix("#") != true else { return nil }
    var line = FilmLine(text, number: number, takesBareYear: takesBareYear, bareMarks: bareMarks)
    if let link = links.first, link.text != link.address, let title = link.text.trimmed.nonEmpty, text.hasPrefix(title)
    {
      line = FilmLine(title: title, followedBy: String(text.dropFirst(title.count)), number: number)
    }
    // A link inside the note may be about another film.
    let own = links.filter { line.note?.contains($0.text) != true || ["imdb", "tmdb"].contains($0.text.lowercased()) }
    line.address = line.address ?? own.lazy.compactMap { FilmLine.address(of: $0.address) }.first
    line.status = line.status ?? status
    line.completeDate(withYear: year)
    return line
  }

  /// Reads a table, joining it to any with the same header. A row's link and heading go into added columns.
  private mutating func read(table: MarkdownNode) {
    guard let head = table.children.first else { return }
    let titles = head.children.map(\.text.trimmed) + Self.addedTitles
    let isRule = { (row: MarkdownNode) in row.text.allSatisfy("-: ".contains) }
    let rows = table.children.dropFirst().filter { !isRule($0) }.map { row in
      let address = row.links.lazy.compactMap { FilmLine.address(of: $0.address) }.first
      return CSVReader.Record(
        line: row.line, fields: row.children.map(\.text.trimmed) + [address ?? "", status?.rawValue ?? ""])
    }
    if let index = tables.firstIndex(where: { $0[0].fields == titles }) {
      tables[index] += rows
    } else {
      tables.append([CSVReader.Record(line: head.line, fields: titles)] + rows)
    }
  }

  private static let addedTitles: [String] = ["URL", "Status"]

  private static func withoutUnusedAdditions(_ records: [CSVReader.Record]) -> [CSVReader.Record] {
    let titles = records[0].fields
    let own = titles.count - addedTitles.count
    let saysItself = [Column.status, .isSeen].contains(where: Header(Array(titles[..<own])).has)
    let hasAddresses = records.dropFirst().contains { $0.fields[safe: own]?.isEmpty == false }
    let hasPlans = records.contains { $0.fields.last == FilmLine.Status.wanted.rawValue }
    let hasStatuses = !saysItself && (hasPlans || records.allSatisfy { $0.fields.last?.isEmpty == false })
    let kept = Array(0..<own) + (hasAddresses ? [own] : []) + (hasStatuses ? [own + 1] : [])
    return records.map { record in
      CSVReader.Record(line: record.line, fields: kept.map { record.fields[safe: $0] ?? "" })
    }
  }

  private static func prose(of block: MarkdownNode) -> String {
    switch block.kind {
    case .paragraph, .heading, .cell: block.text.trimmed
    case .row: block.children.map(prose).joined(separator: " · ")
    default: block.children.map(prose).compactMap(\.nonBlank).joined(separator: "\n")
    }
  }

  /// Blanks the settings that many editors keep above the text, and keeps the numbers of the lines.
  private static func withoutFrontMatter(_ file: InputFile) -> InputFile {
    var file = file
    guard file.bytes.starts(with: "---".utf8),
      let end = file.bytes.prefix(4_096).dropFirst(3).firstRange(of: "\n---".utf8)
    else { return file }
    for index in 0..<end.upperBound where file.bytes[index] != UInt8(ascii: "\n") {
      file.bytes[index] = UInt8(ascii: " ")
    }
    return file
  }
}
