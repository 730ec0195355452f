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
    let top = isTellico ? tellicoScale : 10
    let entries =
      isTellico
      ? root.all("collection/entry") : root.all("movielist/movie") + root.all("data/movieinfo/movielist/movie")
    for entry in entries {
      do throws(RowFault) {
        let loan = entry.attributes["id"].flatMap { loans[$0] }
        var row = try isTellico ? tellicoRow(entry, loan: loan) : clzRow(entry)
        row.claims = rating(of: entry, outOf: top, in: &reading) + row.claims
        guard !row.claims.isEmpty else { throw .unmarked }
        reading.rows.append(row)
      } catch {
        reading.skip(line: entry.line, of: file, from: RowSource.fileService, error)
      }
    }
  }

  /// The top of the scale, which the owner can change in the rating's field.
  private var tellicoScale: Double {
    let field = root.all("collection/fields/field").first { $0.attributes["name"] == "rating" }
    let maximum = field?.all("prop").first { $0.attributes["name"] == "maximum" }?.text
    return maximum.flatMap(Double.init(decimal:)).flatMap { $0 >= 1 ? $0 : nil } ?? 5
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
    guard entry.all("episodes/episode").isEmpty else { throw .television }
    let links = ["imdb", "tmdb", "thetvdb", "tvmaze", "url"].compactMap { entry.text($0) }
    var row = try row(for: entry, year: entry.text("years/year", "year"), links: links, tmdbID: entry.text("tmdb"))
    row.clue.directors = entry.all("directors/director").compactMap(\.text).nonEmpty
    row.clue.originalTitle = entry.text("origtitle")
    var details = Copy.Details()
    details.format = entry.text("medium", "mediums/medium").flatMap(Copy.format(named:))
    details.edition = entry.text("edition") ?? (entry.text("directors-cut") == "true" ? "Director's Cut" : nil)
    details.place = entry.text("location")
    details.barcode = entry.text("upc", "barcode", "ean")
    details.note = entry.text("comments").map(PlainText.fromHTML)
    details.loan = loan
    row.claims = [.owned(CopyClaim(details: details))]
    return row
  }

  private func clzRow(_ entry: XMLTree) throws(RowFault) -> SourceRow {
    let isYes = { (name: String) in entry.all(name).first?.attributes["boolvalue"] == "1" }
    guard !isYes("istvseries"), entry.text("episodecount")?.digits ?? 0 == 0 else { throw .television }
    let links = ["imdburl", "tmdburl"].compactMap { entry.text($0) }
    var row = try row(
      for: entry, year: entry.text("releasedate/year/displayname"), links: links, tmdbID: entry.text("tmdbid"))
    if isYes("seenit") { row.claims.append(.seen()) }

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
      details.loan = Self.loan(inCLZ: entry)
      row.claims.append(.owned(CopyClaim(details: details)))
    }
    return row
  }

  /// Returns the loan that has not come back, if there is one.
  private static func loan(inCLZ entry: XMLTree) -> Copy.Loan? {
    let isReturned = { (loan: XMLTree) in
      loan.text("returndate", "returndate/date", "returndate/year", "returndate/year/displayname") != nil
    }
    for loan in (entry.all("loan") + entry.all("loans/loan")).reversed() where !isReturned(loan) {
      guard let name = loan.text("loanedto/displayname", "loanedto", "loaner/displayname", "loaner") else { continue }
      return Copy.Loan(to: name, since: day("loandate", inCLZ: loan), due: day("duedate", inCLZ: loan))
    }
    return nil
  }

  /// Reads a date. CLZ gives its parts, and also spells it in the owner's manner, which may hide the order of them.
  private static func day(_ name: String, inCLZ element: XMLTree) -> CalendarDate? {
    let part = { (part: String) in element.text("\(name)/\(part)", "\(name)/\(part)/displayname")?.digits }
    if let year = part("year"), Film.years.contains(year), let month = part("month"), let day = part("day") {
      return CalendarDate(year: year, month: month, day: day)
    }
    let date = element.text(name + "/date", name).flatMap(LooseDate.init)
    return date?.date(in: date?.evidence)
  }

  private func row(for entry: XMLTree, year: String?, links: [String], tmdbID: String?) throws(RowFault) -> SourceRow {
    guard let title = entry.text("title"), title.unicodeScalars.count <= FilmName.longestTitle else {
      throw RowFault("it names no film")
    }
    guard !links.contains(where: RowKind.isTelevision) else { throw .television }
    var clue = FilmClue(title: title, year: year?.prefix(4).digits.flatMap { Film.years.contains($0) ? $0 : nil })
    clue.tmdbID = tmdbID?.digits.flatMap { MovieID.numbers.contains($0) ? $0 : nil }
    var hasFilmsPage = false
    for link in links {
      switch try? FilmName(link) {
      case .imdb(let id): clue.imdbID = id
      case .id(.tmdb(let number)): (clue.tmdbID, hasFilmsPage) = (number, true)
      default: break
      }
    }
    if clue.identity == nil {
      // A box such as "The Complete First Season" keeps its rating and its loan, but is never taken for a film.
      if RowKind(title: title) != .unknown { clue.trust = .neverMatch }
    } else if !hasFilmsPage {
      // Only TMDB can tell a series that has no episodes entered from a film.
      clue.trust = .maybeTelevision
    }
    return SourceRow(at: SourceRow.Place(file: file, line: entry.line), service: RowSource.fileService, clue: clue)
  }

  /// Reads the entry's rating. Both Tellico and CLZ write zero for "not rated".
  private func rating(of entry: XMLTree, outOf top: Double, in reading: inout Reading) -> [Claim] {
    guard let text = entry.text(isTellico ? "rating" : "myrating") else { return [] }
    guard let mark = Double(decimal: text), (0...top).contains(mark) else {
      let fault = "“\(text.prefix(30))” is no rating of up to \(top.json.text), so the row has none"
      reading.warn(of: fault, line: entry.line, of: file)
      return []
    }
    return mark == 0 ? [] : [.rated(Rating(nearest: mark, outOf: top))]
  }
}
