import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

/// A table's columns. Their widths follow from the pane's alone, so that they hold still while the rows scroll.
struct RowLayout {
  /// In their order on the screen.
  private enum Field: Comparable {
    case date, title, year, aside, length, score, marks
  }

  private struct Column {
    let field: Field
    let title: String
    let width: Int
  }

  private static let gap: Int = 2

  private let page: Page
  private let width: Int
  private var columns: [Column] = []

  init(_ page: Page, width: Int) {
    self.page = page
    self.width = width
    // Each comes in once the title can still have its share.
    var titleWidth = width - 2
    for (rank, column) in wantedColumns.enumerated() {
      let titleShare = rank < 2 ? 10 : 22
      let widthLeft = titleWidth - column.width - Self.gap
      guard widthLeft >= titleShare else { continue }
      columns.append(column)
      titleWidth = widthLeft
    }
    columns.append(Column(field: .title, title: "Title", width: titleWidth))
    columns = columns.sorted(on: \.field)
  }

  var titles: Line {
    if page.isPeople { return Line("  Name", .dim) }
    let cells = columns.map { column in Line(column.title, .dim).fitted(to: column.width) }
    return "  " + cells.joined(by: .spaces(Self.gap))
  }

  func line(at index: Int) -> Line {
    if let person = page.content.value?.people[safe: index] {
      return "  " + Line(person.name, .bold).fitted(to: min(30, width / 2)) + "  " + Line(person.role, .dim)
    }
    guard let film = page.row(index) else { return Line() }
    let viewing = page.content.value?.viewings[safe: index]
    let cells = columns.map { column in
      let isNumber = column.field == .length || column.field == .score
      return cell(column.field, of: film, viewing: viewing).fitted(to: column.width, alignRight: isNumber)
    }
    return sign(at: index) + cells.joined(by: .spaces(Self.gap))
  }

  private var isNarrow: Bool { width < 50 }

  /// All but the title, with the most wanted first.
  private var wantedColumns: [Column] {
    let marks = Column(field: .marks, title: "You", width: isNarrow ? 7 : 11)
    let date = Column(field: .date, title: "Date", width: 10)
    let year = Column(field: .year, title: "Year", width: 4)
    let score = Column(field: .score, title: "TMDB", width: 4)
    let length = Column(field: .length, title: "Length", width: 6)
    return page.source == .diary ? [marks, date, asideColumn, score, year] : [marks, year, asideColumn, score, length]
  }

  private var asideColumn: Column {
    func column(_ title: String, widest: Int) -> Column {
      Column(field: .aside, title: title, width: (width / 4).clamped(to: 14...widest))
    }
    if page.source == .diary { return column("Note", widest: 60) }
    if let first = page.row(0), first.reason != nil || first.remark != nil { return column("", widest: 60) }
    return column("Director", widest: 28)
  }

  private func sign(at index: Int) -> Line {
    if page.isTicked(index) { return Line("● ", .accent) }
    // A search's results from TMDB are set apart from the collection's.
    return page.isRemote(index) ? Line("· ", .dim) : "  "
  }

  private func cell(_ field: Field, of film: FilmRow, viewing: Viewing?) -> Line {
    switch field {
    case .date: Line(viewing?.date?.description ?? "", .dim)
    case .title: Line(film.title, .bold)
    case .year: Line(film.year.map(String.init) ?? "")
    case .aside: Line(String(aside(of: film, viewing: viewing).prefix(100)), .dim)
    case .length: Line(film.runtime?.runningTime ?? "", .dim)
    case .score: Line(film.score?.oneDecimal ?? "", .accent)
    case .marks: marks(of: film, viewing: viewing)
    }
  }

  private func aside(of film: FilmRow, viewing: Viewing?) -> String {
    if let viewing { return viewing.note ?? "" }
    return film.reason ?? film.remark ?? film.directors.joined(separator: ", ")
  }

  private func marks(of film: FilmRow, viewing: Viewing?) -> Line {
    var shown = film
    // A row of the diary speaks of that viewing alone.
    if let viewing {
      shown.rating = viewing.rating
      shown.isSeen = false
      shown.isWished = false
    }
    guard isNarrow, let rating = shown.rating else { return shown.marks }
    // A figure stands for the row of stars, and implies the tick.
    shown.rating = nil
    shown.isSeen = false
    return [Line("★\(rating)", .stars), shown.marks].joined(by: " ")
  }
}
