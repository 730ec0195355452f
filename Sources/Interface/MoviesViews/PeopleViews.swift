import MovieSwiftCore
import MoviesCatalog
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
  let biography = profile.biography
  let progress = profile.progress
  let facts = [
    biography.person.department, biography.born.map { "born \($0)" }, biography.birthplace,
    biography.died.map { "died \($0)" }, biography.person.handle,
  ]
  var name = Line(biography.person.name, .heading)
  if profile.isFollowed { name = [name, Line("♥ followed", .liked)].joined(by: "  ") }
  let shareSeen = Double(progress.seen) / Double(max(progress.count, 1))
  let seen = meter(shareSeen, width: 10, .seen) + " \(profile.countSeen)"

  var summary = [name.clipped(to: width)]
  summary += Layout.wrap(facts.compactMap { $0 }.joined(separator: " · "), to: width, .dim)
  summary.append(seen.clipped(to: width))
  if case let uncounted = profile.films.count - profile.work.count, uncounted > 0 {
    summary += Layout.wrap("Not counting \(uncounted.counted("appearance")) as themselves.", to: width, .dim)
  }
  if profile.roles.count > 1 {
    summary += Layout.wrap("Roles: " + profile.roles.joined(separator: ", "), to: width, .dim)
  }
  guard let story = biography.text else { return summary }
  return Layout.stack([summary, Layout.wrap(story, to: min(width, 100))])
}

package func ownDirectorHeader(_ director: OwnDirector, width: Int) -> [Line] {
  let progress = director.progress
  let bar = meter(Double(progress.seen) / Double(max(progress.count, 1)), width: 10, .seen)
  let lines = [
    Line(director.name, .heading), Line("Directing · from your collection", .dim),
    bar + " seen \(progress.seen) of \(progress.count)",
  ]
  return lines.map { $0.clipped(to: width) }
}

extension PersonProfile {
  /// The user's progress through the person's work, such as "seen 9 of 13 as director".
  package var countSeen: String { "seen \(progress.seen) of \(progress.count)" + (role.map { " as \($0)" } ?? "") }
}

package func fanClubPage(_ members: [(person: Person, coming: [FilmRow])], width: Int) -> [Line] {
  let blocks = members.map { person, coming -> [Line] in
    let name = Line(person.name, .heading) + Line("  " + person.handle, .dim)
    let films = coming.isEmpty ? [Line("  No coming film is known.", .dim)] : coming.map(comingLine)
    return [name] + films
  }
  return Layout.stack(blocks).map { line in line.clipped(to: width) }
}

private func comingLine(_ film: FilmRow) -> Line {
  let date = Line("  \(film.releaseDate?.description ?? "")")
  return [date, Line(film.title, .bold), film.marks, Line(film.id.description, .dim)].joined(by: "  ")
}
