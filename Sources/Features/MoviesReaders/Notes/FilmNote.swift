import MovieSwiftCore
import Platform

/// One Markdown note, and how well it is shown to be about one film.
struct FilmNote {
  enum Evidence: Equatable {
    case film
    /// The note has a year and a rating or the like, as one on a book might. The notes beside it decide.
    case likely
    /// The note has only a year. It counts only among films.
    case possible
    case otherMedium(RowFault)
    case noFilm(RowFault)
  }

  let file: InputFile
  private(set) var fields: FilmFields = FilmFields([], line: 1)
  private(set) var evidence: Evidence = .noFilm(Self.notShown)
  /// The line to report if the note is skipped.
  private(set) var line: Int = 1

  static let notShown: RowFault = RowFault(leftOutAs: "nothing shows that it is a note on one film")

  /// The folder that the note is filed in. A page bundle's own folder is part of its name.
  var folder: [String] { file.parts.dropLast(file.stem == "index" ? 2 : 1) }

  /// `root` is the name of the folder or zip that was given.
  init(_ file: InputFile, under root: String) throws {
    self.file = file
    let matter: FrontMatter
    do {
      matter = try FrontMatter(file)
    } catch let error as YAMLNode.SyntaxError {
      (line, evidence) = (error.line, .noFilm(RowFault("its front matter is broken: \(error.reason)")))
      return
    }
    let isAmongTemplates = folder.contains { ["templates", "template", "archetypes"].contains($0.filter(\.isLetter)) }
    guard !matter.isTemplate, !isAmongTemplates, !Folding.words(file.stem).contains("template") else {
      evidence = .noFilm(RowFault(leftOutAs: "it is a template"))
      return
    }
    let body = NoteBody(matter.body)
    fields = FilmFields(matter.fields + body.inlineFields, line: 1)
    let (day, name) = Self.dayAndName(of: file)
    settleTitle(name: name, heading: body.heading)
    fields.fill(.date, day)
    fields.cells[.note] = fields.cells[.note].adding(paragraph: body.text(under: fields.cells[.title] ?? ""))
    let folders = ([String(root.prefix { $0 != "." })] + folder).reversed()
    if !fields.has(.watched, .rating, .ownRating) {
      fields.status = fields.status ?? folders.lazy.compactMap(FilmLine.Status.init(label:)).first
    }
    evidence = judge(filedAs: folders.lazy.compactMap(Medium.init(label:)).first)
  }

  private func judge(filedAs filed: Medium?) -> Evidence {
    let isCertain =
      fields.hasID || fields.has(.director)
      || fields.has(.title) && !fields.filledKeys.isDisjoint(with: ["film", "movie"])
    // A film's note may lie in any folder, but a series has an id and a director too.
    let medium = fields.medium ?? (isCertain && filed != .television ? nil : filed)
    if let fault = medium?.fault { return .otherMedium(fault) }
    guard let title = fields.cells[.title] else {
      return fields.hasID ? .film : .noFilm(RowFault(leftOutAs: "it is a daily note"))
    }
    if isCertain { return .film }
    // A note such as "Best films of 2024" has a film's tags, and may have a year.
    let isList =
      Folding.words(title).contains(where: ["films", "movies", "watchlist"].contains) || file.stem == "_index"
    let hasOpinion = fields.has(.rating, .ownRating, .watched) || fields.speaksOfWatching
    guard !isList || hasOpinion else { return .noFilm(Self.notShown) }
    let hasYear = fields.has(.year, .released)
    if fields.declaredMedium == .film && !fields.keys.contains("date") { return .film }
    if medium == .film { return hasOpinion || hasYear || fields.status != nil ? .film : .noFilm(Self.notShown) }
    guard !fields.seemsAnotherWork else { return hasOpinion ? .otherMedium(Self.notShown) : .noFilm(Self.notShown) }
    if fields.speaksOfWatching || hasYear && hasOpinion { return .likely }
    return hasYear ? .possible : .noFilm(Self.notShown)
  }

  /// Takes the title from the fields, the first heading or the file's name, and the year from any of them.
  private mutating func settleTitle(name: String, heading: String?) {
    let isSlug = !name.contains(" ") && !name.contains(where: \.isUppercase)
    let fromName = FilmLine(isSlug ? String(name.map { $0 == "-" || $0 == "_" ? " " : $0 }) : name, number: 1)
    let fromHeading = heading.map { FilmLine(Self.withoutReviewLabel($0), number: 1) }
    if let title = fields.cells[.title] {
      fields.cells[.title] = Self.withoutReviewLabel(title)
      if let note = fields.cells[.note], Self.reviewLabels.contains(note.lowercased()) { fields.cells[.note] = nil }
    } else if let fromHeading, Self.isSame(fromHeading.title, fromName.title) || (isSlug && fromHeading.year != nil) {
      // A heading can have the colon that a file's name can't.
      fields.take(fromHeading)
    } else {
      fields.take(fromName)
      if let year = fields.cells[.year], fromName.title.hasSuffix(" " + year), isSlug {
        fields.cells[.title] = fromName.title.dropLast(year.count).trimmed
      }
    }
    if let title = fields.cells[.title], ColumnProfile.day(in: title) != nil { fields.cells[.title] = nil }
    for other in [fromName, fromHeading] where Self.isSame(other?.title ?? "", fields.cells[.title] ?? "") {
      fields.fill(.year, other?.year?.description)
    }
  }

  private static func isSame(_ first: String, _ second: String) -> Bool { Folding.key(first) == Folding.key(second) }

  private static let reviewLabels: [String] = ["movie review", "film review", "review"]

  /// Turns a post's title such as "Review: Heat" or "Heat - film review" into the film's.
  private static func withoutReviewLabel(_ title: String) -> String {
    for label in reviewLabels {
      if [": ", " - ", " – ", " of "].contains(where: { title.lowercased().hasPrefix(label + $0) }) {
        let rest = title.dropFirst(label.count).withoutSeparators
        return rest.removingPrefix("of ") ?? rest
      }
      if title.lowercased().hasSuffix(" " + label) { return title.dropLast(label.count).withoutSeparators }
    }
    return title
  }

  /// Splits a name such as Jekyll's "2024-03-14-heat.md". A page bundle's "index.md" goes by the name of its folder.
  private static func dayAndName(of file: InputFile) -> (day: String?, name: String) {
    let path = file.name.split { $0 == "/" || $0 == "\\" }
    let own = path.last.map { name in name[..<(name.lastIndex(of: ".") ?? name.endIndex)] } ?? ""
    let name = (file.stem == "index" ? path.dropLast().last : nil) ?? own
    guard CalendarDate(String(name.prefix(10)))?.day != nil else { return (nil, String(name)) }
    return (String(name.prefix(10)), name.dropFirst(10).drop { $0 == "_" }.withoutSeparators)
  }
}
