import MovieSwiftCore
import Platform

/// Finds the films in YAML documents: mappings with a title, lines in lists, and mappings that are keyed by title.
struct YAMLFilms {
  /// What the keys above a value say of it.
  private struct Section {
    var status: FilmLine.Status?
    var day: String?
    var medium: Medium?
    /// Whether a key or the file's name speaks of films.
    var speaksOfFilms: Bool
    /// Whether the value is the whole document of a file that was given alone, or stands only under years in it.
    var isTop: Bool

    func entering(_ key: String) -> Section {
      var inner = self
      inner.status = FilmLine.Status(heading: key) ?? (Folding.key(key) == "wanted" ? .wanted : status)
      if ColumnProfile.day(in: key) != nil { inner.day = key }
      inner.medium = Medium(label: key) ?? medium
      inner.speaksOfFilms = speaksOfFilms || Medium.isNamed(in: key)
      inner.isTop = isTop && LooseDate(key) != nil
      return inner
    }
  }

  private(set) var films: [FilmFields] = []
  private(set) var skipped: [SkippedLine] = []

  init(_ documents: [YAMLNode], of file: InputFile, isAlone: Bool) {
    let speaksOfFilms = Medium.isNamed(in: file.stem) || file.folder.flatMap(Medium.init(label:)) == .film
    let top = Section(medium: Medium(label: file.stem), speaksOfFilms: speaksOfFilms, isTop: isAlone)
    let mappings = documents.filter { $0.fields != nil }
    read(mappings.flatMap(Self.splitAtRepeatedTitles), in: top)
    for document in documents where document.fields == nil {
      if let items = document.items {
        read(items, in: top)
      } else if document.text != "" {
        skipped.append(.noFilm(document.line))
      }
    }
  }

  /// Reads the items of a list. They are judged together, since one film of a list may have nothing but its title.
  private mutating func read(_ items: [YAMLNode], in section: Section) {
    var entries: [FilmFields] = []
    var lines: [(number: Int, text: String)] = []
    for item in items {
      if let fields = item.fields, Self.isEntry(fields) {
        entries.append(FilmFields(fields, line: item.line))
      } else if let fields = item.fields, fields.count == 1, let text = fields[0].node.text, !Self.isAboutFilm(text),
        section.entering(fields[0].name).day == section.day, !FilmFields.isKnown(key: fields[0].key)
      {
        // Without quotes, "Mission: Impossible" is a mapping.
        lines.append((item.line, text.isEmpty ? fields[0].name : "\(fields[0].name): \(text)"))
      } else if let fields = item.fields {
        read(mapping: fields, in: section)
      } else if let inner = item.items {
        read(inner, in: section)
      } else if let text = item.text?.nonBlank {
        lines.append((item.line, text))
      }
    }
    let marks = FilmLine.BareMarks(among: lines.map(\.text))
    let takesBareYear = FilmLine.haveBareYears(lines.map(\.text))
    let titles = lines.map { FilmLine($0.text, number: $0.number, takesBareYear: takesBareYear, bareMarks: marks) }
    let isExpected =
      section.speaksOfFilms || section.isTop || titles.hasYears || entries.contains(where: Self.showsFilm)
    if isExpected, TextKind(of: titles) == .films {
      let sorted = FilmLines(titles, skipped: [])
      skipped += sorted.skipped
      add(sorted.films.map { Self.fields([], titled: $0) }, in: section, areFilms: true)
    } else {
      skipped += titles.map { .noFilm($0.number) }
    }
    let haveOnlyTitles = section.isTop && entries.allSatisfy { $0.keys == ["title"] }
    add(
      entries, in: section, areFilms: section.speaksOfFilms || haveOnlyTitles || entries.contains(where: Self.showsFilm)
    )
  }

  /// Reads a mapping that is no film itself. Its keys are sections, days, titles or the ids of its entries.
  private mutating func read(mapping fields: [YAMLNode.Field], in outer: Section) {
    var section = outer
    if let day = fields.first(where: { $0.key == "date" })?.node.text { section.day = day }
    var entries: [YAMLNode] = []
    var keyed: [FilmFields] = []
    var hasSections = false
    for field in fields {
      let inner = section.entering(field.name)
      let title = FilmLine(field.name, number: field.line)
      if let own = field.node.fields, Self.isEntry(own), inner.day == section.day, inner.status == section.status {
        entries.append(field.node)
      } else if let facts = Self.facts(in: field.node), inner.day == section.day, !FilmFields.isKnown(key: field.key),
        FilmLine.Status(label: field.name) == nil, Medium(label: field.name) != .film || title.isIdentified
      {
        keyed.append(Self.fields(facts, titled: title))
      } else if field.node.text == nil || inner.day != section.day {
        hasSections = true
        read(field.node.items ?? [field.node], in: inner)
      } else if field.node.text != "", field.key != "date" {
        skipped.append(.noFilm(field.line))
      }
    }
    read(entries, in: section)
    // Beside sections or entries, a key such as "version" or "defaults" is no title.
    let titles = keyed.map { FilmLine($0.cells[.title] ?? "", number: $0.line) }
    let areTitles = !hasSections && entries.isEmpty && TextKind(of: titles) == .films
    let areFilms = areTitles && (section.speaksOfFilms || keyed.contains(where: Self.showsFilm))
    for film in keyed {
      add([film], in: section, areFilms: areFilms || film.hasID || hasSections && film.has(.year) && film.keys.isEmpty)
    }
  }

