import MovieSwiftCore
import Platform

/// A person's page, with the user's marks on their films.
package struct PersonProfile: Equatable, Sendable {
  package let biography: Biography
  /// The person's films, newest first, narrowed to `role` if it is set. Each remark lists their roles in that film.
  package let films: [FilmRow]
  /// Those of `films` that count towards having seen their work. Appearing as oneself counts only if it is `role`.
  package let work: [FilmRow]
  /// The role that the films are narrowed to. It is one of `roles`, or a common role that the person never had.
  package let role: String?
  /// All of the person's roles, the main one first, in the words that `--role` takes.
  package let roles: [String]
  package let isFollowed: Bool

  package var progress: ListProgress { ListProgress(work) }

  /// `rows` are the films in the person's credits.
  package init(_ biography: Biography, rows: [FilmRow], role typed: String? = nil, isFollowed: Bool) throws(Problem) {
    let theirs = biography.roles
    let wanted = typed.map(Role.init(named:))
    if let typed, let wanted, !(theirs + Role.common).contains(wanted) {
      throw Self.unknownRole(typed, of: biography.person, who: theirs.map(\.word))
    }
    let credits = biography.credits.keyed(by: \.film)
    var (films, work) = ([FilmRow](), [FilmRow]())
    for var film in rows.sorted(on: { -($0.releaseDate?.packed ?? 0) }) {
      let kinds = credits[film.id]?.kinds ?? []
      if let wanted, !kinds.contains(wanted) { continue }
      film.remark = credits[film.id]?.roles.joined(separator: ", ")
      films.append(film)
      if wanted != nil || kinds != [.oneself] { work.append(film) }
    }
    self.biography = biography
    self.films = films
    self.work = work
    self.isFollowed = isFollowed
    role = wanted?.word
    roles = theirs.map(\.word)
  }

  private static func unknownRole(_ typed: String, of person: Person, who roles: [String]) -> Problem {
    let known = (roles + Role.common.map(\.word)).uniqued()
    let guess = Spelling.nearest(to: typed, among: known).map { "Did you mean \($0)? " } ?? ""
    return Problem(
      .badInput, "“\(typed)” is no role of \(person.name).",
      "\(guess)Use \((roles.nonEmpty ?? known).listed(with: "or")).")
  }
}
