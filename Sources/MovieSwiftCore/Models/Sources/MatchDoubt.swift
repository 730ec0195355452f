/// Why a match by title is unconfirmed. The raw values are stored, and scripts see them.
package enum MatchDoubt: String, Codable, Sendable {
  case otherTitle = "other_title"
  case otherYear = "other_year"
  case obscure
  case namesake
  case noYear = "no_year"

  package var words: String {
    switch self {
    case .otherTitle: "another title"
    case .otherYear: "another year"
    case .obscure: "a little-known film with a common title"
    case .namesake: "a namesake fits too"
    case .noYear: "only a title to go by"
    }
  }
}
