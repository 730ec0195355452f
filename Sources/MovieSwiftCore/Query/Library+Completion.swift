import Platform

/// What a shell can offer in place of something half typed. The shell's own code drops what does not fit.
extension Library {
  /// Returns one spelling of each tag.
  package func tagNames() throws -> [String] {
    try names(in: "SELECT DISTINCT tags FROM viewing WHERE tags NOTNULL").uniqued(by: Folding.key)
  }

  /// Returns one spelling of the name of each person whom the user has watched with.
  package func companyNames() throws -> [String] {
    try names(in: "SELECT DISTINCT company FROM viewing WHERE company NOTNULL").uniqued(by: Folding.key)
  }

  /// Returns the fan club's names, and once something is typed, also those of the collection's cast and crew.
  package func peopleNames(startingAs typed: String) throws -> [String] {
    var names = try Self.tails(of: fanClub().map(\.name), startingAs: typed)
    let fields: [QueryField] = typed.isEmpty ? [] : [.director, .cast, .writer, .composer, .cinematographer]
    for field in fields { names += try values(of: field, startingAs: typed) }
    return names.uniqued()
  }

  /// The fields' names, or after a field's colon its values. `typed` is one argument, or with `isWhole` a whole query.
  package func queryCompletions(of typed: String, isWhole: Bool) throws -> [String] {
    guard let term = UnfinishedTerm(typed, isWhole: isWhole) else { return [] }
    guard let field = term.field else { return QueryField.allCases.map { term.before + $0.rawValue + ":" } }
    return try values(of: field, startingAs: term.value).map(term.finished(with:))
  }

  private func values(of field: QueryField, startingAs typed: String) throws -> [String] {
    let fitting = { (values: [String]) in values.filter { $0.lowercased().hasPrefix(typed.lowercased()) } }
    switch field {
    case .state: return fitting(FilmState.allCases.map(\.rawValue))
    case .on: return fitting(["mine"])
    case .format: return fitting(["4k", "blu-ray", "dvd", "vhs", "digital", Copy.fileFormat])
    case .genre: return fitting(Genres.all.map(\.name))
    case .tag: return fitting(try tagNames())
    case .with: return fitting(try companyNames())
    case .seenBy, .wantedBy: return fitting(try friendNames())
    case .directorGender: return fitting(Gender.allCases.map(\.rawValue))
    case .list: return fitting(try lists().map(\.name))
    case .language: return fitting(try collected("language", in: "film").map(Codes.name(ofLanguage:)))
    case .country: return fitting(try collected("countries", in: "film_making").map(Countries.name(of:)))
    case .director: return Self.tails(of: try collected("directors", in: "film", having: typed), startingAs: typed)
    case .cast: return Self.tails(of: try collected("actors", in: "film_trait", having: typed), startingAs: typed)
    case .keyword: return fitting(try collected("keywords", in: "film_trait", having: typed))
    default:
      guard let column = field.makingColumn else { return [] }
      return Self.tails(of: try collected(column, in: "film_making", having: typed), startingAs: typed)
    }
  }

  /// Returns the names in one column of the index, for the collection's films. `typed` is only a rough filter for
  /// speed.
  private func collected(_ column: String, in table: String, having typed: String = "") throws -> [String] {
    let (names, film) = (SQL(trusted: column), SQL(trusted: table == "film" ? "id" : "film"))
    // SQLite's `lower` knows only ASCII letters.
    let start = String(typed.prefix(while: \.isASCII)).lowercased()
    return try self.names(
      in: """
        SELECT DISTINCT \(names) FROM \(SQL(trusted: table))
        WHERE instr(lower(\(names)), \(start)) > 0 AND \(film) IN (SELECT id FROM film WHERE collected)
        """)
  }

  private func names(in sql: SQL) throws -> [String] {
    try database.rows(of: sql) { $0.names(0) }.joined().uniqued().sorted()
  }

  /// Cuts each name to start at the word that was typed, since a shell can only add to a word: "kub" gives "Kubrick".
  private static func tails(of names: [String], startingAs typed: String) -> [String] {
    let start = typed.lowercased()
    return names.compactMap { name in
      let tails = name.split(separator: " ").map { word in name[word.startIndex...] }
      return tails.first { $0.lowercased().hasPrefix(start) }.map(String.init)
    }.uniqued()
  }
}
