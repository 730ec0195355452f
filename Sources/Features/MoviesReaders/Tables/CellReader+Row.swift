import MovieSwiftCore
import Platform

/// What a table's name and header say of all its rows.
struct RowContext {
  let dialect: Header.Dialect
  let service: String
  let list: ListID?
  let holdsEntries: Bool
  let isOrphaned: Bool
  /// Whether the rows were lines of text.
  var isOfLines: Bool = false
  var areCopies: Bool = false
  /// Whether this program wrote the table, for a spreadsheet or for Letterboxd.
  var isOwnExport: Bool = false
}

extension CellReader {
  func row(in context: RowContext, reading: inout Reading) throws(RowFault) -> SourceRow {
    let place = SourceRow.Place(file: file, line: record.line)
    let titleCell = titleCell(in: context)
    var row = SourceRow(at: place, service: context.service, clue: try clue(titled: titleCell, in: context))
    if context.dialect == .plain, row.clue.trust == .neverMatch {
      let fault =
        "“\(self[.kind].prefix(30))” may be no kind of film, so the row is kept by its title for `movies match`"
      reading.warn(of: fault, line: record.line, of: file)
    }
    if context.isOwnExport { row.author = .thisProgram }
    if row.clue.localID != nil { row.localFilm = ExportedLocalFilm(hiddenID: nil, isUsersOwn: flag(.isOwnFilm)) }
    func warn(_ fault: String) {
      reading[source: context.service].coverage.hasUnreadableRows = true
      reading.warn(of: fault, line: record.line, of: file)
    }
    func rating(_ column: Column) -> Rating? {
      do { return try self.rating(column) } catch { warn("\(error.reason), so the row has no rating") }
      return nil
    }
    if row.clue.year == nil, !self[.year].isBlankCell, self[.year] != "0" {
      reading.warn(of: "“\(self[.year].prefix(30))” is no year, so the row has none", line: record.line, of: file)
    }
    let rowRating = rating(.rating) ?? titleCell.rating
    if status == .dropped, rowRating == nil, self[.review].isBlankCell, !context.areCopies {
      throw RowFault(leftOutAs: SkippedRow.falseStart)
    }
    var review =
      context.dialect == .letterboxd || header.isForLetterboxd
      ? row.markdown(fromHTML: self[.review]) : plainReview(in: context.dialect)
    review = review ?? titleCell.note
    // In our files for Letterboxd, each row of the diary is a viewing, and a list's Review is its note on the film.
    let isOwnDiary = header.isForLetterboxd && header.has(.watched) && review != nil
    let isOwnList = header.isForLetterboxd && context.list != nil && !header.has(.rating) && !header.has(.watched)
    let listNote = isOwnList ? review.take() : row.markdown(fromHTML: self[.description])
    var copies = context.areCopies ? [copy(titled: titleCell, takingNoteFrom: &review)] : []
    if let text = self[.copies].nonEmpty {
      copies = (try? TMDB.decode([ExportedCopy].self, from: Array(text.utf8)))?.map(\.copy) ?? []
      if copies.isEmpty { warn("its copies can't be read, so the row has none") }
    }
    // The date of a film that is only planned is when the plan was made.
    let dates = isPlanned ? (days: [], fault: nil) : viewingDates()
    if let fault = dates.fault { warn(fault) }

    // A review with no date is a note on the film and proves no viewing, but a date that can't be read suggests one.
    let hasLostDate =
      dates.fault != nil
      && (rowRating != nil || review != nil
        || LooseDate(self[watchedColumn]) == nil && self[watchedColumn].contains(where: \.isNumber))
    let isViewing =
      !dates.days.isEmpty || hasLostDate || flag(.isViewing) || isOwnDiary
      || context.holdsEntries && !header.has(.review)
    row.claims =
      isViewing
      ? viewings(on: dates.days, rating: rowRating, review: review, in: context)
      : opinion(rating: rowRating, review: review, in: context)
    if context.dialect == .own {
      // Even "no rating" is claimed outright, or a viewing's rating would become the film's.
      row.claims.append(.rated(isViewing ? rating(.filmRating) : rowRating))
      if let note = self[.filmNote].nonBlank { row.claims.append(.noted(note)) }
      row.claims += places(service: row.service, reading: &reading)
    }
    if let list = context.list, !overrules(list, in: context) {
      row.claims.append(.listed(on: list, added: addedDate, note: listNote))
    }
    if context.dialect != .own { row.claims += marks.map { .listed(on: .builtIn($0), added: addedDate) } }
    // In a file of ratings or reviews, a row with neither is still a film that was seen.
    if row.claims.isEmpty, !context.areCopies, ![.status, .isSeen, .isWished].contains(where: header.has) {
      row.claims = [.seen(.implied)]
    }
    row.claims += copies.map(Claim.owned)
    guard !row.claims.isEmpty else { throw .unmarked }
    return row
  }

