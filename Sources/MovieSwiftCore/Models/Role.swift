import Platform

/// A kind of work on a film, in the word that `--role` takes. TMDB has several names for each of the common ones.
package struct Role: Hashable, Sendable {
  package let word: String

  package static let director: Role = Role(word: "director")
  package static let actor: Role = Role(word: "actor")
  package static let writer: Role = Role(word: "writer")
  package static let producer: Role = Role(word: "producer")
  package static let composer: Role = Role(word: "composer")
  package static let cinematographer: Role = Role(word: "cinematographer")
  package static let editor: Role = Role(word: "editor")
  /// An interview, a cameo as themselves, or old footage used again.
  package static let oneself: Role = Role(word: "self")

  package static let common: [Role] = [director, actor, writer, producer, composer, cinematographer, editor, oneself]

  /// TMDB's jobs, folded. Whoever wrote the book counts as a writer, but not whoever only created the characters.
  private static let jobs: [Role: Set<String>] = [
    director: ["director"],
    writer: [
      "writer", "co writer", "screenplay", "teleplay", "scenario writer", "adaptation", "dialogue", "story",
      "screenstory", "original story", "short story", "novel", "book", "author", "theatre play", "comic book",
      "graphic novel",
    ],
    producer: ["producer", "co producer"],
    composer: ["original music composer", "music", "composer"],
    cinematographer: ["director of photography", "cinematography"],
    editor: ["editor"],
  ]

  /// TMDB's departments, and what else people call the common roles.
  private static let synonyms: [String: Role] = [
    "directing": director, "acting": actor, "actress": actor, "cast": actor, "writing": writer, "screenwriter": writer,
    "production": producer, "sound": composer, "camera": cinematographer, "dp": cinematographer, "editing": editor,
    "himself": oneself, "herself": oneself, "themselves": oneself,
  ]

  private init(word: String) { self.word = word }

  /// A job that is none of the common ones is a role of its own, as "costume design" is.
  package init(job: String) {
    let word = Folding.spaced(job)
    self = Self.jobs.first { $0.value.contains(word) }?.key ?? Role(word: word)
  }

  /// Reads what a user typed, or the department that TMDB knows a person for.
  package init(named name: String) { self = Self.synonyms[Folding.spaced(name)] ?? Role(job: name) }

  /// Gives `actor` if any part is acted, as in "Self / Captain Sharp", and `oneself` if none is or it is old footage.
  package init(character: String) {
    let parts = character.split(separator: "/").map(Self.phrases)
    let isOldFootage = parts.joined().contains(where: Self.meansArchive)
    let isOnlyThemselves = !parts.isEmpty && parts.allSatisfy { part in part.contains(where: Self.meansOneself) }
    self = isOldFootage || isOnlyThemselves ? .oneself : .actor
  }

  /// Splits a part such as "Self - Host (uncredited)" into phrases, and each phrase into words.
  private static func phrases(of part: Substring) -> [[String]] {
    String(part).replacing(" - ", with: ",").split { "()[],;:–—".contains($0) }.map { Folding.words(String($0)) }
  }

  private static func meansOneself(_ phrase: [String]) -> Bool {
    let words = phrase.drop { $0 == "as" }
    guard let first = words.first else { return false }
    if ["himself", "herself", "themself", "themselves"].contains(first) { return true }
    // A Self-Help Guru is a character.
    return first == "self" && ["", "in", "on", "at", "as"].contains(words.dropFirst().first ?? "")
  }

  private static func meansArchive(_ phrase: [String]) -> Bool {
    if phrase == ["archive"] { return true }
    return zip(phrase, phrase.dropFirst()).contains { first, second in
      ["archive", "archival", "archived"].contains(first) && ["footage", "sound", "audio", "material"].contains(second)
    }
  }
}

extension Biography.Credit {
  package init(directing film: MovieID) {
    self.init(film: film, roles: ["Director"], jobs: ["Director"], characters: [])
  }

  /// Whether it tells jobs from characters, which a page cached by an earlier release does not.
  package var isSorted: Bool { jobs != nil }

  /// The credit's roles, each once. Unless `isSorted`, whatever is not a common job is taken for a character.
  package var kinds: [Role] {
    guard let jobs else {
      let guesses = roles.map { name in Role.common.contains(Role(job: name)) ? Role(job: name) : Role(character: name)
      }
      return guesses.uniqued().nonEmpty ?? [.actor]
    }
    return (jobs.map(Role.init(job:)) + (characters ?? []).map(Role.init(character:))).uniqued()
  }
}

extension Biography {
  /// The role that the person is known for comes first, then the others by number of films, and `oneself` last.
  package var roles: [Role] {
    var counts: [Role: Int] = [:]
    for role in credits.flatMap(\.kinds) { counts[role, default: 0] += 1 }
    let knownFor = person.department.map(Role.init(named:))
    func rank(_ role: Role) -> Int { role == knownFor ? .min : role == .oneself ? 0 : -counts[role, default: 0] }
    return counts.keys.sorted { (rank($0), $0.word) < (rank($1), $1.word) }
  }
}
