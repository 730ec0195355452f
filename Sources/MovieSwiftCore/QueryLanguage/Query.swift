import Platform

/// A parsed query. "And" binds tighter than "or".
package struct Query: Equatable, Sendable {
  indirect enum Node: Equatable, Sendable {
    case all([Node])
    case any([Node])
    case not(Node)
    case term(QueryTerm)
  }

  // These limits are well above real use, and below SQLite's own. They count through smart lists too.
  package static let longest: Int = 2_000
  package static let mostTerms: Int = 100
  package static let deepest: Int = 10

  package static let everything: Query = Query(text: "", root: .all([]))

  package let text: String
  let root: Node

  /// The terms that a film must or may have, leaving out those that it must not.
  var wantedTerms: [QueryTerm] { root.terms(isWanted: true) }

  private var allTerms: [QueryTerm] { wantedTerms + root.terms(isWanted: false) }

  package var namesList: Bool { wantedTerms.contains { $0.field == .list } }

  /// Whether it says where to look: on a list, or among the user's copies.
  package var namesListOrShelf: Bool {
    namesList
      || wantedTerms.contains { term in
        term.field == .state
          ? ["owned", "lent", "playable"].contains(term.value.lowercased())
          : [.format, .place, .edition, .lentTo, .resolution, .audio, .subtitles].contains(term.field)
      }
  }

  var hasWords: Bool { allTerms.contains { $0.field == nil } }

  package var hasFields: Bool { allTerms.contains { $0.field != nil } }

  package var asksAboutLength: Bool { allTerms.contains { $0.field == .runtime } }

  package var asksAboutStreaming: Bool { wantedTerms.contains { $0.field == .on } }

  /// Whether its answer depends on details that a film may not have yet.
  package var needsDetails: Bool {
    let usersOwn: [QueryField?] = [
      .title, .year, .rating, .watched, .list, .tag, .state, .added, .note, .with, .seenBy, .wantedBy, .edition,
      .lentTo,
    ]
    return wantedTerms.contains { !usersOwn.contains($0.field) }
  }

  /// The bare words that a film must have all of, and the query without them.
  var separatingWords: (words: [String], rest: Query) {
    guard case .all(let nodes) = root else { return ([], self) }
    var (words, others) = ([String](), [Node]())
    for node in nodes {
      if case .term(let term) = node, term.field == nil, !term.isQuoted {
        words.append(term.value)
      } else {
        others.append(node)
      }
    }
    return (words, Query(text: text, root: .all(others)))
  }

  package func mentions(list name: String) -> Bool {
    allTerms.contains { $0.names(list: name) }
  }

  /// The caseless names of the lists that a saved query names. Text that is no query names none.
  static func listKeys(in text: String) -> [String] {
    ((try? QueryLexer.tokens(of: text)) ?? []).compactMap { token in
      if case .term(let term) = token.kind { term.listKey } else { nil }
    }
  }

  /// Returns the query's text with a list renamed. Text that is no query is left as it is.
  static func renaming(list old: String, to new: String, in text: String) -> String {
    var characters = Array(text)
    for token in ((try? QueryLexer.tokens(of: text)) ?? []).reversed() {
      guard case .term(let term) = token.kind, term.names(list: old)
      else { continue }
      characters.replaceSubrange(
        term.range, with: new.allSatisfy(\.isLetter) && new.lowercased() != "none" ? new : QueryLexer.quoted(new))
    }
    return String(characters)
  }
}

extension Query {
  package init(_ text: String) throws(Problem) {
    guard text.unicodeScalars.count <= Self.longest else {
      throw Problem(
        .badInput, "A query can be \(Self.longest.grouped) characters long at most.", "Save parts of it as smart lists."
      )
    }
    var parser = Parser(text: text, tokens: try QueryLexer.tokens(of: text)[...])
    let root = parser.tokens.isEmpty ? .all([]) : try parser.alternatives(depth: 0)
    if let stray = parser.tokens.first {
      throw .badQuery(text, at: stray.range, "This bracket was never opened.", "Remove it, or put the text in quotes.")
    }
    self.init(text: text, root: root)
  }

  /// Makes a query for the films that have this text in a title.
  package init(title: String) throws(Problem) { try self.init("title:" + QueryLexer.quoted(title)) }

  /// The shell has taken the quotes away, so an argument that starts with a field is one term, spaces and all.
  /// One with a second field in it can only have been meant as a whole query.
  package init(arguments: [String]) throws(Problem) {
    let words = arguments.map { argument in
      guard let field = QueryLexer.field(starting: argument) else { return argument }
      let value = String(argument.dropFirst(field.rawValue.count + 1))
      let words = value.split(whereSeparator: \.isWhitespace)
      let isWhole =
        value.hasPrefix("\"")
        || words.dropFirst().contains { QueryLexer.field(starting: $0.drop { "(-".contains($0) }) != nil }
      return isWhole || !value.contains(where: \.isWhitespace)
        ? argument : "\(field.rawValue):\(QueryLexer.quoted(value.trimmed))"
    }
    try self.init(words.joined(separator: " "))
  }
}

extension Query.Node {
  fileprivate func terms(isWanted: Bool) -> [QueryTerm] {
    switch self {
    case .all(let nodes), .any(let nodes): nodes.flatMap { $0.terms(isWanted: isWanted) }
    case .not(let node): node.terms(isWanted: !isWanted)
    case .term(let term): isWanted ? [term] : []
    }
  }
}

private struct Parser {
  let text: String
  var tokens: ArraySlice<QueryToken>

  mutating func alternatives(depth: Int) throws(Problem) -> Query.Node {
    var nodes = [try conjunction(depth: depth)]
    while skip(.or) { nodes.append(try conjunction(depth: depth)) }
    return nodes.count == 1 ? nodes[0] : .any(nodes)
  }

  private mutating func conjunction(depth: Int) throws(Problem) -> Query.Node {
    var nodes = [try operand(depth: depth)]
    while let next = tokens.first, next.kind != .or, next.kind != .close {
      _ = skip(.and)
      nodes.append(try operand(depth: depth))
    }
    return nodes.count == 1 ? nodes[0] : .all(nodes)
  }

  private mutating func operand(depth: Int) throws(Problem) -> Query.Node {
    let advice = "Add a word or a field. To search for “and”, “or” or “not”, put it in quotes."
    guard let token = tokens.popFirst() else {
      throw .badQuery(text, at: text.count..<text.count + 1, "The query ends too soon.", advice)
    }
    guard depth <= Query.deepest else {
      throw .badQuery(text, at: token.range, "The query is nested too deep.", "Use at most \(Query.deepest) levels.")
    }
    switch token.kind {
    case .term(var term):
      term.level = depth
      return .term(term)
    case .not: return .not(try operand(depth: depth + 1))
    case .open:
      let node = try alternatives(depth: depth + 1)
      guard skip(.close) else {
        throw .badQuery(text, at: token.range, "This bracket is never closed.", "Add a ) at the end of the group.")
      }
      return node
    case .and, .or, .close: throw .badQuery(text, at: token.range, "A term is missing before this.", advice)
    }
  }

  private mutating func skip(_ kind: QueryToken.Kind) -> Bool {
    guard tokens.first?.kind == kind else { return false }
    tokens.removeFirst()
    return true
  }
}
