import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

/// A table's columns. Their widths follow from the pane's alone, so that they hold still while the rows scroll.
struct RowLayout {
  private struct Column {
    let title: String
    let width: Int
    let cell: (FilmRow, Viewing?) -> Line
  }

  private let page: Page
  private let width: Int
  private var columns: [Column] = []

  init(_ page: Page, width: Int) {
    self.page = page
    self.width = width
    let isDiary = page.source == .diary
    let hasRemarks = isDiary || page.row(0).map { $0.reason != nil || $0.remark != nil } == true
    let sideWidth = (width / 4).clamped(to: 14...(hasRemarks ? 60 : 28))
    let date = Column(title: "Date", width: 10) { _, viewing in Line(viewing?.date?.description ?? "", .dim) }
    let year = Column(title: "Year", width: 4) { film, _ in Line(film.year.map(String.init) ?? "") }
    let side = Column(title: isDiary ? "Note" : hasRemarks ? "" : "Director", width: sideWidth) { film, viewing in
      Line(
        String(
          (viewing.map { $0.note ?? "" } ?? film.reason ?? film.remark ?? film.directors.joined(separator: ", "))
            .prefix(100)), .dim)
    }
    let length = Column(title: "Length", width: 6) { film, _ in
      Line(film.runtime?.runningTime ?? "", .dim).fitted(to: 6, alignRight: true)
    }
    let score = Column(title: "TMDB", width: 4) { film, _ in
      Line(film.score?.oneDecimal ?? "", .accent).fitted(to: 4, alignRight: true)
    }
    let marks = Column(title: "You", width: width < 50 ? 7 : 11) { film, viewing in
      var film = film
      if let viewing { (film.rating, film.isSeen, film.isWished) = (viewing.rating, false, false) }
      guard width < 50, let rating = film.rating.take() else { return film.marks }
      film.isSeen = false
      return [Line("★\(rating)", .stars), film.marks].joined(by: " ")
    }
    // Each comes in once the title can still have its share.
    var (room, kept) = (width - 2, Set<Int>())
    let wanted: [(place: Int, column: Column)] = [
      (5, marks), isDiary ? (0, date) : (1, year), (2, side), (4, score), isDiary ? (1, year) : (3, length),
    ]
    for (rank, (place, column)) in wanted.enumerated() where room - column.width - 2 >= (rank < 2 ? 10 : 22) {
      room -= column.width + 2
      kept.insert(place)
    }
    let title = Column(title: "Title", width: room) { film, _ in Line(film.title, .bold) }
    columns = wanted.filter { kept.contains($0.place) }.sorted(on: \.place).map(\.column)
    columns.insert(title, at: kept.contains(0) ? 1 : 0)
  }

  var titles: Line {
    page.isPeople
      ? Line("  Name", .dim) : "  " + columns.map { Line($0.title, .dim).fitted(to: $0.width) }.joined(by: "  ")
  }

  func line(at index: Int) -> Line {
    if let person = page.content.value?.people[safe: index] {
      return "  " + Line(person.name, .bold).fitted(to: min(30, width / 2)) + "  " + Line(person.role, .dim)
    }
    guard let film = page.row(index) else { return Line() }
    let viewing = page.content.value?.viewings[safe: index]
    // A search's results from TMDB are set apart from the collection's.
    let sign =
      page.isTicked(index) ? Line("● ", .accent) : page.isRemote(index) ? Line("· ", .dim) : "  "
    return sign + columns.map { $0.cell(film, viewing).fitted(to: $0.width) }.joined(by: "  ")
  }
}
