import MovieSwiftCore
import Platform

/// A list as text for an editor: a film a line, its id first.
package struct ListSheet: Sendable {
  /// A line that names a film.
  package struct Row: Equatable, Sendable {
    /// The line's number, counted from 1.
    package let number: Int
    package let name: FilmName
  }

  private let films: [Film]

  package init(_ films: [Film]) { self.films = films }

  package var text: String {
    let width = films.map(\.id.description.count).max() ?? 0
    let lines = films.map { film in
      let id = film.id.description
      return id + String(repeating: " ", count: width - id.count + 2) + Self.label(of: film)
    }
    let help = [
      "# Move a line to move its film, and delete it to take the film off the list.",
      "# To add a film, write its id or its title on a line of its own.",
    ]
    return (lines + [""] + help).joined(separator: "\n") + "\n"
  }

  /// Reads the edited text. It refuses a line that is unreadable or looks like an accident, since skipping the line
  /// would take a film off the list.
  package func rows(in edited: String) throws(Problem) -> [Row] {
    let byID = films.keyed(by: \.id)
    let byLabel = films.keyed(by: Self.label)
    var rows: [Row] = []
    let lines = edited.removingByteOrderMark.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
    for (number, line) in zip(1..., lines.map(\.trimmed)) {
      // A comment needs a space after its "#", since "#Alive" is a film.
      if line.isEmpty || line == "#" || line.utf8.starts(with: "# ".utf8) { continue }
      do throws(Problem) {
        rows.append(Row(number: number, name: try Self.name(in: line, byID: byID, byLabel: byLabel)))
      } catch {
        throw Self.fault(inLine: number, error)
      }
    }
    return rows
  }

  /// Refuses a film that appears twice, since either place may be the one that is meant.
  package static func requireEachOnce(_ films: [Film], in rows: [Row]) throws(Problem) {
    var firstLines: [MovieID: Int] = [:]
    for (film, row) in zip(films, rows) {
      guard let first = firstLines.updateValue(row.number, forKey: film.id) else { continue }
      let problem = Problem(.badInput, "\(film.label) is on line \(first) too.", "Delete one of the two.")
      throw fault(inLine: row.number, problem)
    }
  }

  package static func fault(inLine number: Int, _ problem: Problem) -> Problem {
    Problem(
      problem.kind == .notFound ? .badInput : problem.kind, "Nothing was changed. Line \(number): \(problem.cause)",
      problem.nextStep, detail: problem.detail)
  }

  /// Reads the film that a line names. The title after an id is only checked for signs of an accident.
  private static func name(in line: String, byID: [MovieID: Film], byLabel: [String: Film]) throws(Problem) -> FilmName
  {
    let first = line.prefix { !$0.isWhitespace }
    let rest = line.dropFirst(first.count).trimmed
    // A title may start with the word "Local:".
    let name = first.lowercased() == "local:" ? nil : try FilmName(String(first))
    guard let name, !name.isTitle else { return try FilmName(line) }
    let listed = if case .id(let id) = name { byID[id] } else { Film?.none }
    if let listed, label(of: listed) == rest { return name }

    let others = rest.split(whereSeparator: \.isWhitespace).compactMap { MovieID(String($0)) }
    if let other = others.first {
      throw Problem(.badInput, "It has both \(name) and \(other).", "Give each film a line of its own.")
    }
    if case .id = name, let meant = byLabel[rest] {
      throw Problem(
        .badInput, "\(meant.label) is \(meant.id) on this list, not \(name).",
        "Put its id back, or leave out the title if you mean \(name).")
    }
    return name
  }

  /// Returns the film's label on one line, with no character that an editor would obey.
  private static func label(of film: Film) -> String {
    let scalars = film.label.unicodeScalars.map { $0.isInstruction ? " " : $0 }
    // An accent at the very start would join the space before it, and be trimmed with that when it is read back.
    return (" " + String(String.UnicodeScalarView(scalars))).trimmed
  }
}

extension FilmName {
  fileprivate var isTitle: Bool { if case .title = self { true } else { false } }
}
