import MovieSwiftCore
import Platform

/// Reads a folder or a zip with one Markdown note a film, as Obsidian, Jekyll and Hugo keep them, or one such note.
struct NotesReader: Reader {
  static let fileEndings: [String] = MarkdownLog.fileEndings

  private let name: String
  /// The files of the notes on films. A row's line in the table is its place here, counted from 1.
  private var filmFiles: [String] = []
  private var skipped: [(file: String, line: SkippedLine)] = []
  private let table: FieldTable?
  let otherFiles: [String]

  var holdsFilms: Bool { table != nil }

  init?(_ input: Input) throws {
    guard input.file.hasEnding(among: Self.fileEndings) else { return nil }
    let notes = try Self.notes(for: input)
    guard !notes.isEmpty else { return nil }
    name = input.set?.name ?? input.file.name
    let neighbours = Dictionary(grouping: notes, by: \.folder).mapValues(Neighbours.init)
    let hasCertainFilms = notes.contains { $0.evidence == .film }
    var films: [FilmFields] = []
    for note in notes {
      if let fault = neighbours[note.folder]?.fault(of: note, setHasFilms: hasCertainFilms) {
        skipped.append((note.file.name, SkippedLine(number: note.line, fault: fault)))
        continue
      }
      filmFiles.append(note.file.name)
      films.append(note.fields)
      films[films.count - 1].line = films.count
    }
    table = try FieldTable(films, as: InputFile(name: name, bytes: []), options: input.options)
    otherFiles = notes.map(\.file.name).filter { $0 != input.file.name }
  }

  func read(into reading: inout Reading) throws {
    for (file, line) in skipped { reading.skip([line], of: file) }
    let (rows, skips, cells) = (reading.rows.count, reading.skipped.count, reading.badCells.count)
    try table?.read(into: &reading)
    // The table knows its rows by number, and the user knows them by file.
    let file = { (line: Int) in filmFiles[safe: line - 1] ?? name }
    let placed = { (row: SkippedRow) in
      SkippedRow(file: file(row.line), line: 1, reason: row.reason, isUnreadable: row.isUnreadable)
    }
    for index in rows..<reading.rows.count {
      reading.rows[index].places = reading.rows[index].places.map { SourceRow.Place(file: file($0.line), line: 1) }
    }
    reading.skipped.replaceSubrange(skips..., with: reading.skipped[skips...].map(placed))
    reading.badCells.replaceSubrange(cells..., with: reading.badCells[cells...].map(placed))
  }

  /// Returns all the notes of the input's set. A file that was given alone is one unless it may be a list of films.
  private static func notes(for input: Input) throws -> [FilmNote] {
    if let set = input.set {
      let files = set.files.filter { $0.hasEnding(among: fileEndings) }
      return try files.map { try FilmNote($0, under: set.name) }
    }
    let file = input.file
    try MarkdownLog.checkSize(of: file)
    let note = try FilmNote(file, under: "")
    let hasFront = file.bytes.starts(with: "---".utf8) || file.bytes.starts(with: "+++".utf8)
    let isOfOneFilm = note.fields.hasID || note.fields.has(.director, .rating, .ownRating, .watched)
    return hasFront && isOfOneFilm && [.film, .likely].contains(note.evidence) ? [note] : []
  }
}

/// What the notes of one folder are about, which settles those that do not show it themselves.
private struct Neighbours {
  private let hasCertainFilms: Bool
  private let areMostlyFilms: Bool
  private let hasOtherMedia: Bool

  init(_ notes: [FilmNote]) {
    hasCertainFilms = notes.contains { $0.evidence == .film }
    areMostlyFilms = notes.count { [.film, .likely].contains($0.evidence) } * 2 >= notes.count
    hasOtherMedia = notes.contains { if case .otherMedium = $0.evidence { true } else { false } }
  }

  /// Returns why the note is skipped, or nil if it is on a film.
  func fault(of note: FilmNote, setHasFilms: Bool) -> RowFault? {
    switch note.evidence {
    case .film: nil
    case .likely:
      note.fields.speaksOfWatching || !hasOtherMedia && (hasCertainFilms || !setHasFilms) ? nil : FilmNote.notShown
    case .possible: areMostlyFilms && !hasOtherMedia ? nil : FilmNote.notShown
    case .otherMedium(let fault), .noFilm(let fault): fault
    }
  }
}
