import Platform

/// Turns a query into a condition on the `film` table as `f`, and for the diary on `viewing` as `v` too.
struct QueryCompiler {
  let library: Library
  let settings: Settings
  /// In the diary, `rating`, `tag`, `watched` and the notes are about the viewing itself.
  var isAboutViewings: Bool = false
  /// The smart lists being read, outermost first. In those, a list that is gone holds nothing instead of failing.
  var within: [ListInfo] = []
  private var termCount: Int = 0

  init(library: Library, settings: Settings) {
    self.library = library
    self.settings = settings
  }

  mutating func condition(for query: Query) throws -> SQL { try condition(query.root, in: query.text, depth: 0) }

  private mutating func condition(_ node: Query.Node, in text: String, depth: Int) throws -> SQL {
    termCount += 1
    guard depth <= Query.deepest * 2, termCount <= Query.mostTerms * 2 else {
      throw Problem(
        .badInput, "With its smart lists, the query is too large.",
        "Use at most \(Query.mostTerms) terms and \(Query.deepest) levels.")
    }
    switch node {
    case .all(let nodes):
      return try conjunction(of: nodes, in: text, depth: depth + 1)
    case .any(let nodes):
      return SQL(joining: try nodes.map { try condition($0, in: text, depth: depth + 1) }, with: "OR") ?? "0"
    // An unknown value fails every test, so it passes every negated one.
    case .not(let node): return "((\(try condition(node, in: text, depth: depth + 1))) IS NOT TRUE)"
    case .term(let term):
      do {
        if term.field == .list { return try list(term, depth: depth) }
        return try term.field != nil && !term.isQuoted && term.value.lowercased() == "none"
          ? unknown(term.field) : condition(term)
      } catch let problem as Problem where problem.detail == nil && problem.kind != .failed {
        throw Problem.badQuery(text, at: term.range, problem.cause, problem.nextStep, kind: problem.kind)
      }
    }
  }

  /// Its bare words may also be one whole title that is spaced otherwise, as "la confidential" is.
  private mutating func conjunction(of nodes: [Query.Node], in text: String, depth: Int) throws -> SQL {
    var (words, wordTests, others) = ([String](), [SQL](), [SQL]())
    for node in nodes {
      let test = try condition(node, in: text, depth: depth)
      if case .term(let term) = node, term.field == nil, !term.isQuoted {
        words.append(term.value)
        wordTests.append(test)
      } else {
        others.append(test)
      }
    }
    if words.count > 1, let each = SQL(joining: wordTests, with: "AND") {
      wordTests = ["(\(each) OR f.id IN (\(Self.films(called: words.joined(separator: " ")))))"]
    }
    return SQL(joining: wordTests + others, with: "AND") ?? "1"
  }

  private func condition(_ term: QueryTerm) throws -> SQL {
    let value = term.value
    switch term.field {
    case nil: return try word(term)
    case .title: return Self.text(value, in: "title")
    case .director: return Self.text(value, in: "director")
    case .cast: return Self.text(value, in: "actor")
    case .keyword: return Self.text(value, in: "keyword", isPrefix: false)
    case .genre: return "instr(f.genres, \(try Self.genre(value))) > 0"
    case .language:
      guard let code = Codes.filmLanguage(value) else {
        throw Problem(.badInput, "“\(value)” is no language.", "Give its two letters or its name, as in language:ja.")
      }
      return "f.language = \(code)"
    case .year: return try QueryRange.years(value).condition(on: "f.released / 10000")
    case .runtime: return try QueryRange.minutes(value).condition(on: "f.runtime")
    case .score: return try QueryRange.scores(value).condition(on: "f.score")
    case .rating:
      return try QueryRange.stars(value).condition(on: isAboutViewings ? "v.rating / 2.0" : "f.rating / 2.0")
    case .watched: return viewing(try QueryRange.dates(value).dateCondition)
    case .tag: return viewing("instr(v.tag_keys, \("|\(Folding.key(value))|" as String)) > 0")
    case .on: return try service(value)
    case .state: return try Self.state(value)
    case .list: return "0"
    }
  }

  private func unknown(_ field: QueryField?) throws -> SQL {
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
    case .rating: return isAboutViewings ? "v.rating IS NULL" : "f.rating IS NULL"
    case .watched: return isAboutViewings ? "v.date IS NULL" : "f.watched IS NULL"
    case .tag: return "NOT \(viewing("v.tags IS NOT NULL"))"
    case .state: return try Self.state("none")
    default: return Self.text("none", in: "title")
    }
  }

  private func viewing(_ test: SQL) -> SQL {
    isAboutViewings ? "(\(test))" : "f.id IN (SELECT v.film FROM viewing v WHERE \(test))"
  }

  private func service(_ name: String) throws(Problem) -> SQL {
    let names = name.lowercased() == "mine" ? settings.services : [name]
    let tests = names.map { name -> SQL in
      "EXISTS (SELECT 1 FROM film_service WHERE film = f.id AND region = \(settings.region) AND instr(services, \(Folding.serviceKey(name))) > 0)"
    }
    guard let test = SQL(joining: tests, with: "OR") else {
      throw Problem(
        .badInput, "You have not said which services are yours.", "Run `movies config services Netflix,MUBI`.")
    }
    return test
  }

  private mutating func list(_ term: QueryTerm, depth: Int) throws -> SQL {
    let isNone = !term.isQuoted && term.value.lowercased() == "none"
    if isNone {
      return "NOT EXISTS (SELECT 1 FROM entry WHERE film = f.id AND list NOT IN ('seen', 'wishlist', 'liked'))"
    }
    if let circle = within.first(where: { Folding.caseless($0.name) == Folding.caseless(term.value) }) {
      throw Problem(
        .badInput, "The smart list “\(circle.name)” would contain itself.",
        "Take it out of the query with `movies list edit`.")
    }
    if within.last?.query != nil, try library.findList(named: term.value) == nil { return "0" }
    let list = try library.list(named: term.value)
    guard let text = list.query else { return "f.id IN (SELECT film FROM entry WHERE list = \(list.id))" }
    let wasAboutViewings = isAboutViewings
    within.append(list)
    isAboutViewings = false
    defer {
      within.removeLast()
      isAboutViewings = wasAboutViewings
    }
    return "(f.collected AND \(try condition(Query(text).root, in: text, depth: depth + 1)))"
  }

  private static func genre(_ name: String) throws(Problem) -> String {
    let starting = Genres.all.filter { Folding.key($0.name).hasPrefix(Folding.key(name)) }
    if let genre = Genres.find(name) ?? (starting.count == 1 ? starting[0] : nil) { return genre.name }
    let names = Genres.all.map(\.name)
    throw Problem(
      .badInput, "“\(name)” is no genre.",
      Spelling.nearest(to: name, among: names).map { "Did you mean \($0)?" } ?? "The genres are \(names.listed()).")
  }

  private static func state(_ name: String) throws(Problem) -> SQL {
    let states: KeyValuePairs<String, SQL> = [
      "seen": "f.seen", "unseen": "NOT f.seen", "liked": "f.liked", "unmatched": "f.id < 0", "gone": "f.gone",
    ]
    if let state = states.first(where: { $0.key == name.lowercased() }) { return state.value }
    throw Problem(.badInput, "A film can't be “\(name)”.", "Use \(states.map { "is:" + $0.key }.listed(with: "or")).")
  }
}