  /// Makes a viewing for each day. If a cell lists several days, the rest of the row is about the last.
  private func viewings(on days: [CalendarDate], rating: Rating?, review: String?, in context: RowContext) -> [Claim] {
    let key = context.holdsEntries ? self[.address] : ""
    var last = ViewingClaim(
      key: key, date: days.last, rating: rating, review: review, tags: tags(in: context.dialect),
      isRewatch: flag(.rewatch) || days.count > 1)
    last.company = self[.company].split(separator: ",").compactMap(\.trimmed.nonEmpty)
    last.isSpoiler = flag(.isSpoiler)
    last.isPrivate = flag(.isPrivate)
    last.noteTime(in: self[watchedColumn])
    return (days.dropLast().map { day in ViewingClaim(key: key, date: day) } + [last]).map { .watched($0) }
  }

  /// Returns the note and the rating of a row that is not a viewing.
  private func opinion(rating: Rating?, review: String?, in context: RowContext) -> [Claim] {
    let tags = tags(in: context.dialect).nonEmpty.map { "Tags: " + $0.joined(separator: ", ") }
    let note = [review, tags].compactMap { $0 }.joined(separator: "\n\n").nonEmpty
    var claims = note.map { [Claim.noted($0)] } ?? []
    // Our file of watched films for Letterboxd says outright which films have no rating.
    let saysNone = context.isOwnExport && header.has(.rating) && !header.has(.watched)
    if context.dialect != .own, rating != nil || saysNone {
      claims.append(.rated(rating, on: addedDate, context.holdsEntries ? .implied : .stated))
    }
    return claims
  }

  /// Makes the row's copy. The review is the copy's note, unless the table has viewings or a column for such notes.
  private func copy(titled title: TitleCell, takingNoteFrom review: inout String?) -> CopyClaim {
    let cell = { (column: Column) in self[column].isBlankCell ? nil : self[column] }
    var details = Copy.Details()
    let typeAsFormat = cell(.kind).flatMap { RowKind($0) == .format ? DiscLabel.format(in: $0) : nil }
    details.format = cell(.format).flatMap(Copy.format(named:)) ?? typeAsFormat ?? title.format
    details.edition = cell(.edition) ?? title.edition
    details.place = cell(.place)
    details.barcode = cell(.barcode) ?? cell(.otherBarcode)
    details.note = header.has(.copyNote) || header.has(.watched) ? cell(.copyNote) : review.take()
    // In a line such as "Heat (1995) - DVD", what follows the year was read as a note.
    if details.format == nil, let note = details.note, DiscLabel.isFormat(note) {
      (details.format, details.note) = (DiscLabel.format(in: note), nil)
    }
    details.loan = cell(.borrower).map { Copy.Loan(to: $0, since: nil, due: nil) }
    return CopyClaim(added: addedDate, details: details)
  }

  private func plainReview(in dialect: Header.Dialect) -> String? {
    dialect == .plain && self[.review].isBlankCell ? nil : self[.review].nonBlank
  }

  /// Reads the tags, which a program may have written as a list, as in `['cinema', 'late']`.
  private func tags(in dialect: Header.Dialect) -> [String] {
    let text = self[.tags]
    guard dialect != .plain || !text.isBlankCell else { return [] }
    guard dialect == .plain, text.hasPrefix("["), text.hasSuffix("]") else {
      return text.split(separator: ",").compactMap(\.trimmed.nonEmpty)
    }
    return text.dropFirst().dropLast().split(separator: ",").compactMap { piece in
      let tag = piece.trimmed
      let isQuoted = tag.count > 1 && tag.first == tag.last && (tag.first == "'" || tag.first == "\"")
      return (isQuoted ? tag.dropFirst().dropLast().trimmed : tag).nonEmpty
    }
  }

  /// Whether the row's own cells say that it does not belong on the file's list.
  private func overrules(_ list: ListID, in context: RowContext) -> Bool {
    guard context.dialect == .plain || context.dialect == .simkl else { return false }
    if list == .builtIn(.wishlist) { return context.isOfLines && marks.contains(.seen) }
    return list == .builtIn(.seen)
      && (isPlanned || status == .dropped || header.has(.isSeen) && ColumnProfile.isNo(self[.isSeen]))
  }

  private var status: RowStatus? { RowStatus(self[.status]) }
  private var isPlanned: Bool { status == .planned }

  /// Reads the list entries of our own table. The editable cells say which lists, and `ListPlaces` adds the details.
  private func places(service: String, reading: inout Reading) -> [Claim] {
    struct Place: Decodable { let list: String, position: Int, added: CalendarDate?, note: String? }
    let known = ((try? JSONDecoder().decode([Place].self, from: Data(self[.places].utf8))) ?? []).keyed(by: \.list)
    return (marks.map(\.rawValue) + self[.lists].split(separator: "\n").map(String.init)).map { name in
      let list = reading.usersList(named: name, service: service)
      let entry = EntryClaim(on: list, added: known[name]?.added, note: known[name]?.note)
      return Claim(.entry(entry), order: known[name]?.position)
    }
  }

  /// The built-in lists that the row's own cells put it on.
  private var marks: [BuiltInList] {
    guard [.status, .isSeen, .isWished, .isLiked].contains(where: header.has) else { return [] }
    let isSeen = flag(.isSeen) || status == .seen || ![nil, .unknown].contains(LooseDate(self[.isSeen]))
    let isWished = flag(.isWished) || isPlanned
    return [isSeen ? .seen : nil, isWished ? .wishlist : nil, flag(.isLiked) ? .liked : nil].compactMap { $0 }
  }
}
