import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

/// A table's columns. Their widths depend only on the pane's, so that they hold still while the rows scroll.
struct RowLayout {
  /// The cases are in their order on the screen.
  private enum Field: Comparable, Hashable {
    case position, date, importedRow, title, year, aside, length, score, marks, entryMarks

    var isNumber: Bool { [.position, .length, .score].contains(self) }
  }

  private struct Column {
    let field: Field
    let title: String
    let width: Int
  }

  private static let gap: Int = 2
  /// A required column is added only if the title keeps this width, and an optional one only if it keeps the next.
  private static let minimumTitleWidth: Int = 12
  private static let roomyTitleWidth: Int = 32

  private let state: BrowserState
  private let width: Int
  private var columns: [Column] = []

  private var page: Page { state.page }

  init(_ state: BrowserState, width: Int) {
    self.state = state
    self.width = width
    var titleWidth = width - 3  // Three cells go to the row's sign and a margin.
    let required = requiredColumns + (page.isAboutLength ? [lengthColumn] : [])
    let candidates = required.map { ($0, Self.minimumTitleWidth) } + optionalColumns.map { ($0, Self.roomyTitleWidth) }
    for (column, titleWidthToKeep) in candidates.uniqued(by: \.0.field) {
      let widthLeft = titleWidth - column.width - Self.gap
      guard widthLeft >= titleWidthToKeep else { continue }
      columns.append(column)
      titleWidth = widthLeft
    }
    columns.append(Column(field: .title, title: "Title", width: titleWidth))
    columns = columns.sorted(on: \.field)
  }

  var titles: Line {
    guard page.isFilmTable else { return Line(page.source == .tags ? "  Tag" : "  Name", .dim) }
    let cells = columns.map { column in
      Line(column.title, .dim).fitted(to: column.width, alignRight: column.field.isNumber)
    }
    return "  " + cells.joined(by: .spaces(Self.gap))
  }

  func line(at index: Int) -> Line {
    if let person = page.content.value?.people[safe: index] { return pair(person.name, person.role) }
    if let tag = page.content.value?.tags[safe: index] { return pair(tag.name, tag.count.counted("viewing")) }
    if let companion = page.content.value?.companions[safe: index] { return pair(companion.name, companion.words) }
    guard let film = page.row(index) else { return Line() }
    let cells = columns.map { column in
      cell(column.field, of: film, at: index).fitted(to: column.width, alignRight: column.field.isNumber)
    }
    return sign(at: index) + cells.joined(by: .spaces(Self.gap))
  }

  private func pair(_ name: String, _ remark: String) -> Line {
    "  " + Line(name).fitted(to: min(30, width / 2)) + "  " + Line(remark, .dim)
  }

  private var isNarrow: Bool { width < 76 }

  /// The owned mark is hidden on the shelf, where every film is owned, and in the diary, which is about viewings.
  private var showsOwned: Bool { page.source != .owned && page.source != .diary }

  private var requiredColumns: [Column] {
    let ownedMark = state.sidebar.owned > 0 && showsOwned ? 2 : 0
    let marks = Column(field: .marks, title: "You", width: (isNarrow ? 8 : 11) + ownedMark)
    if page.source == .diary {
      return [marks, Column(field: .date, title: "Date", width: 10), Column(field: .entryMarks, title: "", width: 2)]
    }
    if case .goal = page.source { return [marks, Column(field: .aside, title: "Counted", width: 10), yearColumn] }
    if page.source.isFriend { return [marks, Column(field: .aside, title: "Why", width: 16)] }
    if page.source == .owned { return [marks, asideColumn] }
    if page.source == .unmatched { return [marks, yearColumn, Column(field: .aside, title: "", width: 13)] }
    if page.source == .toCheck {
      return [Column(field: .importedRow, title: "Your row", width: min(width * 2 / 5, 44)), yearColumn]
    }
    let longest = page.source.list.flatMap { list in state.sidebar.counts[list.id] } ?? 0
    let position = Column(field: .position, title: "#", width: String(max(longest, page.count)).count)
    return (state.showsPositions ? [position] : []) + [marks, yearColumn]
  }

