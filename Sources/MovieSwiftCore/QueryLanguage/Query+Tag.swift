extension Query {
  /// The text of a query for that tag, whatever is in its name.
  package static func text(forTag name: String) -> String { "tag:" + QueryLexer.quoted(name) }
}
