import Platform

/// The conditions that the full-text index answers.
extension QueryCompiler {
  func word(_ term: QueryTerm) throws -> SQL {
    let looksLikeID = !term.isQuoted && (term.value.dropLast().contains(":") || term.value.lowercased().hasPrefix("tt"))
    switch try looksLikeID ? FilmName(term.value) : nil {
    case .id(let id): return "f.id = \(try library.currentID(for: id))"
    case .imdb(let id): return "f.imdb = \(id)"
    default:
      if subject == .diary { return try wordOfViewing(term) }
      return orInAnyTitle(
        Self.text(term.value, in: nil, isPrefix: !term.isQuoted), term.value, isPrefix: !term.isQuoted)
    }
  }

  /// Also matches any known title, since the index has no other text of a film that was only seen in a listing.
  func orInAnyTitle(_ test: SQL, _ value: String, isPrefix: Bool) -> SQL {
    guard searchesEveryTitle, let folded = Folding.spaced(value).nonEmpty else { return test }
    let match: String = "\"\(folded)\"" + (isPrefix ? "*" : "")
    return "(\(test) OR f.id IN (SELECT rowid FROM title_text(\(match))))"
  }

  /// The index has all of a film's notes as one text, so it only narrows down which viewings' notes and tags to read.
  private func wordOfViewing(_ term: QueryTerm) throws -> SQL {
    let (value, isPrefix) = (term.value, !term.isQuoted)
    guard let folded = Folding.spaced(value).nonEmpty else { return Self.text(value, in: nil) }
    let noted: SQL =
      "SELECT v.id, v.note, v.tags FROM viewing v CROSS JOIN film f ON f.id = v.film WHERE (v.note NOTNULL OR v.tags NOTNULL) AND \(Self.text(value, in: "note", isPrefix: isPrefix))"
    let hasWord = { (text: String) in " \(Folding.spaced(text)) ".contains(" " + folded + (isPrefix ? "" : " ")) }
    let viewings = try library.database.rows(of: noted) { (id: $0.count(0), texts: [$0.text(1) ?? ""] + $0.names(2)) }
    let ids = viewings.filter { $0.texts.contains(where: hasWord) }.map(\.id)
    let ofFilm = Self.text(value, in: "-note", isPrefix: isPrefix)
    return "(\(ofFilm) OR v.id IN (SELECT value FROM json_each(\(ids.json.text))))"
  }

  /// A whole title matches however it is spaced, so that "spiderman" finds Spider-Man.
  static func text(_ value: String, in column: String?, isPrefix: Bool = true) -> SQL {
    let folded = Folding.spaced(value)
    let byName = films(called: value)
    // Punctuation alone, as in "Kill Bill - Vol. 1", is no condition, unless a film is called just that.
    guard !folded.isEmpty else {
      return column == nil && value.allSatisfy("-–—:,.·/".contains) ? "1" : "f.id IN (\(byName))"
    }
    let match = (column.map { $0 + ":" } ?? "") + "\"\(folded)\"" + (isPrefix ? "*" : "")
    return [nil, "title", "-note"].contains(column)
      ? "f.id IN (SELECT rowid FROM film_text(\(match)) UNION ALL \(byName))"
      : "f.id IN (SELECT rowid FROM film_text(\(match)))"
  }

  static func films(called title: String) -> SQL { "SELECT film FROM film_name WHERE key = \(Folding.key(title))" }
}
