import MovieSwiftCore
import Platform

/// Reads the catalogues of Tellico and of CLZ, in which each entry is a copy.
struct CatalogueReader: Reader {
  private let file: String
  private let root: XMLTree

  private var isTellico: Bool { root.name == "tellico" }

  static func isCatalogue(_ bytes: [UInt8]) -> Bool {
    let start = bytes.prefix(2_000)
    return start.prefix(8).contains(UInt8(ascii: "<"))
      && ["<tellico", "<movieinfo", "<collectorz"].contains { start.firstRange(of: $0.utf8) != nil }
  }

  init?(_ input: Input) throws {
    guard input.form == .xml, Self.isCatalogue(input.file.bytes) else { return nil }
    file = input.file.name
    root = try XMLTree(parsing: input.file.bytes, named: file)
  }

  func read(into reading: inout Reading) throws {
    reading.usedFlags.insert(.owned)
    if isTellico, root.all("collection").first?.attributes["type"] != "3" {
      throw Problem(
        .failed, "\(file) is a Tellico collection of something other than films.", "Import a video collection.")
    }
    let loans = Self.loans(inTellico: root)
    let entries =
      isTellico
      ? root.all("collection/entry") : root.all("movielist/movie") + root.all("data/movieinfo/movielist/movie")
    for entry in entries {
      do throws(RowFault) {
        let loan = entry.attributes["id"].flatMap { loans[$0] }
        reading.rows.append(try isTellico ? tellicoRow(entry, loan: loan) : clzRow(entry))
      } catch {
        reading.skip(line: entry.line, of: file, from: RowSource.fileService, error)
      }
    }
  }

  /// Returns the loans, keyed by their entry's id.
  private static func loans(inTellico root: XMLTree) -> [String: Copy.Loan] {
    var loans: [String: Copy.Loan] = [:]
    for borrower in root.all("borrowers/borrower") {
      for loan in borrower.all("loan") {
        let day = { (name: String) in loan.attributes[name].flatMap { CalendarDate($0) } }
        let name = borrower.attributes["name"]?.nonBlank ?? "someone"
        loans[loan.attributes["entryRef"] ?? ""] = Copy.Loan(to: name, since: day("loanDate"), due: day("dueDate"))
      }
    }
    return loans
  }

  private func tellicoRow(_ entry: XMLTree, loan: Copy.Loan?) throws(RowFault) -> SourceRow {
    var row = try row(for: entry, year: entry.text("years/year", "year"), address: entry.text("imdb", "tmdb"))
    row.clue.directors = entry.all("directors/director").compactMap(\.text).nonEmpty
    row.clue.originalTitle = entry.text("origtitle")
    var details = Copy.Details()
    details.format = entry.text("medium", "mediums/medium").flatMap(Copy.format(named:))
    details.edition = entry.text("edition") ?? (entry.text("directors-cut") == "true" ? "Director's Cut" : nil)
    details.place = entry.text("location")
    details.barcode = entry.text("upc", "barcode", "ean")
    details.note = entry.text("comments").map(PlainText.fromHTML)
    details.loan = loan
    row.claims = Self.rating(entry.text("rating"), outOf: 5) + [.owned(CopyClaim(details: details))]
    return row
  }

  private func clzRow(_ entry: XMLTree) throws(RowFault) -> SourceRow {
    let isYes = { (name: String) in entry.all(name).first?.attributes["boolvalue"] == "1" }
    guard !isYes("istvseries"), entry.text("episodecount")?.digits ?? 0 == 0 else { throw .television }
    var row = try row(
      for: entry, year: entry.text("releasedate/year/displayname"), address: entry.text("imdburl"))
    // Only TMDB can tell a series that has no episodes entered from a film.
    if row.clue.imdbID != nil { row.clue.trust = .maybeTelevision }
    row.claims = Self.rating(entry.text("myrating"), outOf: 10) + (isYes("seenit") ? [.seen()] : [])

    let status = Folding.key(entry.text("collectionstatus") ?? "")
    if status.contains("wish") || status.contains("order") {
      row.claims.append(.listed(on: .builtIn(.wishlist)))
    } else if !status.contains("sold"), !status.hasPrefix("notin") {
      var details = Copy.Details()
      details.format = entry.text("format/displayname", "formats/format/displayname").flatMap(Copy.format(named:))
      details.edition = entry.text("edition/displayname")
      details.place = entry.text("location/displayname")
      details.barcode = entry.text("upc", "boxset/upc")
      details.note = entry.text("notes")
      row.claims.append(.owned(CopyClaim(details: details)))
    }
    guard !row.claims.isEmpty else { throw .unmarked }
    return row
  }

  private func row(for entry: XMLTree, year: String?, address: String?) throws(RowFault)
    -> SourceRow
  {
    guard let title = entry.text("title"), title.unicodeScalars.count <= FilmName.longestTitle else {
      throw RowFault("it names no film")
    }
    var clue = FilmClue(title: title, year: year?.prefix(4).digits.flatMap { Film.years.contains($0) ? $0 : nil })
    if case .imdb(let id) = address.flatMap(FilmName.init(address:)) { clue.imdbID = id }
    return SourceRow(at: SourceRow.Place(file: file, line: entry.line), service: RowSource.fileService, clue: clue)
  }

  /// Reads a rating. Both Tellico and CLZ write zero for "not rated".
  private static func rating(_ text: String?, outOf top: Double) -> [Claim] {
    guard let mark = text.flatMap(Double.init(decimal:)), mark > 0, mark <= top else { return [] }
    return [.rated(Rating(nearest: mark, outOf: top))]
  }
}
