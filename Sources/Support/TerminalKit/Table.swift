/// Rows in aligned columns that fit a width. A column with nothing in it is left out.
package struct Table {
  package struct Column: Sendable {
    let title: String
    let alignsRight: Bool
    /// The width that the column may shrink to, or nil if it must stay whole.
    let minimum: Int?
    /// Columns that do not fit are dropped from the lowest priority up. A column with no priority is never dropped.
    let priority: Int?

    package init(_ title: String, right: Bool = false, shrinksTo minimum: Int? = nil, priority: Int? = nil) {
      self.title = title
      alignsRight = right
      self.minimum = minimum
      self.priority = priority
    }
  }

  private static let gap: Int = 2
  private let columns: [Column]
  private let rows: [[Line]]

  package init(_ columns: [Column], rows: [[Line]]) {
    self.columns = columns
    self.rows = rows
  }

  /// Returns a header, if any column has a title, and then a line for each row.
  package func lines(width: Int) -> [Line] {
    let widths = fittedWidths(in: width)
    let header = columns.allSatisfy(\.title.isEmpty) ? [] : [columns.map { Line($0.title, .dim) }]
    return (header + rows).map { cells in
      widths.map { cells[$0.column].fitted(to: $0.width, alignRight: columns[$0.column].alignsRight) }
        .joined(by: .spaces(Self.gap)).clipped(to: width)
    }
  }

  private func fittedWidths(in room: Int) -> [(column: Int, width: Int)] {
    var shown: [(column: Int, width: Int)] = columns.indices.compactMap { index in
      let widest = rows.reduce(0) { max($0, $1[index].width) }
      return widest == 0 ? nil : (index, max(widest, columns[index].title.cellWidth))
    }
    func excess(_ widths: [Int]) -> Int { widths.reduce(0, +) + Self.gap * (widths.count - 1) - room }
    func narrowest(_ entry: (column: Int, width: Int)) -> Int {
      min(entry.width, columns[entry.column].minimum ?? .max)
    }

    while excess(shown.map(narrowest)) > 0, let lowest = shown.compactMap({ columns[$0.column].priority }).min() {
      shown.removeAll { columns[$0.column].priority == lowest }
    }
    // The column furthest above its minimum shrinks first, and may go below that minimum if nothing else can shrink.
    let flexible = shown.indices.filter { columns[shown[$0].column].minimum != nil }
    for index in flexible { shown[index].width = min(shown[index].width, max(room, 1)) }
    for _ in 0..<max(0, excess(shown.map(\.width))) {
      let slack = { (index: Int) in Double(shown[index].width) / Double(columns[shown[index].column].minimum ?? 1) }
      guard let widest = flexible.max(by: { slack($0) < slack($1) }), shown[widest].width > 4 else { break }
      shown[widest].width -= 1
    }
    return shown
  }
}
