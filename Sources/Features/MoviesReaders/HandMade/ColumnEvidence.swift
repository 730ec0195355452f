import MovieSwiftCore
import Platform

/// Weighs a hand-made table's cells against its header. Where they agree, a column is read. Where they disagree, there
/// is a doubt. Where only the cells suggest a meaning, the column is left out, with a caution.
struct ColumnEvidence {
  private(set) var header: Header
  private(set) var doubts: [Doubt] = []
  private(set) var cautions: [String] = []
  private let file: String
  private let areCopies: Bool
  private let titles: [String]
  private let profiles: [ColumnProfile]
  private let hints: [HeaderHints]
  /// The columns whose meaning the user has given.
  private let answered: Set<Int>

  /// The columns that have cells but no meaning yet.
  private var unassigned: [Int] {
    let taken = Set(header.columns.values)
    return titles.indices.filter { !answered.contains($0) && !taken.contains($0) && !profiles[$0].cells.isEmpty }
  }

  /// `header` must already have the user's answers applied. The titles of a table with no header are empty.
  init(
    _ header: Header, titles: [String], records: [CSVReader.Record], answered: Set<Int>, areCopies: Bool, file: String
  ) {
    self.areCopies = areCopies
    self.header = header
    self.titles = titles
    self.answered = answered
    self.file = file
    profiles = titles.indices.map { ColumnProfile(ofColumn: $0, in: records) }
    hints = titles.map(HeaderHints.init)

    let hasHeader = titles.contains { $0.nonBlank != nil }
    if hasHeader {
      takeHintedColumns()
      questionNotes()
      questionAverages()
    }
    if !self.header.namesFilms { proposeAll(hasHeader: hasHeader) }
    if doubts.isEmpty { warnOfLeftOutColumns() }
  }

  private mutating func takeHintedColumns() {
    take(.imdbID) { profile, _ in profile.isIMDbIDs }
    take(.address) { profile, _ in profile.isAddresses }
    take(.rating) { profile, hints in hints.isOwnRating && profile.isMarks && !profile.isInTenths && !profile.isTicks }
    take(.releaseDate) { [areCopies] profile, hints in
      hints.isRelease && !(areCopies && hints.isDiscRelease) && (profile.isDays || profile.isYears)
    }
    if !header.has(.date) {
      take(.watched) { profile, hints in hints.isViewing && profile.isDays }
      take(.watched) { profile, hints in hints.isViewing && profile.hasDates && !profile.hasTicks }
    }
    take(.isSeen) { profile, hints in hints.isViewing && (profile.isTicks || profile.hasTicks && profile.hasDates) }
    take(.isLiked) { profile, hints in hints.isLike && profile.isTicks }
    take(.review) { profile, hints in hints.isNote && hints.saysOwn && profile.isText }
    take(.title) { profile, hints in hints.isTitle && profile.isText }
    if !header.has(.title), let original = header.columns[.originalTitle] { header.assign(original, to: .title) }
    takeKinds()
  }

  /// Finds the column that tells films from other things. One that is called "Type" may hold formats instead.
  private mutating func takeKinds() {
    if let index = header.columns[.kind], !answered.contains(index), profiles[index].isFormats {
      header.assign(index, to: areCopies && !header.has(.format) ? .format : nil)
    }
    // With no word for a film in it, a column of "TV" may say where the films were seen.
    let fits = { (profile: ColumnProfile, hints: HeaderHints) in
      profile.isKinds && (hints.isKind || profile.cells.contains { RowKind.saysFilm($0.text) })
    }
    if !header.has(.kind), let index = header.columns[.format], !answered.contains(index),
      fits(profiles[index], hints[index])
    {
      header.assign(index, to: .kind)
    }
    if header.namesFilms { take(.kind, where: fits) }
  }

  /// Gives the meaning to the only column that fits. For the title, the first of several will do.
  private mutating func take(_ column: Column, where fits: (ColumnProfile, HeaderHints) -> Bool) {
    let candidates = unassigned.filter { fits(profiles[$0], hints[$0]) }
    guard !header.has(column), candidates.count == 1 || column == .title, let index = candidates.first else { return }
    header.assign(index, to: column)
  }

