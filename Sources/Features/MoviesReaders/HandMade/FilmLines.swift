import MovieSwiftCore
import Platform

/// A line of a hand-made file that gives no film, and why.
struct SkippedLine {
  let number: Int
  let fault: RowFault

  static func heading(_ number: Int) -> Self { Self(number: number, fault: RowFault(leftOutAs: "it is a heading")) }

  static func noFilm(_ number: Int) -> Self {
    Self(number: number, fault: RowFault(leftOutAs: "it does not look like a film"))
  }
}

/// The lines of a file that was recognized as a list of films. Each is either a film or skipped.
struct FilmLines {
  private(set) var films: [FilmLine] = []
  private(set) var skipped: [SkippedLine]

  init(_ lines: [FilmLine], skipped: [SkippedLine]) {
    self.skipped = skipped
    for line in lines {
      if case .foreign = LineLook(line) {
        self.skipped.append(.noFilm(line.number))
      } else if Self.isTelevision(line.title) {
        self.skipped.append(SkippedLine(number: line.number, fault: .television))
      } else {
        films.append(line)
      }
    }
  }

  /// Settles a log in which most lines say that their film was seen or is wanted. A date then means a viewing, and a
  /// line that says nothing is skipped. If few lines say so, all are kept, and the user is asked about the whole file.
  mutating func settleAsLog() {
    let isSaid = { (film: FilmLine) in film.status != nil || film.rating != nil }
    guard films.contains(where: isSaid), films.count(where: { isSaid($0) || $0.date != nil }) * 2 >= films.count
    else { return }
    for index in films.indices where films[index].date != nil && !isSaid(films[index]) { films[index].status = .seen }
    let fault = RowFault(leftOutAs: "nothing says whether it was seen; --list seen or --list wishlist does")
    skipped += films.filter { !isSaid($0) }.map { SkippedLine(number: $0.number, fault: fault) }
    films.removeAll { !isSaid($0) }
  }

  /// Settles the lines of a followed file, each by itself, since the file grows by a line at a time. A line is held
  /// back if a figure is mistyped, or if neither it nor the file's list says whether its film was seen.
  mutating func settleOneByOne(isOnList: Bool) {
    skipped = skipped.map { line in
      line.fault == SkippedLine.noFilm(line.number).fault
        ? SkippedLine(number: line.number, fault: RowFault(line.fault.reason)) : line
    }
    films = films.compactMap { film in
      var film = film
      if let fault = film.dateFault ?? film.ratingFault {
        skipped.append(SkippedLine(number: film.number, fault: RowFault(fault)))
        return nil
      }
      guard !isOnList, film.status == nil, film.rating == nil else { return film }
      guard film.date != nil else {
        skipped.append(SkippedLine(number: film.number, fault: RowFault("no date, rating or tick can be read in it")))
        return nil
      }
      film.status = .seen
      return film
    }
  }

  /// Makes a table of the films, with the columns that any of them has.
  func table(of file: InputFile) -> InputFile {
    // Numbers that start again under each heading are no places in one list.
    let isRanked = Set(films.compactMap(\.position)).count == films.count
    let all: [(title: String, cell: (FilmLine) -> String?)] = [
      ("Title", \.title), ("Year", { $0.year?.description }), ("URL", \.address), ("Date", \.date),
      ("Rating", \.rating), ("Status", { $0.status?.rawValue }), ("Notes", \.note), ("Director", \.director),
      ("Tags", { $0.tags.joined(separator: ", ").nonEmpty }),
      ("Position", { isRanked ? $0.position?.description : nil }),
    ]
    let columns = all.filter { title, cell in title == "Title" || films.contains { cell($0) != nil } }
    let rows = films.map { line in CSVReader.Record(line: line.number, fields: columns.map { $0.cell(line) ?? "" }) }
    var table = InputFile(records: [CSVReader.Record(line: 0, fields: columns.map(\.title))] + rows, of: file)
    table.isMadeOfLines = true
    return table
  }

  /// Whether the title has "S01E02", or ends as "Fargo, season 2" does. Open Season 2 is a film.
  private static func isTelevision(_ title: String) -> Bool {
    guard title.contains(where: \.isNumber) else { return false }
    let words = title.lowercased().split(separator: " ")
    let isEpisode = { (word: Substring) in word.filter { !$0.isNumber } == "se" && word.count >= 6 && word.last != "e" }
    if words.contains(where: isEpisode) { return true }
    guard words.count > 2, words[words.count - 1].filter({ $0 != ")" }).digits != nil else { return false }
    let isSetOff = words[words.count - 3].last.map(FilmLine.separators.contains) == true
    return words[words.count - 2] == "(season" || words[words.count - 2] == "season" && isSetOff
  }
}

extension FilmLine {
  /// Says what is wrong with a mark that is above its scale, as 11/5 is, and so was left at the start of the note.
  fileprivate var ratingFault: String? {
    guard rating == nil, let word = note?.split(separator: " ").first,
      let (mark, top) = Rating.mark(inCell: String(word)), top == 5 || top == 10, mark > top ?? 0
    else { return nil }
    return "“\(word)” is no rating"
  }

  /// Says what is wrong with a date that was meant as the day of the viewing, but was not read as one.
  fileprivate var dateFault: String? {
    if lacksYearOfDate { return "its date has no year" }
    guard date == nil else { return nil }
    let words = title.split(separator: " ") + (note ?? "").split(separator: " ").prefix(1)
    let mistyped = words.first { word in
      let parts = word.split { "-/.".contains($0) }.map { $0.filter { !"()[]:,".contains($0) } }
      return parts.count == 3 && parts.contains { $0.count == 4 && $0.digits != nil }
        && parts.allSatisfy { $0.count <= 4 } && parts.count { $0.contains(where: \.isNumber) } > 1
    }
    return mistyped.map { "“\($0)” is no date" }
  }
}

extension [FilmLine] {
  /// Whether at least a third of the lines are a title with its year or its address.
  var hasYears: Bool { !isEmpty && count { $0.isIdentified && LineLook($0) == .title } * 3 >= count }
}
