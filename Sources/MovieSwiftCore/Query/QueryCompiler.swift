import Platform

/// Turns a query into a condition on the `film` table as `f`, and for the diary on `viewing` as `v` too.
struct QueryCompiler {
  enum Subject {
    case films
    /// `rating`, `tag`, `with`, `watched` and the notes are about the viewing itself.
    case diary
    /// Only `tag`, `with`, `watched` and `is:private` are about the viewing. A film with no viewing has a `v` of nulls.
    case statistics
  }

  let library: Library
  let settings: Settings
  var subject: Subject = .films
  /// The list that `added` is about. Without one, it is about the first list that a film joined.
  var listOfAdded: ListID?
  /// Whether words also match the titles of films that are neither collected nor detailed.
  var searchesEveryTitle: Bool = false
  /// This is set where the rows are copies, as `c`. A smart list's query is still about films.
  var copyTexts: CopyTexts?
  /// Whether a film passes a test of a fact that is not known of it, as it otherwise does only under a negation.
  var passesUnknownFacts: Bool = false
  /// The fields met so far, including those in smart lists.
  private(set) var fields: Set<QueryField> = []
  /// Whether a term so far can match by what a viewing holds, or by what it did to its film. A term that
  /// statistics test on each viewing by itself does not count.
  private(set) var readsDiary: Bool = false
  /// The smart lists that counted as empty, since they can't be worked out.
  private(set) var faults: [ListFault] = []
  /// This is set if a smart list names a list that is gone, and that counted as empty.
  private(set) var missingList: Problem?
  /// The smart lists being expanded, outermost first. Inside them, a missing list counts as empty instead of failing.
  private var enclosingLists: [ListInfo] = []
  /// How many levels of nesting surround the smart list being expanded.
  private var outerLevels: Int = 0
  private var termCount: Int = 0
  /// The lists by caseless name. They are read once, however many queries are compiled.
  private var knownLists: [String: ListInfo]?

  init(library: Library, settings: Settings) {
    self.library = library
    self.settings = settings
  }

  var readsProduction: Bool { fields.contains { $0.makingColumn != nil || $0 == .directorGender } }

  /// Whether a field so far asks for what only a film's own page tells.
  var readsDetails: Bool { readsProduction || !fields.isDisjoint(with: [.director, .cast, .keyword, .runtime, .on]) }

  mutating func condition(for query: Query) throws -> SQL {
    try reportingAsProblem { try $0.condition(query.root, in: query.text) }
  }

  /// Returns the condition for being on a smart list, and throws if the list can't be worked out.
  mutating func membership(of list: ListInfo) throws -> SQL {
    try reportingAsProblem { try $0.expansion(of: list, atLevel: 0) }
  }

  /// Returns nil for a list that is not smart. One that can't be worked out is noted in `faults`, and holds nothing.
  mutating func membershipOrNothing(of list: ListInfo) throws -> SQL? {
    guard list.query != nil else { return nil }
    do {
      return try membership(of: list)
    } catch let problem as Problem where problem.isFaultOfQuery {
      faults.append(ListFault(list: list, problem: problem))
      return "0"
    }
  }

  /// Refuses a query that the list of this name could not hold.
  mutating func check(_ query: Query, forListNamed name: String) throws {
    enclosingLists = [ListInfo(CustomList(id: UUID(), name: name))]
    defer { enclosingLists = [] }
    _ = try condition(for: query)
  }

  private mutating func reportingAsProblem(_ compile: (inout QueryCompiler) throws -> SQL) throws -> SQL {
    termCount = 0
    do {
      return try compile(&self)
    } catch let fault as NestingFault {
      throw fault.problem
    }
  }

  private mutating func condition(_ node: Query.Node, in text: String) throws -> SQL {
    switch node {
    case .all(let nodes): return try conjunction(of: nodes, in: text)
    case .any(let nodes):
      return SQL(joining: Self.groupsFirst(try nodes.map { try condition($0, in: text) }), with: "OR") ?? "0"
    // An unknown value fails every test, so it passes every negated one.
    case .not(let node):
      let outer = passesUnknownFacts
      passesUnknownFacts = false
      defer { passesUnknownFacts = outer }
      return "((\(try condition(node, in: text))) IS NOT TRUE)"
    case .term(let term):
      guard outerLevels + term.level <= Query.deepest else { throw NestingFault.tooDeep }
      do {
        readsDiary = readsDiary || term.readsDiary && !(subject == .statistics && term.choosesViewings)
        if term.listKey != nil { return try list(term) }
        try countTerm()
        if let field = term.field { fields.insert(field) }
        if let copyTexts, enclosingLists.isEmpty, let test = try condition(term, onCopiesWith: copyTexts) {
          return test
        }
        if let test = try CopyTest(term) { return try test.condition(in: library) }
        let test = try term.asksForUnknown ? unknown(term.field) : condition(term)
        guard passesUnknownFacts, term.field?.isFactOfFilm == true else { return test }
        return "(\(test) OR \(try unknown(term.field)))"
      } catch let problem as Problem where problem.detail == nil && problem.kind != .failed {
        throw Problem.badQuery(text, at: term.range, problem.cause, problem.nextStep, kind: problem.kind)
      }
    }
  }

  private mutating func countTerm() throws(NestingFault) {
    termCount += 1
    guard termCount <= Query.mostTerms else { throw .tooManyTerms }
  }

