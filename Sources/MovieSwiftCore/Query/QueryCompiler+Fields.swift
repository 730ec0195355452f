import Platform

/// The SQL that tests one field, for a value or for being unknown.
extension QueryCompiler {
  func condition(_ term: QueryTerm) throws -> SQL {
    let value = term.value
    switch term.field {
    case nil: return try word(term)
    case .title: return orInAnyTitle(Self.text(value, in: "title"), value, isPrefix: true)
    case .director: return Self.text(value, in: "director")
    case .cast: return Self.text(value, in: "actor")
    case .keyword: return Self.text(value, in: "keyword", isPrefix: false)
    case .genre: return "instr(f.genres, \(try Genres.name(typed: value))) > 0"
    case .language:
      guard let code = Codes.filmLanguage(value) else {
        throw Problem(.badInput, "“\(value)” is no language.", "Give its two letters or its name, as in language:ja.")
      }
      return "f.language = \(code)"
    case .year: return try QueryRange.years(value).condition(on: "f.released / 10000")
    case .runtime: return try QueryRange.minutes(value).condition(on: "f.runtime")
    case .score: return try QueryRange.scores(value).condition(on: "f.score")
    case .rating:
      return try QueryRange.stars(value).condition(on: subject == .diary ? "v.rating / 2.0" : "f.rating / 2.0")
    case .watched: return viewing(try QueryRange.dates(value, of: .watched).condition(onDate: "v.date"))
    case .tag: return viewing("instr(v.tag_keys, \("|\(Folding.key(value))|" as String)) > 0")
    case .on: return try service(value)
    case .country: return try Self.country(value)
    case .studio: return Self.maker(value, as: .studio)
    case .writer: return Self.maker(value, as: .writer)
    case .composer: return Self.maker(value, as: .composer)
    case .cinematographer: return Self.maker(value, as: .cinematographer)
    case .added: return "f.id IN (\(added(try QueryRange.dates(value, of: .added).condition(onDate: "min(added)"))))"
    case .note: return try note(value)
    case .with: return viewing("instr(v.company_keys, \("|\(Folding.key(value))|" as String)) > 0")
    case .seenBy: return try friendsFilms(value, where: \.hasSeen)
    case .wantedBy: return try friendsFilms(value, where: \.isWished)
    case .directorGender: return Self.directors(ofGender: try Gender(typed: value))
    case .state:
      let state = try FilmState(typed: value)
      return state.condition(inDiary: subject == .diary || subject == .statistics && state == .isPrivate)
    case .list, .format, .place, .edition, .lentTo, .resolution, .audio, .subtitles: return "0"
    }
  }

  func unknown(_ field: QueryField?) throws -> SQL {
    let lacking = { (test: SQL) -> SQL in "NOT EXISTS (SELECT 1 FROM film_trait t WHERE t.film = f.id AND \(test))" }
    switch field {
    case .director: return "f.directors IS NULL"
    case .cast: return lacking("t.actors IS NOT NULL")
    case .keyword: return lacking("t.keywords IS NOT NULL")
    case .on: return "NOT EXISTS (SELECT 1 FROM film_service WHERE film = f.id AND region = \(settings.region))"
    case .genre: return "f.genres IS NULL"
    case .language: return "f.language IS NULL"
    case .year: return "f.released IS NULL"
    case .runtime: return "f.runtime IS NULL"
    case .score: return "f.score IS NULL"
    case .rating: return subject == .diary ? "v.rating IS NULL" : "f.rating IS NULL"
    case .watched: return subject == .films ? "f.watched IS NULL" : "v.date IS NULL"
    case .tag: return "NOT \(viewing("v.tags IS NOT NULL"))"
    case .with: return "NOT \(viewing("v.company IS NOT NULL"))"
    case .seenBy: return "NOT \(try friendsFilms(nil, where: \.hasSeen))"
    case .wantedBy: return "NOT \(try friendsFilms(nil, where: \.isWished))"
    case .directorGender: return "f.id NOT IN (SELECT film FROM film_making WHERE director_genders != '')"
    case .list:
      return "NOT EXISTS (SELECT 1 FROM entry WHERE film = f.id AND list NOT IN ('seen', 'wishlist', 'liked'))"
    case .added: return "f.id NOT IN (\(added("min(added) NOTNULL")))"
    case .note: return lackingNote
    case .state: return try FilmState(typed: "none").condition(inDiary: false)
    case let field? where field.makingColumn != nil: return Self.lackingMaking(field)
    default: return Self.text("none", in: "title")
    }
  }

  private func viewing(_ test: SQL) -> SQL {
    subject == .films ? "f.id IN (SELECT v.film FROM viewing v WHERE \(test))" : "(\(test))"
  }

  /// The films of which a friend's opinion passes the test. With no name, any friend's may.
  private func friendsFilms(_ name: String?, where passes: (Friend.Opinion) -> Bool) throws -> SQL {
    let friends = try name.map { [try library.friend(named: $0)] } ?? library.friends()
    let films = try friends.flatMap { friend in try library.opinions(of: friend).filter { passes($0.value) }.keys }
    return "(f.id IN (SELECT value FROM json_each(\(films.map(\.number).json.text))))"
  }

  /// The films whose `min(added)` passes the test.
  private func added(_ test: SQL) -> SQL {
    let onList: SQL = listOfAdded.map { "list = \($0)" } ?? "1"
    return "SELECT film FROM entry WHERE \(onList) GROUP BY film HAVING \(test)"
  }

  private func service(_ name: String) throws(Problem) -> SQL {
    let tests = settings.services(named: name).map { name -> SQL in
      let key = Folding.serviceKey(name)
      var services: SQL = "services"
      for reseller in Folding.resellers(mistakenFor: key) { services = "replace(\(services), \(reseller), '')" }
      return
        "EXISTS (SELECT 1 FROM film_service WHERE film = f.id AND region = \(settings.region) AND instr(\(services), \(key)) > 0)"
    }
    guard let test = SQL(joining: tests, with: "OR") else {
      throw Problem(
        .badInput, "You have not said which services are yours.", "Run `movies config services Netflix,MUBI`.")
    }
    return test
  }
}
