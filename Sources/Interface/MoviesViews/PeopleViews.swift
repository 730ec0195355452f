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

package func personHeader(_ profile: PersonProfile, width: Int) -> [Line] {
  let (biography, progress) = (profile.biography, profile.progress)
  let facts = [
    biography.person.department, biography.born.map { "born \($0)" }, biography.birthplace,
    biography.died.map { "died \($0)" }, biography.person.handle,
  ]
  let name = [Line(biography.person.name, .heading), Line(profile.isFollowed ? "♥ followed" : "", .liked)].joined(
    by: "  ")
  let seen =
    meter(Double(progress.seen) / Double(max(progress.count, 1)), width: 10, .seen)
    + " seen \(progress.seen) of \(progress.count)"
  return Layout.stack([
    [name.clipped(to: width)] + Layout.wrap(facts.compactMap { $0 }.joined(separator: " · "), to: width, .dim) + [
      seen.clipped(to: width)
    ],
    biography.text.map { Layout.wrap($0, to: min(width, 100)) } ?? [],
  ])
}

package func fanClubPage(_ members: [(person: Person, coming: [FilmRow])], width: Int) -> [Line] {
  Layout.stack(
    members.map { person, coming in
      let films = coming.map {
        [
          Line("  \($0.releaseDate?.description ?? "")"), Line($0.title, .bold), $0.marks,
          Line($0.id.description, .dim),
        ].joined(by: "  ")
      }
      return
        ([Line(person.name, .heading) + Line("  " + person.handle, .dim)]
        + (films.nonEmpty ?? [Line("  No coming film is known.", .dim)]))
        .map { $0.clipped(to: width) }
    })
}
