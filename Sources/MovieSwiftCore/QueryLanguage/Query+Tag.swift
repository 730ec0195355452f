extension Query {
  /// The text of a query for that tag, whatever is in its name.
  package static func text(forTag name: String) -> String { "tag:" + QueryLexer.quoted(name) }

  /// The text of a query for the viewings with that person, whatever is in their name.
  package static func text(forCompany name: String) -> String { "with:" + QueryLexer.quoted(name) }
}