  /// Raises a doubt if the column of notes holds ratings. In French, a "note" is a rating.
  private mutating func questionNotes() {
    guard let index = header.columns[.review], !answered.contains(index), !header.has(.rating), profiles[index].isMarks
    else { return }
    propose(
      [index: .rating],
      because: "Column \(titles.name(ofColumn: index)) of \(file) is named as a note, but holds marks.",
      or: "If they are notes after all, give that column the meaning note.")
  }

  private mutating func questionAverages() {
    guard let index = header.columns[.rating], !answered.contains(index), !hints[index].saysOwn,
      profiles[index].isInTenths
    else { return }
    let cause =
      "The ratings in column \(titles.name(ofColumn: index)) of \(file) are in tenths, as a site's averages are"
    let keeping = "If the tenths are yours, give that column the meaning rating."
    if let own = unassigned.first(where: { hints[$0].isOwnRating && profiles[$0].isMarks && !profiles[$0].isInTenths })
    {
      propose([own: .rating], because: "\(cause), and \(titles.name(ofColumn: own)) looks like yours.", or: keeping)
    } else if let votes = unassigned.first(where: { hints[$0].isVotes }) {
      propose([index: .ignore], because: "\(cause), and \(titles.name(ofColumn: votes)) counts votes.", or: keeping)
    } else {
      cautions.append("\(cause). They were taken as yours; \(titles.flag(forColumn: index, .ignore)) leaves them out.")
    }
  }

  /// Proposes a meaning for each column from its cells alone, for a table in which no header names the films.
  private mutating func proposeAll(hasHeader: Bool) {
    var meanings: [Int: ColumnMeaning] = [:]
    func guess(_ meaning: ColumnMeaning, where fits: (ColumnProfile) -> Bool) {
      guard meaning.column.map(header.has) == false else { return }
      if let index = unassigned.first(where: { meanings[$0] == nil && fits(profiles[$0]) }) {
        meanings[index] = meaning
      }
    }
    guess(.imdb, where: \.isIMDbIDs)
    guess(.title, where: \.isTitles)
    guard !meanings.isEmpty else { return }
    // A second column of titles is the original title only if its script differs. Otherwise it may be the director.
    let isLatin = { (profile: ColumnProfile) in profile.isMostly { $0.utf8.count < $0.count * 5 / 4 + 1 } }
    if let title = meanings.first(where: { $0.value == .title })?.key, !isLatin(profiles[title]) {
      guess(.originalTitle) { $0.isTitles && isLatin($0) }
    }
    guess(.year, where: \.isYears)
    guess(.date, where: \.isDays)
    guess(.rating, where: \.isPersonalMarks)
    let lack = hasHeader ? "No header of \(file) says which column has the titles" : "\(file) has no header"
    propose(
      meanings, because: "\(lack), so its columns can only be guessed from their cells.",
      or: "The meanings are \(ColumnMeaning.allCases.map(\.rawValue).listed()).")
  }

  private mutating func propose(_ meanings: [Int: ColumnMeaning], because cause: String, or alternative: String) {
    for (index, meaning) in meanings { header.assign(index, to: meaning.column) }
    doubts.append(Doubt(cause, proposing: meanings, among: titles, or: alternative))
  }

  /// Warns of columns that were left out, but look like the dates, ratings or ticks that the table otherwise lacks.
  private mutating func warnOfLeftOutColumns() {
    func caution(_ meaning: ColumnMeaning, _ holds: String, _ whose: String, where fits: (Int) -> Bool) {
      guard let index = unassigned.first(where: fits) else { return }
      cautions.append(
        "Column \(titles.name(ofColumn: index)) of \(file) holds \(holds), and was left out. "
          + "If they \(whose), add \(titles.flag(forColumn: index, meaning)).")
    }
    if !header.has(.watched), !header.has(.date) {
      caution(.date, "dates", "are when you saw the films") { [profiles, hints] in
        (profiles[$0].isDays || hints[$0].isViewing && profiles[$0].hasDates) && !hints[$0].isRelease
          && !hints[$0].isOtherDay
      }
    }
    if !header.has(.rating), !header.has(.season) {
      caution(.rating, "marks", "are your ratings") { [profiles] in profiles[$0].isPersonalMarks }
    }
    if !header.has(.isSeen), !header.has(.status) {
      caution(.seen, "ticks", "say which films you saw") { [profiles, hints] in
        profiles[$0].isTicks && !hints[$0].isCount
      }
    }
  }
}
