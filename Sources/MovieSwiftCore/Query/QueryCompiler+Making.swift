import Platform

/// The conditions on where a film was made, and by whom besides its directors and cast.
extension QueryCompiler {
  static func country(_ name: String) throws(Problem) -> SQL {
    let tests = try Countries.codes(named: name).map { code -> SQL in "instr(countries, \(code)) > 0" }
    return "f.id IN (SELECT film FROM film_making WHERE \(SQL(joining: tests, with: "OR") ?? "0"))"
  }

  /// Each of these fields has a column of its own name in `making_text`.
  static func maker(_ name: String, as field: QueryField) -> SQL {
    guard let folded = Folding.spaced(name).nonEmpty else { return "0" }
    let match: String = field.rawValue + ":" + FullText.prefixPhrase(folded)
    return "f.id IN (SELECT rowid FROM making_text(\(match)))"
  }

  static func directors(ofGender gender: Gender) -> SQL {
    let key: String = "|\(Folding.key(gender.rawValue))|"
    return "f.id IN (SELECT film FROM film_making WHERE instr(director_genders, \(key)) > 0)"
  }

  static func lackingMaking(_ field: QueryField) -> SQL {
    "f.id NOT IN (SELECT film FROM film_making WHERE \(SQL(trusted: field.makingColumn ?? "NULL")) NOTNULL)"
  }
}

extension QueryField {
  /// Its column of names in `film_making`, if it has one.
  var makingColumn: String? {
    switch self {
    case .country: "countries"
    case .studio: "studios"
    case .writer: "writers"
    case .composer: "composers"
    case .cinematographer: "cinematographers"
    default: nil
    }
  }
}
