import MovieSwiftCore
import Platform

/// Weighs a hand-made table's cells against its header. Where they agree, a column is read. Where they are at odds,
/// there is a doubt. Where only the cells speak, the column is left out, with a caution. Pure.
struct ColumnEvidence {
  private(set) var header: Header
  private(set) var doubts: [Doubt] = []
  private(set) var cautions: [String] = []
  private let file: String
  private let titles: [String]
  private let profiles: [ColumnProfile]
  private let hints: [HeaderHints]
  /// The columns that the user has spoken for.
  private let answered: Set<Int>

  /// Those that nothing has been made of yet.
  private var open: [Int] {
    let taken = Set(header.columns.values)
    return titles.indices.filter { !answered.contains($0) && !taken.contains($0) && !profiles[$0].cells.isEmpty }
  }

  /// `header` has the answers in it. The titles of a table with no header are empty.
  init(_ header: Header, titles: [String], records: [CSVReader.Record], answered: Set<Int>, file: String) {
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
    if doubts.isEmpty { cautionOfLeftOut() }
  }

  private mutating func takeHintedColumns() {
    take(.imdbID) { profile, _ in profile.isIMDbIDs }
    take(.address) { profile, _ in profile.isAddresses }
    take(.rating) { profile, hints in hints.isOwnRating && profile.isMarks && !profile.isInTenths && !profile.isTicks }
    take(.releaseDate) { profile, hints in hints.isRelease && (profile.isDays || profile.isYears) }
    if !header.has(.date) { take(.watched) { profile, hints in hints.isViewing && profile.isDays } }
    take(.isSeen) { profile, hints in hints.isViewing && profile.isTicks }
    take(.isLiked) { profile, hints in hints.isLike && profile.isTicks }
    take(.review) { profile, hints in hints.isNote && hints.saysOwn && profile.isText }
    take(.title) { profile, hints in hints.isTitle && profile.isText }
    if !header.has(.title), let original = header.columns[.originalTitle] { header.assign(original, to: .title) }
  }

  /// Only a lone candidate is taken, but for the title, where the first will do.
  private mutating func take(_ column: Column, where fits: (ColumnProfile, HeaderHints) -> Bool) {
    let candidates = open.filter { fits(profiles[$0], hints[$0]) }
    guard !header.has(column), candidates.count == 1 || column == .title, let index = candidates.first else { return }
    header.assign(index, to: column)
  }

  /// In French, a note is a mark.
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
    if let own = open.first(where: { hints[$0].isOwnRating && profiles[$0].isMarks && !profiles[$0].isInTenths }) {
      propose([own: .rating], because: "\(cause), and \(titles.name(ofColumn: own)) looks like yours.", or: keeping)
    } else if let votes = open.first(where: { hints[$0].isVotes }) {
      propose([index: .ignore], because: "\(cause), and \(titles.name(ofColumn: votes)) counts votes.", or: keeping)
    } else {
      cautions.append("\(cause). They were taken as yours; \(titles.flag(forColumn: index, .ignore)) leaves them out.")
    }
  }

  /// With no name to go by, each column is taken for what its cells look like.
  private mutating func proposeAll(hasHeader: Bool) {
    var meanings: [Int: ColumnMeaning] = [:]
    func guess(_ meaning: ColumnMeaning, where fits: (ColumnProfile) -> Bool) {
      guard meaning.column.map(header.has) == false else { return }
      if let index = open.first(where: { meanings[$0] == nil && fits(profiles[$0]) }) { meanings[index] = meaning }
    }
    guess(.imdb, where: \.isIMDbIDs)
    guess(.title, where: \.isTitles)
    guard !meanings.isEmpty else { return }
    // A second name is in another script than the first. A director's or a genre's is not.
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

  /// For the columns that look like something that the table is otherwise without.
  private mutating func cautionOfLeftOut() {
    func caution(_ meaning: ColumnMeaning, _ holds: String, _ whose: String, where fits: (Int) -> Bool) {
      guard let index = open.first(where: fits) else { return }
      cautions.append(
        "Column \(titles.name(ofColumn: index)) of \(file) holds \(holds), and was left out. "
          + "If they \(whose), add \(titles.flag(forColumn: index, meaning)).")
    }
    if !header.has(.watched), !header.has(.date) {
      caution(.date, "dates", "are when you saw the films") { [profiles, hints] in
        profiles[$0].isDays && !hints[$0].isRelease && !hints[$0].isOtherDay
      }
    }
    if !header.has(.rating), !header.has(.season) {
      caution(.rating, "marks", "are your ratings") { [profiles] in profiles[$0].isPersonalMarks }
    }
    if !header.has(.isSeen), !header.has(.status) {
      caution(.seen, "ticks", "say which films you saw") { [profiles] in profiles[$0].isTicks }
    }
  }
}
