import MovieSwiftCore
import Platform
import TerminalKit

package func peopleTable(_ people: [Person], numbered: Bool = false) -> Table {
  let columns: [Table.Column] = [
    .init("#", right: true), .init("Name", shrinksTo: 22), .init("Work", priority: 1),
    .init("Known for", shrinksTo: 20, priority: 2), .init("Id"),
  ]
  let rows = people.enumerated().map { index, person -> [Line] in
    [
      Line(numbered ? String(index + 1) : "", .dim), Line(person.name, .bold), Line(person.department ?? ""),
      Line(person.knownFor.joined(separator: ", "), .italic), Line(person.handle, .dim),
    ]
  }
  return Table(columns, rows: rows)
}