  /// Puts bracketed groups first. SQLite's parser has a stack of 100, and a leading group takes the least of it.
  private static func groupsFirst(_ tests: [SQL]) -> [SQL] {
    tests.sorted(on: { test in test.text.hasPrefix("(") ? -test.text.utf8.count : 0 })
  }

  /// Joins terms with AND. Bare words also match a whole title that is spaced differently, as "la confidential" does.
  private mutating func conjunction(of nodes: [Query.Node], in text: String) throws -> SQL {
    var (words, wordTests, others) = ([String](), [SQL](), [SQL]())
    let outerList = listOfAdded
    defer { listOfAdded = outerList }
    if let named = try onlyList(among: nodes) { listOfAdded = named }
    for node in nodes {
      let test = try condition(node, in: text)
      if case .term(let term) = node, term.field == nil, !term.isQuoted {
        words.append(term.value)
        wordTests.append(test)
      } else {
        others.append(test)
      }
    }
    if words.count > 1, let each = SQL(joining: wordTests, with: "AND") {
      let phrase = words.joined(separator: " ")
      var together: SQL = "f.id IN (\(Self.films(called: phrase)))"
      if let copyTexts, enclosingLists.isEmpty { together = condition(onPhrase: phrase, onCopiesWith: copyTexts) }
      wordTests = ["(\(each) OR \(together))"]
    }
    return SQL(joining: Self.groupsFirst(wordTests + others), with: "AND") ?? "1"
  }

  /// Returns the list that these terms require, if there is just one and it is not a smart list.
  private mutating func onlyList(among nodes: [Query.Node]) throws -> ListID? {
    let terms = nodes.compactMap { node -> QueryTerm? in
      if case .term(let term) = node, term.listKey != nil { term } else { nil }
    }
    guard terms.count == 1, let list = try findList(terms[0]), list.query == nil else { return nil }
    return list.id
  }

  private mutating func list(_ term: QueryTerm) throws -> SQL {
    if let outer = enclosingLists.first(where: { term.names(list: $0.name) }) { throw NestingFault.circle(outer) }
    let found = try findList(term)
    if let found, found.query != nil { return try smartList(found, at: term) }
    try countTerm()
    if found == nil, enclosingLists.last?.query != nil {
      missingList = Problem(
        .notFound, "You have no list named “\(term.value)”.", "Correct the smart list that names it.")
      return "0"
    }
    let list = try found ?? library.list(named: term.value)
    return "f.id IN (SELECT film FROM entry WHERE list = \(list.id))"
  }

  private mutating func findList(_ term: QueryTerm) throws -> ListInfo? {
    if let list = BuiltInList(named: term.value) { return ListInfo(list) }
    if knownLists == nil { knownLists = try library.lists().keyed(by: { Folding.caseless($0.name) }) }
    return knownLists?[Folding.caseless(term.value)]
  }

  /// A smart list that can't be worked out holds nothing, so that a query which names it still runs.
  private mutating func smartList(_ list: ListInfo, at term: QueryTerm) throws -> SQL {
    do {
      return try expansion(of: list, atLevel: outerLevels + term.level + (enclosingLists.isEmpty ? 0 : 1))
    } catch NestingFault.circle(let start) where start.id == list.id {
      faults.append(ListFault(list: list, problem: .containsItself(list.name)))
    } catch let problem as Problem where problem.isFaultOfQuery {
      faults.append(ListFault(list: list, problem: problem))
    }
    try countTerm()
    return "0"
  }

  private mutating func expansion(of list: ListInfo, atLevel level: Int) throws -> SQL {
    let query = try Query(list.query ?? "")
    if query.root == Query.everything.root { try countTerm() }
    let outer = (subject: subject, listOfAdded: listOfAdded, levels: outerLevels, isList: !enclosingLists.isEmpty)
    enclosingLists.append(list)
    subject = .films
    listOfAdded = nil
    outerLevels = level
    defer {
      enclosingLists.removeLast()
      subject = outer.subject
      listOfAdded = outer.listOfAdded
      outerLevels = outer.levels
    }
    let test = try condition(query.root, in: query.text)
    return outer.isList ? test : "(\(test) AND f.collected)"
  }
}

/// What is wrong with several queries together, and so is not the fault of the innermost.
private enum NestingFault: Error {
  case circle(ListInfo)
  case tooManyTerms, tooDeep

  var problem: Problem {
    switch self {
    case .circle(let list): .containsItself(list.name)
    case .tooManyTerms:
      Problem(
        .badInput, "The query is too large: it has over \(Query.mostTerms) terms.",
        "Use fewer. Those of its smart lists count too.")
    case .tooDeep:
      Problem(
        .badInput, "The query is nested too deep: it has over \(Query.deepest) levels.",
        "Use fewer. A smart list inside another is a level too.")
    }
  }
}

extension QueryTerm {
  fileprivate var choosesViewings: Bool {
    [.tag, .with, .watched].contains(field) || field == .state && FilmState(rawValue: value.lowercased()) == .isPrivate
  }

  fileprivate var readsDiary: Bool {
    if let list = listKey.flatMap(BuiltInList.init(named:)) { return list != .wishlist }
    return [nil, .state, .rating, .watched, .tag, .with, .note, .added].contains(field)
  }
}