  /// The columns to add if there is room, most useful first.
  private var optionalColumns: [Column] {
    let score = Column(field: .score, title: "TMDB", width: 4)
    if page.source == .owned { return [yearColumn, lengthColumn] }
    if page.source.isFriend { return [yearColumn, score, lengthColumn] }
    return page.source == .diary ? [asideColumn, yearColumn, score] : [asideColumn, score, lengthColumn]
  }

  private var yearColumn: Column { Column(field: .year, title: "Year", width: 4) }
  private var lengthColumn: Column { Column(field: .length, title: "Length", width: 6) }

  private var asideColumn: Column {
    func column(_ title: String, widest: Int) -> Column {
      Column(field: .aside, title: title, width: (width / 4).clamped(to: 14...widest))
    }
    if page.source == .diary { return column("Review", widest: 60) }
    if page.source == .owned { return column("Copies", widest: 60) }
    if page.row(0)?.remark != nil { return column("", widest: 60) }
    return column("Director", widest: 28)
  }

  private func sign(at index: Int) -> Line {
    if index == page.cursor, state.heldFilm != nil { return "↕ " }
    if page.isTicked(index) { return Line("● ", .accent) }
    if page.isGuess(index) { return Line("? ", .warning) }
    // A search's results from TMDB are set apart from the collection's.
    return page.isRemote(index) ? Line("· ", .dim) : "  "
  }

  private func cell(_ field: Field, of film: FilmRow, at index: Int) -> Line {
    let viewing = page.content.value?.viewings[safe: index]
    if page.source == .toCheck, let candidates = page.content.value?.candidates[film.id] {
      // The film has no match to show yet, so it stands where a match's row does.
      if field == .title { return Line(candidates.count.counted("film") + " to choose from", .dim) }
      return Line(field == .importedRow ? film.film.label : "", .italic)
    }
    return switch field {
    case .position: Line(state.position(of: index).map(String.init) ?? "", .dim)
    case .date: Line(viewing?.date?.description ?? "", .dim)
    case .importedRow: Line(page.content.value?.unconfirmed[safe: index]?.rowLabel ?? "", .italic)
    case .title: Line(film.title)
    case .year: Line(film.year.map(String.init) ?? "", .dim)
    case .aside: aside(of: film, viewing: viewing)
    case .length: Line(film.runtime?.runningTime ?? "", .dim)
    case .score: Line(film.score?.oneDecimal ?? "", .accent)
    case .marks: marks(of: film, viewing: viewing)
    case .entryMarks:
      Line(viewing?.note == nil ? " " : "✎", .accent) + Line(viewing?.isPrivate == true ? "⊘" : "", .dim)
    }
  }

  private func aside(of film: FilmRow, viewing: Viewing?) -> Line {
    guard let viewing else {
      return Line(String((film.remark ?? film.directors.joined(separator: ", ")).prefix(100)), .dim)
    }
    let words =
      viewing.note == nil
      ? [viewing.companyLine, viewing.tagLine].joined(by: " ") : viewing.excerpt(showsSpoilers: false)
    return Line(words.text, .dim)
  }

  private func marks(of film: FilmRow, viewing: Viewing?) -> Line {
    var shown = film
    shown.isOwned = film.isOwned && showsOwned
    // A diary row shows the marks of its own viewing, not those of the film.
    if let viewing {
      shown.rating = viewing.rating
      shown.isSeen = false
      shown.isWished = false
    }
    let rewatch = Line(viewing?.isRewatch == true ? "↻" : "", .dim)
    return [isNarrow ? shown.shortMarks : shown.marks, rewatch].joined(by: " ")
  }
}

extension Content.Companion {
  fileprivate var words: String {
    [viewings > 0 ? viewings.counted("viewing") : nil, friendName == nil ? nil : "export kept"].compactMap { $0 }
      .joined(separator: " · ")
  }
}

extension BrowserState {
  /// Whether rows are numbered. Custom lists are rankings; built-in lists are numbered only while a film is moved.
  var showsPositions: Bool {
    guard page.ownList != nil else { return false }
    if page.rankedList != nil { return true }
    if case .prompt(let prompt) = overlay, case .position = prompt.purpose { return true }
    return heldFilm != nil
  }

  /// Returns a row's position in its list, if positions are shown. Moving a held film renumbers the other rows.
  func position(of index: Int) -> Int? {
    guard showsPositions else { return nil }
    return page.showsListAsKept ? index + 1 : page.row(index)?.place?.position
  }
}
