import MovieSwiftCore
import Platform

/// What the user says of a film that TMDB lacks. What is left nil stays as it is.
package struct OwnFilmEdit: Sendable {
  package var title: String?
  /// An inner nil removes the year.
  package var year: Int??
  /// The facts that are set or removed. Their new values are in `facts`.
  private(set) var changed: [FilmFacts.Name] = []
  private(set) var facts: FilmFacts = FilmFacts()

  package init() {}

  package var isEmpty: Bool { title == nil && year == nil && changed.isEmpty }

  /// Sets a fact from what was typed. No values, or the one word "none", remove it. A poster's value is a file's path.
  package mutating func set(_ name: FilmFacts.Name, to typed: [String]) throws {
    changed.append(name)
    guard let values = typed.compactMap(\.trimmed.nonEmpty).nonEmpty, values.map({ $0.lowercased() }) != ["none"] else {
      return facts.take(name, from: FilmFacts())
    }
    let items = values.flatMap { $0.split(separator: ",") }.compactMap(\.trimmed.nonEmpty)
    let last = values[values.count - 1]
    switch name {
    // A name may have a comma in it, as in "Robert Downey, Sr."
    case .directors: facts.directors = values.uniqued(by: Folding.caseless)
    case .directorGenders: facts.directorGenders = try items.map(Gender.init(typed:)).uniqued()
    case .runtime: facts.runtime = try Self.minutes(in: last)
    case .countries: facts.countries = try items.map(Self.country).uniqued()
    case .language: facts.language = try Self.language(last)
    case .genres: facts.genres = try items.map(Genres.name(typed:)).uniqued()
    case .poster: facts.poster = try Self.poster(at: last)
    }
  }

  private static func minutes(in text: String) throws(Problem) -> Int {
    guard let minutes = Length.minutes(in: text), (1...1_000_000).contains(minutes) else {
      throw Problem(.badInput, "“\(text)” is no length.", "Give minutes, as in 14, or hours, as in 1h30.")
    }
    return minutes
  }

  private static func country(_ name: String) throws(Problem) -> String {
    let codes = try Countries.codes(named: name)
    guard codes.count == 1 else {
      throw Problem(
        .badInput, "“\(name)” fits several countries.", "Give \(codes.map(Countries.name(of:)).listed(with: "or")).")
    }
    return codes[0]
  }

  private static func language(_ name: String) throws(Problem) -> String {
    guard let code = Codes.filmLanguage(name), Codes.name(ofLanguage: code) != code else {
      throw Problem(.badInput, "“\(name)” is no language.", "Give its two letters or its name, as in ja or Japanese.")
    }
    return code
  }

  private static func poster(at path: String) throws -> FilmFacts.Poster {
    let limit = FilmFacts.Poster.sizeLimit
    guard Files.status(of: path)?.size ?? 0 <= limit else {
      throw Problem(
        .badInput, "\(path) is over \(limit >> 20) MB.", "Save a smaller picture: 700 pixels wide is plenty.")
    }
    let bytes = try Files.read(path, limit: limit)
    guard PosterCache.isWholePicture(bytes) else {
      throw Problem(.badInput, "\(path) is not a whole JPEG or PNG picture.", "Save it as a JPEG, and give that file.")
    }
    return FilmFacts.Poster(bytes)
  }
}

extension DiaryService {
  /// Corrects a local film, and sets the facts that stand in for TMDB's.
  package func edit(_ film: Film, _ edit: OwnFilmEdit) async throws -> Change {
    var corrected = film
    corrected.title = edit.title?.trimmed ?? film.title
    corrected.year = edit.year ?? film.year
    // This comes first even where the name stays, since it refuses a film that is TMDB's.
    var actions: [MoviesAction] = [.editLocalFilm(corrected)]
    let rows = try library.ownFacts(of: film.id).sorted(on: \.key)
    let hiddenID = try library.identities.hiddenID(of: film.id.number) ?? ""
    for name in edit.changed {
      // A film that was joined with another has that one's rows too, under other keys.
      actions += rows.filter { $0.value.facts.only(name) != nil }.map { .setOwnFact(nil, key: $0.key) }
      guard let facts = edit.facts.only(name) else { continue }
      actions.append(.setOwnFact(OwnFact(film: film.id, facts: facts), key: hiddenID + "/" + name.rawValue))
    }
    let summary =
      corrected == film ? "Changed the details of \(film.label)" : "Changed \(film.label) to \(corrected.label)"
    return try await store.commit(actions, summary, unchanged: "\(film.label) was so already", films: [film.id])
  }
}