  private mutating func add(_ entries: [FilmFields], in section: Section, areFilms: Bool) {
    for var film in entries {
      let medium = film.medium ?? section.medium ?? (film.seemsAnotherWork ? .other("it has an author") : nil)
      if let fault = medium?.fault {
        skipped.append(SkippedLine(number: film.line, fault: fault))
      } else if areFilms {
        film.status = film.status ?? section.status
        film.fill(.date, section.day)
        films.append(film)
      } else {
        skipped.append(.noFilm(film.line))
      }
    }
  }

  private static func fields(_ facts: [YAMLNode.Field], titled title: FilmLine) -> FilmFields {
    var film = FilmFields(facts, line: title.number)
    film.take(title)
    return film
  }

  /// Whether an entry has more than a page of a site or a step of a script would.
  private static func showsFilm(_ film: FilmFields) -> Bool {
    let isRated = film.has(.rating, .ownRating) && !film.keys.contains("name")
    return film.hasID || film.has(.year, .director) || isRated || film.speaksOfWatching || film.medium == .film
      || !film.keys.isDisjoint(with: ["genre", "genres", "cast", "actors", "film", "movie"])
  }

  /// Whether a mapping is one film: it names one, and holds no list of others.
  private static func isEntry(_ fields: [YAMLNode.Field]) -> Bool {
    let namesFilm = fields.contains { field in
      let isWrapper =
        ["film", "movie"].contains(field.key) && field.node.fields?.contains { $0.key == "title" } == true
      return isWrapper || FilmFields.isTitle(key: field.key) && field.node.fields == nil
    }
    let hasID = fields.contains { ["imdbid", "tmdbid"].contains($0.key) }
    let holdsFilms = fields.contains { field in
      guard field.node.text == nil, !FilmFields.isTitle(key: field.key) else { return false }
      let isList = ["films", "movies", "items", "entries"].contains(field.key)
      let hasTitles = field.node.items?.contains { item in
        item.fields?.contains { $0.key == "title" } ?? (item.texts.first.map(isAboutFilm) == false)
      }
      return isList || FilmLine.Status(label: field.name) != nil && hasTitles == true
    }
    return (namesFilm || hasID) && !holdsFilms
  }

  /// Whether the text is what people put beside a title: a year, a rating, a date or a tick.
  private static func isAboutFilm(_ text: String) -> Bool {
    ColumnProfile.isFigure(text) || ColumnProfile.isYes(text) || ColumnProfile.isNo(text)
      || FilmLine.Status(label: text) != nil
  }

  /// Returns the value as fields, if it can be what is said of the film that its key names.
  private static func facts(in node: YAMLNode) -> [YAMLNode.Field]? {
    let named = { (name: String) in [YAMLNode.Field(name, line: node.line, node)] }
    switch node.value {
    case .mapping(let fields):
      let hasFacts = fields.contains {
        FilmFields.isKnown(key: $0.key) && ($0.node.text != nil || facts(in: $0.node) != nil)
      }
      return hasFacts && !isEntry(fields) && !fields.contains { ["films", "movies"].contains($0.key) } ? fields : nil
    case .list:
      return !node.texts.isEmpty && node.texts.allSatisfy { ColumnProfile.day(in: $0) != nil } ? named("watched") : nil
    case .text(let text):
      if text.digits.map(Film.years.contains) == true { return named("year") }
      if Rating.mark(inCell: text) != nil { return named("rating") }
      if FilmLine.address(of: text) != nil { return named("url") }
      if FilmLine.Status(label: text) != nil { return named("status") }
      return named(isAboutFilm(text) ? "watched" : "note")
    }
  }

  /// Splits a mapping that starts again with each title, as blocks of "Title: …" and "Year: …" lines do.
  private static func splitAtRepeatedTitles(_ node: YAMLNode) -> [YAMLNode] {
    guard let fields = node.fields, let first = fields.first, FilmFields.isKnown(key: first.key) else { return [node] }
    let starts = fields.indices.filter { fields[$0].key == first.key }
    return zip(starts, starts.dropFirst() + [fields.count]).map { start, end in
      YAMLNode(line: fields[start].line, value: .mapping(Array(fields[start..<end])))
    }
  }
}
